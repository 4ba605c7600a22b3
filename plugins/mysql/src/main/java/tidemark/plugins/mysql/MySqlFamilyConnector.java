package tidemark.plugins.mysql;

import java.util.List;
import java.util.Locale;
import tidemark.adapters.source.JdbcSource;
import tidemark.adapters.source.connection.Network;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.connector.Option;
import tidemark.ports.connector.SourceConnector;
import tidemark.ports.source.Source;

/** The two connectors differ only in name. Either works with either server. */
abstract class MySqlFamilyConnector implements SourceConnector {
  @Override
  public final List<String> schemes() {
    return List.of(name().toLowerCase(Locale.ROOT));
  }

  @Override
  public final List<Option> options() {
    return Network.OPTIONS;
  }

  @Override
  public final boolean tunnels() {
    return true;
  }

  @Override
  public final boolean needsDatabase() {
    return true;
  }

  @Override
  public final Source open(Endpoint endpoint) {
    ColumnGrants grants = new ColumnGrants(MySqlConnections.account(endpoint));
    return new JdbcSource(
        endpoint,
        new MySqlServer(endpoint, grants),
        new MySqlCatalogue(endpoint, grants),
        new MySqlDialect());
  }
}
