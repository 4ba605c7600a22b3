package tidemark.app.daemon;

import jakarta.inject.Inject;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import tidemark.app.fleet.Allowance;
import tidemark.app.work.Lanes;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.connector.SourceConnector;
import tidemark.ports.source.Source;

/** The open sources. Pipelines that read the same one share its connections, and so its cap. */
final class Sources {
  private final Map<Key, Shared> open = new HashMap<>();

  private record Key(Endpoint endpoint, boolean forFleet) {}

  @Inject
  Sources() {}

  /** One source, which closes when the last of its users has. */
  final class Shared implements AutoCloseable {
    final Source source;
    final Semaphore slowTurns;

    /** Null unless its connections are spent over a fleet. */
    final @Nullable Allowance allowance;

    private final Key key;
    private int users;

    private Shared(SourceConnector connector, Key key) {
      this.key = key;
      this.allowance = key.forFleet() ? new Allowance(connector, key.endpoint()) : null;
      this.source = allowance == null ? connector.open(key.endpoint()) : allowance;
      this.slowTurns = Lanes.slowTurns(key.endpoint().maxConnections());
    }

    @Override
    public void close() {
      synchronized (open) {
        if (--users > 0) {
          return;
        }
        open.remove(key);
      }
      source.close();
    }
  }

  Shared open(SourceConnector connector, Endpoint endpoint, boolean forFleet) {
    synchronized (open) {
      Shared shared =
          open.computeIfAbsent(new Key(endpoint, forFleet), key -> new Shared(connector, key));
      shared.users++;
      return shared;
    }
  }
}
