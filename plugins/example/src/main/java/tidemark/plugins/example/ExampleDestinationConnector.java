package tidemark.plugins.example;

import java.util.List;
import org.pf4j.Extension;
import org.pf4j.ExtensionPoint;
import tidemark.adapters.destination.table.SqlDestination;
import tidemark.ports.connector.DestinationConnector;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.connector.Option;
import tidemark.ports.destination.Destination;

/** Writes to an H2 server, at {@code example://USER:PASSWORD@HOST:PORT/DATABASE}. */
@Extension
public final class ExampleDestinationConnector implements DestinationConnector, ExtensionPoint {
  @Override
  public String name() {
    return "Example";
  }

  @Override
  public List<String> schemes() {
    return List.of("example");
  }

  @Override
  public List<Option> options() {
    return List.of(SqlDestination.SCHEMA, H2Server.TLS, Option.MAX_CONNECTIONS);
  }

  @Override
  public boolean needsDatabase() {
    return true;
  }

  @Override
  public Destination open(Endpoint endpoint) {
    return new SqlDestination(new H2Warehouse(new H2Server(endpoint)), endpoint);
  }
}
