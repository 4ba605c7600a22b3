package tidemark.plugins.sqlserver;

import java.util.List;
import org.pf4j.Extension;
import org.pf4j.ExtensionPoint;
import tidemark.adapters.source.JdbcSource;
import tidemark.adapters.source.connection.Network;
import tidemark.plugins.tds.Login;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.connector.Option;
import tidemark.ports.connector.SourceConnector;
import tidemark.ports.failure.Failure;
import tidemark.ports.source.Source;

/** {@code sqlserver://USER:PASSWORD@HOST/DATABASE}. */
@Extension
public final class SqlServerConnector implements SourceConnector, ExtensionPoint {
  @Override
  public String name() {
    return "SQL Server";
  }

  @Override
  public List<String> schemes() {
    return List.of("sqlserver");
  }

  @Override
  public List<Option> options() {
    return List.of(
        Option.MAX_CONNECTIONS, Login.TLS, Option.CA_FILE, Network.READ_TIMEOUT, Option.FINE_TIMES);
  }

  @Override
  public boolean needsDatabase() {
    return true;
  }

  @Override
  public boolean tunnels() {
    return true;
  }

  @Override
  public Source open(Endpoint endpoint) {
    if (endpoint.user() == null) {
      throw Failure.refused(
          "The SQL Server source names no user.", "Write sqlserver://USER:PASSWORD@HOST/DATABASE.");
    }
    return new JdbcSource(
        endpoint, new SqlServer(endpoint), new SqlServerCatalogue(), new SqlServerDialect());
  }
}
