package tidemark.plugins.example;

import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.sql.DataSource;
import org.pf4j.Extension;
import org.pf4j.ExtensionPoint;
import tidemark.adapters.source.JdbcSource;
import tidemark.adapters.source.connection.Dialer;
import tidemark.adapters.source.connection.Session;
import tidemark.adapters.source.vendor.JdbcCatalogue;
import tidemark.adapters.source.vendor.PlainDialect;
import tidemark.adapters.source.vendor.Server;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.connector.Option;
import tidemark.ports.connector.SourceConnector;
import tidemark.ports.failure.Failure;
import tidemark.ports.failure.Finding;
import tidemark.ports.source.Probe;
import tidemark.ports.source.Source;

/** Reads an H2 server, at {@code example://USER:PASSWORD@HOST:PORT/DATABASE}. */
@Extension
public final class ExampleConnector implements SourceConnector, ExtensionPoint {
  private static final Option SCHEMA =
      new Option("schema", Option.Kind.TEXT, "PUBLIC", List.of(), "The schema to list.");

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
    return List.of(SCHEMA, H2Server.TLS, Option.MAX_CONNECTIONS);
  }

  @Override
  public Source open(Endpoint endpoint) {
    H2 h2 = new H2(new H2Server(endpoint));
    return new JdbcSource(endpoint, h2, new JdbcCatalogue(h2, endpoint.get(SCHEMA)), h2);
  }

  private record H2(H2Server server) implements Server, PlainDialect {
    @Override
    public DataSource dataSource() {
      // Unless it is lazy, the server gathers a whole result first.
      return (Dialer) () -> server.connect(Map.of("LAZY_QUERY_EXECUTION", "TRUE"));
    }

    @Override
    public Failure classify(SQLException error) {
      return server.classify(error);
    }

    @Override
    public Set<String> identity(Session session) {
      Endpoint endpoint = server.endpoint();
      return Set.of(endpoint + "?schema=" + endpoint.get(SCHEMA).orElseThrow());
    }

    @Override
    public ZoneId zone(Session session) throws SQLException {
      String setting = "FROM INFORMATION_SCHEMA.SETTINGS WHERE SETTING_NAME = 'TIME ZONE'";
      return session.one("SELECT SETTING_VALUE " + setting, row -> ZoneId.of(row.getString(1)));
    }

    @Override
    public Instant now(Session session) throws SQLException {
      session.execute("COMMIT"); // H2's clock stands still in the transaction of a lazy query.
      return session.one(
          "SELECT CURRENT_TIMESTAMP", row -> row.getObject(1, OffsetDateTime.class).toInstant());
    }

    @Override
    public Probe probe(Session session) throws SQLException {
      Finding blind =
          Finding.warning("Open transactions are not seen.", "Set lookback above the longest.");
      return new Probe(now(session), Optional.empty(), Duration.ZERO, Optional.of(blind));
    }
  }
}
