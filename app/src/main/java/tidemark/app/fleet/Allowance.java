package tidemark.app.fleet;

import static java.util.Objects.requireNonNullElseGet;

import java.time.Duration;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import tidemark.ports.connector.Connector;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.connector.Option;
import tidemark.ports.connector.SourceConnector;
import tidemark.ports.failure.Finding;
import tidemark.ports.source.Probe;
import tidemark.ports.source.Relation;
import tidemark.ports.source.Selection;
import tidemark.ports.source.Snapshot;
import tidemark.ports.source.Source;
import tidemark.ports.source.SourceTable;
import tidemark.ports.source.Traits;

/**
 * A source's {@code max_connections}, spent over a whole fleet. A job takes one of them for as long
 * as it is out, and its worker connects just for that job. A thread of this process takes one from
 * its first call to this source until it hangs up. So no pool anywhere keeps an idle one.
 */
public final class Allowance implements Source {
  private static final Duration IDENTITY_KEPT = Duration.ofMinutes(1);

  private final SourceConnector connector;
  private final Endpoint endpoint;
  private final Semaphore connections;

  @SuppressWarnings("ThreadLocalUsage") // A thread has one for each source.
  private final ThreadLocal<@Nullable Source> open = new ThreadLocal<>();

  private volatile @Nullable Source lister;
  private volatile @Nullable Identity identity;

  private record Identity(Set<String> names, long askedAt) {}

  public Allowance(SourceConnector connector, Endpoint endpoint) {
    this.connector = connector;
    this.endpoint = limited(endpoint, connector, 1);
    this.connections = new Semaphore(endpoint.maxConnections(), true);
  }

  /** The same end with another {@code max_connections}, if its connector has that option. */
  public static Endpoint limited(Endpoint end, Connector connector, int connections) {
    String name = Option.MAX_CONNECTIONS.name();
    Map<String, String> options = new HashMap<>(end.options());
    if (connector.options().stream().anyMatch(option -> option.name().equals(name))) {
      options.put(name, String.valueOf(connections));
    }
    return new Endpoint(
            end.scheme(), end.host(), end.port(), end.path(), end.user(), end.password(), options)
        .with(end.tunnel(), end.revision());
  }

  /** Closes this thread's connection, if it has one. */
  public void hangUp() {
    Source source = open.get();
    if (source != null) {
      open.remove();
      try {
        source.close();
      } catch (RuntimeException e) {
        LoggerFactory.getLogger(Allowance.class).debug("A source did not close cleanly", e);
      } finally {
        connections.release();
      }
    }
  }

  /** Waits for a free connection, and keeps it for a job that is done elsewhere. */
  <T> T spend(Supplier<T> job) {
    hangUp();
    connections.acquireUninterruptibly();
    try {
      return job.get();
    } finally {
      connections.release();
    }
  }

  /** Each sync asks, and must not cost a connection here as well as on its worker. */
  @Override
  public Set<String> identity() {
    Identity known = identity;
    if (known == null || System.nanoTime() - known.askedAt() >= IDENTITY_KEPT.toNanos()) {
      known = new Identity(own().identity(), System.nanoTime());
      identity = known;
    }
    return known.names();
  }

  @Override
  public List<String> tables() {
    Source source = own();
    List<String> tables = source.tables();
    lister = source;
    return tables;
  }

  /** It answers from the last listing, even once that source is closed. */
  @Override
  public String qualified(String name) {
    return requireNonNullElseGet(lister, this::own).qualified(name);
  }

  @Override
  public SourceTable describe(Relation relation) {
    return own().describe(relation);
  }

  @Override
  public Traits traits(String table) {
    return own().traits(table);
  }

  @Override
  public ZoneId zone() {
    return own().zone();
  }

  @Override
  public Probe probe() {
    return own().probe();
  }

  @Override
  public Snapshot snapshot() {
    return own().snapshot();
  }

  @Override
  public String sql(Selection selection) {
    return own().sql(selection);
  }

  @Override
  public String indexStatement(SourceTable table, String column) {
    return own().indexStatement(table, column);
  }

  @Override
  public List<Finding> check() {
    return own().check();
  }

  @Override
  public void close() {
    hangUp();
  }

  private Source own() {
    Source source = open.get();
    if (source == null) {
      // Opening makes no connection yet.
      source = connector.open(endpoint);
      connections.acquireUninterruptibly();
      open.set(source);
    }
    return source;
  }
}
