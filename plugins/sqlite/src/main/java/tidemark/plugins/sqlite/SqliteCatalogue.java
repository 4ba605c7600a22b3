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
import tidemark.ports.batch.FineTimes;
import tidemark.ports.type.Type;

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
    for (int i = 0; i < indexes.size(); i++) {
      Index index = indexes.get(i);
      if (index.role() != Role.LOOKUP
          && (!identifiesRows(session, location, index, columns)
              || (!rowid && hasLookalikes(session, location, index, columns)))) {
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

  /**
   * A primary key may hold any number of NULLs, and a numeric one may hold text, which would arrive
   * as NULL. A time may be cut. Rows that share such a key would be merged into one, so then it is
   * no key.
   */
  private boolean identifiesRows(
      Session session, String location, Index index, List<Declared> columns) throws SQLException {
    List<String> faults = new ArrayList<>();
    for (Declared column : columns) {
      int place = index.columns().indexOf(column.name());
      if (place >= 0 && !column.notNull() && index.role() == Role.PRIMARY) {
        faults.add(dialect.quote(column.name()) + " IS NULL");
      }
      if (place >= 0 && FineTimes.occurIn(column.type())) {
        faults.add(
            SqliteFunctions.READERS.get(column.type())
                + "_is_cut("
                + dialect.quote(column.name())
                + ")");
      }
      if (place == 0 && column.type().isInteger()) {
        faults.add(dialect.quote(column.name()) + " >= ''");
      }
    }
    return faults.isEmpty()
        || !session.one(
            "SELECT EXISTS (SELECT 1 FROM "
                + location
                + " WHERE "
                + String.join(" OR ", faults)
                + ")",
            row -> row.getBoolean(1));
  }

  /** Whether keys that SQLite tells apart, such as 1 and '1', would arrive as one. */
  private boolean hasLookalikes(
      Session session, String location, Index index, List<Declared> columns) throws SQLException {
    List<Declared> key =
        columns.stream().filter(column -> index.columns().contains(column.name())).toList();
    List<String> stored = key.stream().map(column -> dialect.quote(column.name())).toList();
    List<String> read = key.stream().map(column -> column.asRead(dialect)).toList();
    return !read.equals(stored)
        && session.one(
            "SELECT EXISTS (SELECT 1 FROM %s GROUP BY %s HAVING count(*) > 1)"
                .formatted(location, String.join(", ", read)),
            row -> row.getBoolean(1));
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

  private record Declared(String name, String words, boolean notNull, int placeInKey) {
    Type type() {
      return SqliteTypes.of(words);
    }

    /** An expression that is equal for all spellings of one value. */
    String asRead(Dialect dialect) {
      String column = dialect.quote(name);
      String reader = SqliteFunctions.READERS.get(type());
      if (reader != null) {
        return reader + "(" + column + ")";
      }
      // Any other column turns what it is given into one storage class, where that is possible.
      boolean storesAsGiven =
          words.isEmpty() || words.equalsIgnoreCase("any") || type().equals(Type.BYTES);
      return storesAsGiven ? "CAST(" + column + " AS BLOB)" : column;
    }

    /** A type with several spellings is NULL to a filter wherever it is a misfit, even in a key. */
    Field asField(boolean keyIsRowid) {
      boolean filled = notNull || (keyIsRowid && placeInKey > 0);
      return new Field(name, null, filled && !SqliteFunctions.READERS.containsKey(type()), false);
    }
  }
}
