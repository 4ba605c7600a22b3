package tidemark.plugins.example;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.h2.tools.Server;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tidemark.ports.connector.DestinationConnector;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.destination.Destination;
import tidemark.ports.type.Type;
import tidemark.testkit.destination.DestinationContract;
import tidemark.testkit.destination.Site;
import tidemark.testkit.destination.Topic;

class ExampleDestinationContractTest extends DestinationContract {
  static {
    System.setProperty("h2.bindAddress", "127.0.0.1");
  }

  @Override
  protected Site createSite() throws SQLException {
    return new H2Site("");
  }

  @ParameterizedTest
  @ValueSource(strings = {";IGNORECASE=TRUE", ";COLLATION=ENGLISH"})
  void refusesADatabaseThatWouldMergeKeys(String setting) throws SQLException {
    try (Site loose = new H2Site(setting);
        Destination destination = loose.connector().open(loose.endpoint(Map.of()))) {
      assertThat(Topic.failure(destination::ownTables)).hasMessageContaining("different texts");
    }
  }

  /** A server with one empty database in memory. */
  private static final class H2Site implements Site {
    /** The edge values that lie beyond standard SQL's dates and times, and the second zero. */
    private static final String NOT_HELD = "-?infinity|[+-]\\d+-.*|0000-.*|24:00:00|-0\\.0";

    private final String database = "mem:" + UUID.randomUUID();
    private final Server server = Server.createTcpServer("-tcpPort", "0").start();

    /** The database lasts as long as this. */
    private final Connection keeper;

    H2Site(String settings) throws SQLException {
      keeper = DriverManager.getConnection("jdbc:h2:" + database + settings, "sa", "hunter2");
    }

    @Override
    public DestinationConnector connector() {
      return new ExampleDestinationConnector();
    }

    @Override
    public Endpoint endpoint(Map<String, String> options) {
      return new Endpoint(
          "example", "127.0.0.1", server.getPort(), database, "sa", "hunter2", options);
    }

    @Override
    public synchronized List<List<String>> run(String schema, String sql) throws SQLException {
      try (Statement statement = keeper.createStatement()) {
        statement.execute("CREATE SCHEMA IF NOT EXISTS " + schema + "; SET SCHEMA " + schema);
        return Site.rows(statement, sql);
      }
    }

    @Override
    public boolean holds(Type type, String value) {
      return type.equals(Type.TEXT) || !value.matches(NOT_HELD);
    }

    @Override
    public String has(String column, Type type, String stored, String value, String spelled) {
      return type.equals(Type.BYTES)
          ? column + " = X'" + value.substring(2) + "'"
          : Site.super.has(column, type, stored, value, value);
    }

    @Override
    public String instant(String utc) {
      return "TIMESTAMP WITH TIME ZONE '" + utc + "+00'";
    }

    @Override
    public Path manual() {
      return Path.of("README.md");
    }

    @Override
    public void close() throws SQLException {
      try (keeper) {
        server.stop();
      }
    }
  }
}
