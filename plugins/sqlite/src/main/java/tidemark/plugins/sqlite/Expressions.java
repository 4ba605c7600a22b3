package tidemark.plugins.sqlite;

import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tidemark.adapters.source.connection.Session;
import tidemark.adapters.source.sql.Sql;
import tidemark.adapters.source.vendor.Dialect;
import tidemark.ports.source.Column;
import tidemark.ports.type.Type;

/** SQLite gives an expression no type, so one is chosen from the first rows of the result. */
final class Expressions {
  private static final int SAMPLE_ROWS = 1000;

  private static final String CLASSES =
      """
      group_concat(DISTINCT CASE WHEN typeof(%1$s) = 'text' AND length(%1$s) > 10
        AND tm_timestamp(%1$s) IS NOT NULL AND NOT tm_timestamp_is_cut(%1$s)
        THEN 'timestamp' ELSE nullif(typeof(%1$s), 'null') END)
      """;

  private static final Map<Set<String>, Type> TYPES =
      Map.of(
          Set.of("integer"), Type.BIGINT,
          Set.of("real"), Type.DOUBLE,
          Set.of("integer", "real"), Type.DOUBLE,
          Set.of("blob"), Type.BYTES,
          Set.of("timestamp"), Type.timestamp(6));

  private Expressions() {}

  static List<Column> typed(Dialect dialect, Session session, Sql query) throws SQLException {
    List<Column> columns = dialect.columns(session, query);
    if (columns.stream().noneMatch(column -> column.declared().isEmpty())) {
      return columns;
    }
    String classes =
        columns.stream()
            .map(c -> c.declared().isEmpty() ? CLASSES.formatted(dialect.quote(c.name())) : "NULL")
            .collect(joining(", "));
    Sql sample = Sql.of("SELECT ", classes, " FROM (", query, " LIMIT ", SAMPLE_ROWS, ")");
    return session
        .list(
            sample,
            row -> {
              List<Column> typed = new ArrayList<>();
              for (Column column : columns) {
                String found = row.getString(typed.size() + 1);
                Type type = found == null ? null : TYPES.get(Set.of(found.split(",", -1)));
                typed.add(type == null ? column : column.as(type));
              }
              return typed;
            })
        .get(0);
  }
}
