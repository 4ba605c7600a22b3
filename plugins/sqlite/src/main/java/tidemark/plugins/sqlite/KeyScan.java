package tidemark.plugins.sqlite;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import tidemark.adapters.source.connection.Session;
import tidemark.adapters.source.vendor.Catalogue.Index;
import tidemark.adapters.source.vendor.Catalogue.Role;
import tidemark.adapters.source.vendor.Dialect;
import tidemark.ports.batch.FineTimes;

/** Looks at a table's rows, since a key that SQLite enforces may not tell them apart once read. */
record KeyScan(Session session, Dialect dialect, String location, List<Declared> columns) {
  /** Beside a rowid no other index becomes the key, so the dearer scan is spared. */
  boolean holds(Index index, boolean besideRowid) throws SQLException {
    return identifiesRows(index) && (besideRowid || !hasLookalikes(index));
  }

  /**
   * A primary key may hold any number of NULLs, and a numeric one may hold text, which would arrive
   * as NULL. A time may be cut. Rows that share such a key would be merged into one, so then it is
   * no key.
   */
  private boolean identifiesRows(Index index) throws SQLException {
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
  private boolean hasLookalikes(Index index) throws SQLException {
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
}
