package tidemark.plugins.postgresql.destination;

import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import tidemark.adapters.destination.staging.Columns;
import tidemark.adapters.destination.vendor.Hashes;
import tidemark.adapters.destination.vendor.Session;
import tidemark.ports.destination.Layout;

/**
 * Our indexes on a table: one for the key or range column, and a tiny one for load times. Each is
 * named for its definition, so the catalogue shows which of them still suit the layout.
 */
record Indexes(PostgresDialect dialect, Session session, String table, Layout layout) {
  private static final String LOAD_TIMES = "USING brin (_tm_loaded_at) WITH (autosummarize = on)";
  private static final int MAX_COLUMNS = 32;

  /** A smaller table can wait for autovacuum, which analyses each new table again in any case. */
  private static final int ROWS_TO_ANALYSE = 10_000;

  /** What begins the name of an index: {@code _tm_}, eight digits of a hash, and {@code _}. */
  private static final int PREFIX_LENGTH = 13;

  List<String> missing() throws SQLException {
    Map<String, String> missing = wanted();
    missing.keySet().removeAll(existing().keySet());
    return create(missing, !missing.isEmpty());
  }

  /** For a table that is being created with so many rows. */
  List<String> all(long rows) {
    return create(wanted(), rows >= ROWS_TO_ANALYSE);
  }

  private List<String> create(Map<String, String> indexes, boolean analyse) {
    List<String> statements = new ArrayList<>();
    // A schema has one set of index names, and a renamed copy of the table keeps its own.
    String suffix = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    indexes.forEach(
        (prefix, definition) ->
            statements.add(
                "CREATE INDEX %s%s ON %s %s".formatted(prefix, suffix, table, definition)));
    if (analyse) {
      statements.add("ANALYZE " + table);
    }
    return statements;
  }

  List<String> stale() throws SQLException {
    Map<String, String> stale = existing();
    stale.keySet().removeAll(wanted().keySet());
    return stale.values().stream().map(index -> "DROP INDEX " + index).toList();
  }

  /** Definitions, by prefix. */
  private Map<String, String> wanted() {
    List<String> names =
        layout.key().isEmpty() ? Stream.ofNullable(layout.rangeColumn()).toList() : layout.key();
    Columns columns = Columns.of(layout, dialect);
    String parts =
        names.stream()
            .limit(MAX_COLUMNS)
            .map(columns::named)
            .map(column -> "(" + dialect.indexed(column.name(), column.type()) + ")")
            .collect(joining(", "));
    Map<String, String> wanted = new LinkedHashMap<>();
    for (String definition :
        parts.isEmpty() ? List.of(LOAD_TIMES) : List.of("(" + parts + ")", LOAD_TIMES)) {
      wanted.put("_tm_" + Hashes.of(definition).substring(0, 8) + "_", definition);
    }
    return wanted;
  }

  /** Qualified names, by prefix. */
  private Map<String, String> existing() throws SQLException {
    String sql =
        """
        SELECT left(relname, %s), indexrelid::regclass::text
        FROM pg_index JOIN pg_class ON pg_class.oid = indexrelid
        WHERE indrelid = to_regclass(%s) AND relname ~ '^_tm_[0-9a-f]{8}_'"""
            .formatted(PREFIX_LENGTH, dialect.literal(table));
    Map<String, String> existing = new LinkedHashMap<>();
    session
        .query(sql, row -> Map.entry(row.text(1), row.text(2)))
        .forEach(index -> existing.put(index.getKey(), index.getValue()));
    return existing;
  }
}
