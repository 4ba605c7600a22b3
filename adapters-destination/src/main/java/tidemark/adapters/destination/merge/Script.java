package tidemark.adapters.destination.merge;

import java.util.ArrayList;
import java.util.List;
import tidemark.adapters.destination.staging.Column;
import tidemark.adapters.destination.staging.Staging;
import tidemark.adapters.destination.vendor.Commit;
import tidemark.adapters.destination.vendor.Commit.Count;
import tidemark.adapters.destination.vendor.Dialect;
import tidemark.adapters.destination.vendor.Warehouse;
import tidemark.ports.destination.Layout.Field;
import tidemark.ports.type.Type;

/** The statements of one transaction, as they are being written. */
public final class Script {
  /** A table that lives for this transaction, and pairs staged rows with stored ones. */
  record Worksheet(String table, Target target) {
    /** The condition that a row {@code t} is listed. */
    String lists() {
      return target.dialect().among(target.rowId(), "stored", table);
    }

    /** The staged rows that are listed, as {@code s}, beside their entries, as {@code c}. */
    String staged(Staging staging) {
      return "%s s JOIN %s c ON c.arrival = s.arrival".formatted(staging.rows(), table);
    }
  }

  private final Dialect dialect;
  private final Warehouse.Schema schema;
  private final List<String> before = new ArrayList<>();
  private final List<Commit.Step> steps = new ArrayList<>();
  private final List<String> drops = new ArrayList<>();

  public Script(Dialect dialect, Warehouse.Schema schema) {
    this.dialect = dialect;
    this.schema = schema;
  }

  public void add(String sql, Count... counts) {
    add(new Commit.Step(sql, List.of(counts)));
  }

  public void add(Commit.Step step) {
    steps.add(step);
  }

  public void addAll(List<String> statements) {
    statements.forEach(this::add);
  }

  /** Keeps a query's result: {@code arrival}, {@code stored}, and then the carried columns. */
  Worksheet worksheet(Target target, String query, List<Column> carried) {
    String table = dialect.temporary(schema, "_tm_worksheet_" + (drops.size() + 1));
    List<String> indexes = new ArrayList<>(dialect.indexForJoins(table, List.of("arrival")));
    indexes.addAll(dialect.indexForJoins(table, List.of("stored")));
    if (dialect.hasTransactionalDdl()) {
      add(dialect.createTemporary(table, "AS " + query));
      addAll(indexes);
    } else {
      List<Field> columns = new ArrayList<>();
      columns.add(new Field("arrival", Type.BIGINT, true, false));
      columns.add(new Field("stored", Type.BIGINT, true, false));
      carried.forEach(column -> columns.add(column.asStaged()));
      before.add(dialect.createTemporary(table, "(" + dialect.definitions(columns) + ")"));
      before.addAll(indexes);
      add("INSERT INTO " + table + "\n" + query);
    }
    addAll(dialect.analyse(table, List.of("arrival", "stored")));
    drops.add("DROP TABLE " + table);
    return new Worksheet(table, target);
  }

  /** Adds the number of a query's rows to a count. */
  void count(Target target, String from, Count count) {
    Worksheet sheet = worksheet(target, "SELECT 0 AS arrival, 0 AS stored FROM " + from, List.of());
    add("DELETE FROM %s WHERE arrival = 0".formatted(sheet.table()), count);
  }

  public Commit endWith(Commit.Last fence) {
    if (dialect.hasTransactionalDdl()) {
      addAll(drops);
      drops.clear();
    }
    return new Commit(before, steps, fence, drops);
  }
}
