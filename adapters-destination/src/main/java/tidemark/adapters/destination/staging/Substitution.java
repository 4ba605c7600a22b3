package tidemark.adapters.destination.staging;

import java.util.List;
import java.util.function.UnaryOperator;
import tidemark.adapters.destination.session.Lease;
import tidemark.adapters.destination.vendor.Dialect;
import tidemark.adapters.destination.vendor.Row;
import tidemark.adapters.destination.vendor.Warehouse;
import tidemark.ports.batch.Batch;
import tidemark.ports.batch.LongVector;
import tidemark.ports.batch.Values;
import tidemark.ports.batch.Vector;
import tidemark.ports.destination.Layout.Field;
import tidemark.ports.type.Type;

/** Passes the values of a table's text columns through Java, and stages what is to replace them. */
public final class Substitution implements AutoCloseable {
  private static final Field NUMBER = new Field("arrival", Type.BIGINT, false, false);
  private static final List<Field> ORIGINALS =
      List.of(NUMBER, new Field("original", Type.TEXT, true, false));
  private static final List<Field> SUBSTITUTES =
      List.of(NUMBER, new Field("substitute", new Type.Varchar(64), true, false));

  /** Small, since nothing is known yet of how long the values are. */
  private static final int FIRST_PAGE = 100;

  private static final long PAGE_BYTES = 32 << 20;

  /** What a row takes in memory besides its text. */
  private static final int ROW_BYTES = 300;

  private final Lease lease;
  private final Dialect dialect;
  private final Scratches scratches;
  private final String table;

  public Substitution(Lease lease, Warehouse warehouse, Warehouse.Table table) {
    this.lease = lease;
    this.dialect = warehouse.dialect();
    this.scratches = new Scratches(lease, warehouse, table.schema());
    this.table = table.sql();
  }

  /** Gives a query for each {@code original} that changes, beside its {@code substitute}. */
  public String stage(Column column, UnaryOperator<String> replace) {
    String originals = number(column);
    String name = "_tm_substitutes_" + column.staged();
    String substitutes = scratches.make(name, SUBSTITUTES).table();
    long from = 1;
    for (long size = FIRST_PAGE; size > 0; ) {
      String sql =
          "SELECT arrival, original FROM %s WHERE arrival >= %s AND arrival < %s"
              .formatted(originals, from, from + size);
      List<Row> page = lease.get(session -> session.query(sql));
      scratches.add(name, SUBSTITUTES, changes(page, replace));
      from += size;
      size = page.size() < size ? 0 : nextSize(page);
    }
    scratches.flush();
    List<String> number = List.of(NUMBER.name());
    lease.run(session -> session.run(dialect.indexForJoins(originals, List.of("original"))));
    lease.run(session -> session.run(dialect.indexForJoins(substitutes, number)));
    lease.run(session -> session.run(dialect.analyse(substitutes, number)));
    return "SELECT o.original, n.substitute FROM %s o JOIN %s n ON n.arrival = o.arrival"
        .formatted(originals, substitutes);
  }

  /** Lists each value once, under a number by which a page of them can be found. */
  private String number(Column column) {
    String originals = scratches.make("_tm_originals_" + column.staged(), ORIGINALS).table();
    String value = "t." + column.name();
    String insert =
        """
        INSERT INTO %1$s (arrival, original)
        SELECT row_number() OVER (ORDER BY n), original FROM (
          SELECT %2$s AS original, row_number() OVER (PARTITION BY %3$s ORDER BY t._tm_loaded_at) AS n
          FROM %4$s t WHERE %2$s IS NOT NULL) ranked
        WHERE n = 1"""
            .formatted(originals, value, dialect.exact(value, column.type()), table);
    lease.run(session -> session.update(insert));
    lease.run(session -> session.run(dialect.indexScratch(originals, NUMBER.name())));
    lease.run(session -> session.run(dialect.analyse(originals, List.of())));
    return originals;
  }

  private static Batch changes(List<Row> page, UnaryOperator<String> replace) {
    LongVector numbers = new LongVector(Type.BIGINT, page.size());
    Vector substitutes = Vector.of(SUBSTITUTES.get(1).type(), page.size());
    for (Row row : page) {
      String substitute = replace.apply(row.text(2));
      if (!substitute.equals(row.text(2))) {
        numbers.add(row.number(1));
        Values.add(substitutes, substitute);
      }
    }
    return new Batch(List.of(numbers, substitutes));
  }

  private static long nextSize(List<Row> page) {
    long bytes = page.stream().mapToLong(row -> ROW_BYTES + 2L * row.text(2).length()).sum();
    return Math.max(1, PAGE_BYTES * page.size() / bytes);
  }

  @Override
  public void close() {
    scratches.discard();
  }
}
