package tidemark.plugins.snowflake;

import java.time.Duration;
import java.util.List;
import org.pf4j.Extension;
import org.pf4j.ExtensionPoint;
import tidemark.adapters.destination.table.SqlDestination;
import tidemark.ports.connector.DestinationConnector;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.connector.Option;
import tidemark.ports.destination.Destination;

/** {@code snowflake://} as a destination. */
@Extension
public final class SnowflakeConnector implements DestinationConnector, ExtensionPoint {
  @Override
  public String name() {
    return "Snowflake";
  }

  @Override
  public List<String> schemes() {
    return List.of("snowflake");
  }

  @Override
  public List<Option> options() {
    return Options.ALL;
  }

  @Override
  public Duration interval() {
    return Duration.ofMinutes(30);
  }

  @Override
  public boolean needsDatabase() {
    return true;
  }

  @Override
  public Destination open(Endpoint endpoint) {
    return new SqlDestination(new SnowflakeWarehouse(new Account(endpoint)), endpoint);
  }
}
