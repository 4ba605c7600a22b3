package tidemark.adapters.destination.table;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.adapters.destination.merge.Script;
import tidemark.adapters.destination.staging.Rejects;
import tidemark.adapters.destination.vendor.Commit;
import tidemark.adapters.destination.vendor.Dialect;
import tidemark.adapters.destination.vendor.Row;
import tidemark.adapters.destination.vendor.Session;
import tidemark.adapters.destination.vendor.Warehouse;
import tidemark.ports.destination.Advance;
import tidemark.ports.destination.Fence;
import tidemark.ports.destination.Layout.Field;
import tidemark.ports.failure.Failure;
import tidemark.ports.type.Times;
import tidemark.ports.type.Type;

/** One table's row of checkpoints, which is also its fence. */
record Checkpoint(Dialect dialect, Warehouse.Table home, String table) {
  /** The version of the format of a row, and of the {@code _tm_} columns of its table. */
  private static final int FORMAT = 1;

  private static final Comparator<Fence> OLDEST_FIRST =
      Comparator.comparingLong(Fence::sequence).thenComparingLong(Fence::epoch);

  /**
   * What the row holds.
   *
   * @param loadedAt the latest load time given out, in microseconds from 1970
   * @param pending the changes of shape that the table has yet to follow
   */
  record Saved(Fence fence, String checkpoint, long loadedAt, Evidence evidence, String pending) {}

  List<Field> columns() {
    List<Field> columns = new ArrayList<>();
    columns.add(Ddl.column("table_name", Rejects.NAME));
    columns.add(Ddl.column("format", Type.INTEGER));
    columns.add(Ddl.column("epoch", Type.BIGINT));
    columns.add(Ddl.column("sequence", Type.BIGINT));
    text().columns().forEach(name -> columns.add(Ddl.column(name, Type.TEXT)));
    Stream.of("saved_at", "loaded_at", "newest_row_at")
        .forEach(name -> columns.add(Ddl.column(name, Type.timestamptz(6))));
    columns.add(Ddl.column("rows_at_most", Type.BIGINT));
    columns.add(Ddl.column("intact", Type.BOOLEAN));
    pending().columns().forEach(name -> columns.add(Ddl.column(name, Type.TEXT)));
    return columns;
  }

  /** The rows, the one in force first. There is a second only while two creators race. */
  List<Saved> read(Session session) throws SQLException {
    String sql =
        "SELECT %s, %s, %s, rows_at_most, intact, %s\nFROM %s WHERE %s"
            .formatted(
                quoted(List.of("format", "epoch", "sequence")),
                dialect.micros("loaded_at"),
                dialect.micros("newest_row_at"),
                quoted(text().columns()) + ", " + quoted(pending().columns()),
                home.sql(),
                ofTable());
    // Sorted here, as even a sort of one row adds two fifths to the statement in DuckDB.
    return session.query(dialect.readCheckpoint(home.sql(), ofTable(), sql), this::saved).stream()
        .sorted(Comparator.comparing(Saved::fence, OLDEST_FIRST.reversed()))
        .toList();
  }

  private Saved saved(Row row) {
    if (row.number(1) > FORMAT) {
      throw Failure.refused(
          "A newer Tidemark wrote %s: its checkpoint has format %s, and this release knows format %s."
              .formatted(table, row.number(1), FORMAT),
          "Upgrade Tidemark.");
    }
    return new Saved(
        new Fence(row.number(2), row.number(3)),
        text().read(row, 8),
        Objects.requireNonNullElse(row.optionalNumber(4), 0L),
        new Evidence(row.optionalNumber(5), row.optionalNumber(6), row.flag(7)),
        pending().read(row, 8 + text().columns().size()));
  }

  /** The row, if its fence is this one. Whatever is read after this holds until the fence moves. */
  Saved expect(Session session, @Nullable Fence fence) throws SQLException {
    return read(session).stream()
        .findFirst()
        .filter(saved -> saved.fence().equals(fence))
        .orElseThrow(this::fenced);
  }

  Script begin() {
    Script script = new Script(dialect, home.schema());
    script.addAll(dialect.lock(home.sql(), ofTable()));
    return script;
  }

  /** Commits a script that ends with one of the statements below. */
  Map<Commit.Count, Long> commit(Session session, Script script, Commit.Last fence)
      throws SQLException {
    return session.commit(script.endWith(fence)).orElseThrow(this::fenced);
  }

  /** Adds the row, with these other columns too, unless there is one. */
  String insert(Advance advance, Map<String, String> also) {
    Map<String, String> values = values(advance);
    values.putAll(also);
    values.put("table_name", dialect.literal(table));
    values.put(dialect.quote("format"), "" + FORMAT);
    values.put("intact", dialect.flag(true));
    values.values().removeIf("NULL"::equals);
    return """
        INSERT INTO %1$s (%2$s)
        SELECT %3$s
        FROM (SELECT count(*) AS n FROM %1$s WHERE %4$s) others WHERE n = 0"""
        .formatted(
            home.sql(),
            String.join(", ", values.keySet()),
            String.join(", ", values.values()),
            ofTable());
  }

  /** Moves the fence, and sets these other columns too. */
  String advance(Advance advance, Map<String, String> also) {
    Map<String, String> values = values(advance);
    values.putAll(also);
    return set(requireNonNull(advance.expected()), values);
  }

  String set(Fence fence, Map<String, String> values) {
    return "UPDATE %s SET %s\nWHERE %s"
        .formatted(
            home.sql(),
            values.entrySet().stream()
                .map(value -> value.getKey() + " = " + value.getValue())
                .collect(joining(", ")),
            at(fence));
  }

  String delete(Fence fence) {
    return "DELETE FROM %s WHERE %s".formatted(home.sql(), at(fence));
  }

  /** The condition on {@code table_name}, which the rejects have too. */
  String ofTable() {
    return dialect.exact("table_name", Rejects.NAME)
        + " = "
        + dialect.exact(dialect.literal(table), Rejects.NAME);
  }

  LongText pending() {
    return new LongText(dialect, "pending");
  }

  Failure fenced() {
    return new Failure(
        Failure.Kind.FENCED,
        "Another writer has moved the checkpoint of " + table + ", so nothing was written.",
        "Run only one Tidemark for each destination table.");
  }

  private Map<String, String> values(Advance advance) {
    Map<String, String> values = new LinkedHashMap<>();
    values.put(dialect.quote("epoch"), "" + advance.next().epoch());
    values.put(dialect.quote("sequence"), "" + advance.next().sequence());
    values.putAll(text().values(advance.checkpoint()));
    values.put("saved_at", dialect.instant(Times.micros(Instant.now())));
    return values;
  }

  private String at(Fence fence) {
    return "%s AND %s = %s AND %s = %s"
        .formatted(
            ofTable(),
            dialect.quote("epoch"),
            fence.epoch(),
            dialect.quote("sequence"),
            fence.sequence());
  }

  private LongText text() {
    return new LongText(dialect, "checkpoint");
  }

  private String quoted(List<String> names) {
    return names.stream().map(dialect::quote).collect(joining(", "));
  }
}
