package tidemark.plugins.redshift.destination;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.pf4j.Extension;
import org.pf4j.ExtensionPoint;
import tidemark.adapters.destination.table.SqlDestination;
import tidemark.plugins.redshift.connection.Options;
import tidemark.ports.connector.DestinationConnector;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.connector.Option;
import tidemark.ports.destination.Destination;

/** {@code redshift://} as a destination. */
@Extension
public final class RedshiftDestinationConnector implements DestinationConnector, ExtensionPoint {
  @Override
  public String name() {
    return "Redshift";
  }

  @Override
  public List<String> schemes() {
    return List.of("redshift");
  }

  @Override
  public List<Option> options() {
    return Stream.concat(
            Stream.of(SqlDestination.SCHEMA, Bucket.LOCATION, Bucket.ROLE, Bucket.ENDPOINT),
            Options.ALL.stream())
        .toList();
  }

  @Override
  public Duration interval() {
    return Duration.ofMinutes(30);
  }

  @Override
  public boolean tunnels() {
    return true;
  }

  @Override
  public boolean needsDatabase() {
    return true;
  }

  @Override
  public Destination open(Endpoint endpoint) {
    return new SqlDestination(new RedshiftWarehouse(endpoint, CopyFromS3.FILE_BYTES), endpoint);
  }
}
