package tidemark.plugins.mysql;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static tidemark.plugins.mysql.MySqlDialect.literal;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import tidemark.adapters.source.connection.Session;
import tidemark.adapters.source.sql.Sql;
import tidemark.adapters.source.vendor.Catalogue;
import tidemark.ports.connector.Endpoint;

/** Reads information_schema, always for one table at a time, which both servers make cheap. */
record MySqlCatalogue(Endpoint endpoint, ColumnGrants grants) implements Catalogue {
  private static final int NO_SUCH_TABLE = 1146;
  private static final int NO_SUCH_DATABASE = 1049;

  /** Three lists in one round trip. Each row is a kind, a place, three texts and two numbers. */
  private static final String TABLE =
      """
      SELECT 'column', ordinal_position, CAST(column_name AS CHAR), CAST(column_type AS CHAR),
        CAST(extra AS CHAR), is_nullable = 'NO', 0
      FROM information_schema.columns WHERE %1$s
      UNION ALL SELECT 'index', seq_in_index, CAST(column_name AS CHAR), CAST(index_name AS CHAR),
        CAST(index_type AS CHAR), non_unique = 0, sub_part IS NOT NULL
      FROM information_schema.statistics WHERE %1$s
      UNION ALL SELECT 'table', 0, '', '', '', table_rows, data_length
      FROM information_schema.tables WHERE %1$s
      """;

  @Override
  public List<Name> tables(Session session) throws SQLException {
    List<Name> tables = new ArrayList<>();
    session
        .list(Sql.of("SHOW FULL TABLES"), row -> List.of(row.getString(1), row.getString(2)))
        .stream()
        .filter(row -> List.of("BASE TABLE", "SYSTEM VERSIONED").contains(row.get(1)))
        .forEach(row -> tables.add(new Name(null, row.get(0))));
    return tables;
  }

  @Override
  public String defaultSchema(Session session) {
    return endpoint.path();
  }

  @Override
  public Optional<Table> find(Session session, Name name) throws SQLException {
    String where =
        "table_schema = " + literal(schema(name)) + " AND table_name = " + literal(name.table());
    var lists =
        session
            .list(
                Sql.of(TABLE.formatted(where)),
                row ->
                    new Entry(
                        row.getString(1),
                        row.getInt(2),
                        requireNonNullElse(row.getString(3), ""),
                        row.getString(4),
                        requireNonNullElse(row.getString(5), ""),
                        row.getLong(6),
                        row.getLong(7)))
            .stream()
            .sorted(Comparator.comparing(Entry::place))
            .collect(groupingBy(Entry::kind));
    List<Entry> columns = lists.get("column");
    List<Entry> table = lists.get("table");
    if (columns == null || table == null) {
      return Optional.empty();
    }
    grants.warnOnce(session, location(name));
    List<Field> fields = columns.stream().map(MySqlCatalogue::field).toList();
    List<String> names = fields.stream().map(Field::name).toList();
    List<Index> indexes =
        lists.getOrDefault("index", List.of()).stream()
            .collect(groupingBy(Entry::detail))
            .values()
            .stream()
            .filter(parts -> names.contains(parts.get(0).column()))
            .map(parts -> index(parts, names))
            .toList();
    return Optional.of(
        new Table(location(name), fields, indexes, table.get(0).first(), table.get(0).second()));
  }

  @Override
  public void failIfHidden(Session session, Name name) throws SQLException {
    try {
      session.execute("SELECT 1 FROM " + location(name) + " LIMIT 0");
    } catch (SQLException e) {
      if (e.getErrorCode() != NO_SUCH_TABLE && e.getErrorCode() != NO_SUCH_DATABASE) {
        throw e;
      }
    }
  }

  private static Field field(Entry column) {
    boolean stamped = column.extra().toLowerCase(Locale.ROOT).contains("on update");
    return new Field(column.column(), column.detail(), column.first() == 1, stamped);
  }

  /** A part may be an expression, a prefix, or a column that the user may not see. */
  private static Index index(List<Entry> parts, List<String> visible) {
    Entry first = parts.get(0);
    List<String> columns = parts.stream().map(Entry::column).takeWhile(visible::contains).toList();
    boolean unique = first.first() == 1 && columns.size() == parts.size();
    boolean whole = parts.stream().allMatch(part -> part.second() == 0);
    Role role =
        unique && first.detail().equals("PRIMARY")
            ? Role.PRIMARY
            : unique && whole ? Role.UNIQUE : Role.LOOKUP;
    return new Index(columns, role, first.extra().equals("BTREE") && first.second() == 0);
  }

  private String schema(Name name) {
    return requireNonNullElse(name.schema(), endpoint.path());
  }

  private static String location(Name name) {
    String table = MySqlDialect.name(name.table());
    return name.schema() == null ? table : MySqlDialect.name(name.schema()) + "." + table;
  }

  private record Entry(
      String kind,
      int place,
      String column,
      String detail,
      String extra,
      long first,
      long second) {}
}
