package tidemark.plugins.sqlite;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import tidemark.adapters.source.connection.Session;
import tidemark.adapters.source.sql.Sql;
import tidemark.adapters.source.vendor.Catalogue;
import tidemark.adapters.source.vendor.Dialect;

/** Reads SQLite's pragmas. */
record SqliteCatalogue(Dialect dialect) implements Catalogue {
  /** SQLite keeps no size for a table, so it is guessed from the number of values. */
  private static final int BYTES_PER_VALUE = 16;

  @Override
  public List<Name> tables(Session session) throws SQLException {
    refreshSchema(session);
    return session.list(
        Sql.of(
            "SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table'"
                + " AND substr(name, 1, 7) <> 'sqlite_'"),
        row -> new Name(null, row.getString(1)));
  }

  @Override
  public String defaultSchema(Session session) {
    return "main";
  }

  @Override
  public Optional<Table> find(Session session, Name name) throws SQLException {
    refreshSchema(session);
    Sql table = Sql.parameter(name.table());
    List<Kind> kinds =
        session.list(
            Sql.of("SELECT type, wr FROM pragma_table_list(", table, ")"),
            row -> new Kind(row.getString(1), !row.getBoolean(2)));
    if (name.schema() != null || kinds.isEmpty()) {
      return Optional.empty();
    }
    Kind kind = kinds.get(0);
    String location = dialect.quote(name.table());
    List<Declared> columns =
        session.list(
            Sql.of(
                "SELECT name, type, `notnull`, pk FROM pragma_table_xinfo(",
                table,
                ") WHERE hidden <> 1"),
            row ->
                new Declared(row.getString(1), row.getString(2), row.getBoolean(3), row.getInt(4)));
    List<Index> indexes = new ArrayList<>(indexes(session, table));
    List<String> primary =
        columns.stream()
            .filter(column -> column.placeInKey() > 0)
            .sorted(Comparator.comparing(Declared::placeInKey))
            .map(Declared::name)
            .toList();
    // Only an INTEGER PRIMARY KEY has no index of its own: it is the rowid.
    boolean rowid = !primary.isEmpty() && indexes.stream().noneMatch(i -> i.role() == Role.PRIMARY);
    KeyScan scan = new KeyScan(session, dialect, location, columns);
    for (int i = 0; i < indexes.size(); i++) {
      Index index = indexes.get(i);
      if (index.role() != Role.LOOKUP && !scan.holds(index, rowid)) {
        indexes.set(i, new Index(index.columns(), Role.LOOKUP, index.ordered()));
      }
    }
    if (rowid) {
      indexes.add(new Index(primary, Role.PRIMARY, true));
    }
    List<Field> fields = columns.stream().map(column -> column.asField(rowid)).toList();
    long rows = kind.type().equals("table") && kind.hasRowid() ? rows(session, location) : 0;
    return Optional.of(
        new Table(location, fields, indexes, rows, rows * fields.size() * BYTES_PER_VALUE));
  }

  /** A pragma answers from the schema as the connection last read it. */
  private static void refreshSchema(Session session) throws SQLException {
    session.execute("SELECT 1 FROM sqlite_schema LIMIT 1");
  }

  private static List<Index> indexes(Session session, Sql table) throws SQLException {
    record Part(String index, Role role, String column) {}
    List<Part> parts =
        session.list(
            Sql.of(
                "SELECT l.name, l.origin = 'pk', l.`unique`, i.name FROM pragma_index_list(",
                table,
                ") l, pragma_index_info(l.name) i WHERE NOT l.partial ORDER BY i.seqno"),
            row ->
                new Part(
                    row.getString(1),
                    row.getBoolean(2)
                        ? Role.PRIMARY
                        : row.getBoolean(3) ? Role.UNIQUE : Role.LOOKUP,
                    requireNonNullElse(row.getString(4), "")));
    List<Index> indexes = new ArrayList<>();
    for (List<Part> index : parts.stream().collect(groupingBy(Part::index)).values()) {
      List<String> columns = index.stream().map(Part::column).takeWhile(c -> !c.isEmpty()).toList();
      if (!columns.isEmpty()) {
        Role role = columns.size() == index.size() ? index.get(0).role() : Role.LOOKUP;
        indexes.add(new Index(columns, role, true));
      }
    }
    return indexes;
  }

  /** The span of the rowids, unless they are so sparse that the file could not hold that many. */
  private static long rows(Session session, String location) throws SQLException {
    return session.one(
        """
        SELECT CASE WHEN span * 8 <= page_count * page_size THEN span END
        FROM pragma_page_count, pragma_page_size,
          (SELECT (SELECT max(_rowid_) FROM %1$s) - (SELECT min(_rowid_) FROM %1$s) + 1 AS span)
        """
            .formatted(location),
        row -> row.getLong(1));
  }

  private record Kind(String type, boolean hasRowid) {}
}
