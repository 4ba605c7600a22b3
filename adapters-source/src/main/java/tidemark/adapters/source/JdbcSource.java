package tidemark.adapters.source;

import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import tidemark.adapters.source.connection.Pool;
import tidemark.adapters.source.connection.Session;
import tidemark.adapters.source.sql.Sql;
import tidemark.adapters.source.vendor.Catalogue;
import tidemark.adapters.source.vendor.Dialect;
import tidemark.adapters.source.vendor.Server;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.failure.Failure;
import tidemark.ports.failure.Finding;
import tidemark.ports.source.Probe;
import tidemark.ports.source.Relation;
import tidemark.ports.source.Selection;
import tidemark.ports.source.Snapshot;
import tidemark.ports.source.Source;
import tidemark.ports.source.SourceTable;
import tidemark.ports.source.Traits;

/** A source for any database that has a JDBC driver and the three parts of a vendor's plugin. */
public final class JdbcSource implements Source {
  private final Server server;
  private final Dialect dialect;
  private final Discovery discovery;
  private final Pool pool;
  private final Shared<Probe> probe;
  private final Shared<ZoneId> zone;
  private final Shared<Set<String>> identity;

  public JdbcSource(Endpoint endpoint, Server server, Catalogue catalogue, Dialect dialect) {
    this.server = server;
    this.dialect = dialect;
    this.discovery = new Discovery(catalogue, dialect, endpoint.acceptsCuts());
    this.pool = new Pool(server.dataSource(), endpoint.maxConnections(), server.upkeep());
    this.probe = new Shared<>(Duration.ofSeconds(1), () -> withSession(server::probe));
    this.zone = new Shared<>(Duration.ofMinutes(1), () -> withSession(server::zone));
    this.identity = new Shared<>(Duration.ofSeconds(10), () -> withSession(server::identity));
  }

  @Override
  public Set<String> identity() {
    return identity.get();
  }

  @Override
  public List<String> tables() {
    return withSession(discovery::tables);
  }

  @Override
  public String qualified(String name) {
    return discovery.qualified(name);
  }

  @Override
  public SourceTable describe(Relation relation) {
    if (relation instanceof Relation.Table table) {
      return withSession(session -> discovery.describe(session, table));
    }
    // The user's SQL only ever meets a read-only transaction, with its settings.
    try (JdbcSnapshot snapshot = begin()) {
      return snapshot.describe((Relation.Query) relation);
    }
  }

  @Override
  public Traits traits(String table) {
    return server.hasTraits()
        ? withSession(session -> server.traits(session, discovery.location(session, table)))
        : Traits.NONE;
  }

  @Override
  public ZoneId zone() {
    return zone.get();
  }

  @Override
  public Probe probe() {
    return probe.get();
  }

  @Override
  public Snapshot snapshot() {
    return begin();
  }

  @Override
  public String sql(Selection selection) {
    return new Statements(dialect, this::from, selection).read().toString();
  }

  @Override
  public String indexStatement(SourceTable table, String column) {
    String name = table.relation() instanceof Relation.Table named ? named.name() : "query";
    String index = (name + "_" + column).replaceAll("[^\\p{L}\\p{N}_]", "_");
    return dialect.indexStatement(
        dialect.quote(index.substring(Math.max(0, index.length() - 56)) + "_idx"),
        from(table).toString(),
        dialect.quote(column));
  }

  @Override
  public List<Finding> check() {
    try {
      return withSession(server::check);
    } catch (Failure failure) {
      return List.of(Finding.of(failure));
    }
  }

  @Override
  public void close() {
    pool.close();
  }

  private Sql from(SourceTable table) {
    return discovery
        .knownFrom(table.relation())
        .orElseGet(() -> withSession(session -> discovery.from(session, table.relation())));
  }

  private JdbcSnapshot begin() {
    try {
      return JdbcSnapshot.begin(server, dialect, discovery, pool.borrow());
    } catch (SQLException e) {
      throw server.classify(e);
    }
  }

  private <T> T withSession(Work<T> work) {
    try (Session session = pool.borrow()) {
      try {
        return work.on(session);
      } catch (SQLException e) {
        throw JdbcSnapshot.failure(server, session, e);
      }
    } catch (SQLException e) {
      throw server.classify(e);
    }
  }

  private interface Work<T> {
    T on(Session session) throws SQLException;
  }
}
