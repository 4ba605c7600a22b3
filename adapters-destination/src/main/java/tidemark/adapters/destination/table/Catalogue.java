package tidemark.adapters.destination.table;

import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import tidemark.adapters.destination.staging.Rejects;
import tidemark.adapters.destination.vendor.Dialect;
import tidemark.adapters.destination.vendor.Session;
import tidemark.adapters.destination.vendor.Warehouse;
import tidemark.adapters.destination.vendor.Warehouse.Table;
import tidemark.ports.destination.Layout.Field;
import tidemark.ports.destination.Reject;

/**
 * What one schema holds.
 *
 * @param seen our own tables that were there when last needed. It saves most tables a look-up
 */
record Catalogue(Warehouse warehouse, Warehouse.Schema schema, Set<String> seen) {
  Catalogue(Warehouse warehouse, Warehouse.Schema schema) {
    this(warehouse, schema, ConcurrentHashMap.newKeySet());
  }

  /** What a name stands for. */
  enum Entry {
    FREE,
    /** A table that Tidemark made under this name. */
    MARKED,
    OTHER
  }

  Dialect dialect() {
    return warehouse.dialect();
  }

  Table table(String name) {
    return new Table(schema, name, schema.sql() + "." + dialect().quote(name));
  }

  Checkpoint checkpoint(String table) {
    return new Checkpoint(dialect(), table(dialect().checkpointTable(table)), table);
  }

  Entry lookUp(Session session, String table) throws SQLException {
    return warehouse
        .lookUp(session, table(table))
        .map(found -> found.contains(Ddl.mark(table)) ? Entry.MARKED : Entry.OTHER)
        .orElse(Entry.FREE);
  }

  boolean hasRows(Session session, String table) throws SQLException {
    return session.holds(dialect().exists("SELECT 1 FROM " + table(table).sql()));
  }

  /** A table's checkpoints, even if there is no place for them yet. */
  List<Checkpoint.Saved> saved(Session session, String table) throws SQLException {
    Checkpoint checkpoint = checkpoint(table);
    if (seen.contains(checkpoint.home().name())) {
      try {
        return checkpoint.read(session);
      } catch (SQLException e) {
        seen.clear();
        if (has(session, checkpoint.home())) {
          throw e;
        }
        return List.of();
      }
    }
    return has(session, checkpoint.home()) ? checkpoint.read(session) : List.of();
  }

  List<String> ownTables(Session session) throws SQLException {
    Table all = table(Dialect.CHECKPOINTS);
    return has(session, all)
        ? session.query("SELECT table_name FROM " + all.sql()).stream()
            .map(row -> row.text(1))
            .distinct()
            .sorted()
            .toList()
        : List.of();
  }

  List<Reject> rejects(Session session, String table, int most) throws SQLException {
    Table all = table(Rejects.TABLE);
    return has(session, all)
        ? session.query(
            Rejects.latest(dialect(), all.sql(), checkpoint(table).ofTable(), most),
            row -> new Reject(row.text(1), row.text(2), row.text(3), row.text(4), row.text(5)))
        : List.of();
  }

  /** The statement that removes a table's rejects. Further conditions may follow, after AND. */
  String forgetRejects(String table) {
    return "DELETE FROM %s WHERE %s"
        .formatted(table(Rejects.TABLE).sql(), checkpoint(table).ofTable());
  }

  boolean seemsFurnished(String table) {
    return seen.contains(checkpoint(table).home().name()) && seen.contains(Rejects.TABLE);
  }

  /** Creates the schema and Tidemark's own tables, as far as this table misses them. */
  void furnish(Session session, String table) throws SQLException {
    Checkpoint checkpoint = checkpoint(table);
    if (!has(session, checkpoint.home())) {
      warehouse.createSchema(session, schema);
      create(session, checkpoint.home(), checkpoint.columns(), "table_name");
    }
    if (!has(session, table(Rejects.TABLE))) {
      create(session, table(Rejects.TABLE), Rejects.columns(), "id");
    }
  }

  private boolean has(Session session, Table table) throws SQLException {
    boolean present = warehouse.lookUp(session, table).isPresent();
    if (present) {
      seen.add(table.name());
    }
    return present;
  }

  private void create(Session session, Table table, List<Field> fields, String unique)
      throws SQLException {
    String columns = String.join(", ", new Ddl(dialect(), table.sql()).definitions(fields));
    session.run(dialect().createOwn(table, columns, unique));
  }
}
