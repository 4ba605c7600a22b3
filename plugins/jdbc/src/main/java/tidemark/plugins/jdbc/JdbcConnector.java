package tidemark.plugins.jdbc;

import java.util.List;
import org.pf4j.Extension;
import org.pf4j.ExtensionPoint;
import tidemark.adapters.source.JdbcSource;
import tidemark.adapters.source.connection.Drivers;
import tidemark.adapters.source.connection.Network;
import tidemark.adapters.source.vendor.Catalogue;
import tidemark.plugins.jdbc.databases.Database;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.connector.JdbcUrl;
import tidemark.ports.connector.Option;
import tidemark.ports.connector.SourceConnector;
import tidemark.ports.source.Source;

/** Reads the database that a {@code jdbc:} URL names, in the dialect that the URL implies. */
@Extension
public final class JdbcConnector implements SourceConnector, ExtensionPoint {
  static final Option TLS =
      new Option(
          Option.TLS.name(),
          Option.Kind.TEXT,
          null,
          List.of("verify", "url", "off"),
          "verify checks the certificate and the host name. url and off leave TLS to the URL's own properties. The default is off on loopback without ca_file, else verify.");

  static final Option SCHEMA =
      new Option(
          "schema",
          Option.Kind.TEXT,
          "The schema whose tables are listed. The default is the login's own.");

  static final Option DRIVER_CLASS =
      new Option(
          "driver_class",
          Option.Kind.TEXT,
          "The driver's class, if it is an unusual one or its jar does not name it.");

  @Override
  public String name() {
    return "JDBC";
  }

  @Override
  public List<String> schemes() {
    return List.of(JdbcUrl.SCHEME);
  }

  @Override
  public List<Option> options() {
    return List.of(
        SCHEMA,
        Drivers.DRIVER,
        DRIVER_CLASS,
        Option.MAX_CONNECTIONS,
        TLS,
        Option.CA_FILE,
        Network.READ_TIMEOUT,
        Option.FINE_TIMES);
  }

  @Override
  public Source open(Endpoint endpoint) {
    Database database = Database.of(JdbcUrl.of(endpoint));
    Catalogue catalogue = database.catalogue(endpoint.get(SCHEMA));
    return new JdbcSource(
        endpoint, new JdbcServer(endpoint, database, catalogue), catalogue, database);
  }
}
