package tidemark.adapters.destination.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import tidemark.adapters.destination.vendor.Scratch;
import tidemark.adapters.destination.vendor.Session;
import tidemark.adapters.destination.vendor.Sessions;
import tidemark.adapters.destination.vendor.Warehouse;
import tidemark.ports.destination.Layout.Field;

/** A warehouse that is reached through a JDBC driver. */
public interface JdbcWarehouse extends Warehouse {
  /** A new connection in auto-commit mode, whose settings depend on no default and no zone. */
  Connection connect() throws SQLException;

  /** How long connections stay open once none is in use. The default serves one burst of loads. */
  default Duration linger() {
    return Duration.ofMinutes(1);
  }

  /** The default transport, which any driver has, is a batch of prepared INSERTs. */
  @Override
  default Scratch scratch(Session session, Schema schema, String name, List<Field> columns)
      throws SQLException {
    return new BatchedInserts(session, dialect(), schema, name, columns);
  }

  /** Housekeeping before the connections close. It must not fail. */
  default void beforeHangUp() {}

  @Override
  default Sessions sessions(int most) {
    return new Pool(this, most);
  }
}
