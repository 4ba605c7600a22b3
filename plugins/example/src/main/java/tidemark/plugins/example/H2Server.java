package tidemark.plugins.example;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import tidemark.adapters.source.connection.Network;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.connector.Option;
import tidemark.ports.failure.Failure;

/** The way to an H2 server, and what its errors mean. The source and the destination share it. */
record H2Server(Endpoint endpoint) {
  static final Option TLS =
      new Option("tls", Option.Kind.TEXT, null, List.of("off"), "Needed beyond loopback.");

  H2Server {
    if (!endpoint.tls().equals("off")) {
      throw Failure.refused("This connector has no TLS.", "On a trusted network, set tls: off.");
    }
    if (endpoint.path().contains(";")) {
      throw Failure.refused("H2 would read settings after the semicolon.", "Remove it.");
    }
  }

  Connection connect(Map<String, String> settings) throws SQLException {
    String url = "jdbc:h2:tcp://" + Network.address(endpoint, 9092) + "/" + endpoint.path();
    Properties login = new Properties();
    login.put("user", Optional.ofNullable(endpoint.user()).orElse(""));
    login.put("password", Optional.ofNullable(endpoint.password()).orElse(""));
    login.put("IFEXISTS", "TRUE");
    login.put("NETWORK_TIMEOUT", "3600000");
    login.putAll(settings);
    return new org.h2.Driver().connect(url, login);
  }

  Failure classify(SQLException error) {
    Failure.Kind kind =
        switch (String.valueOf(error.getSQLState())) {
          case "42S02", "42S03", "42S04", "42S22", "90079" -> Failure.Kind.MISSING;
          case "28000", "90146", "90149" -> Failure.Kind.UNREACHABLE;
          case "90067", "90098", "90121", "40001", "HYT00" -> Failure.Kind.TRANSIENT;
          case "90096" -> Failure.Kind.DENIED;
          default -> Failure.Kind.OTHER;
        };
    String words = String.valueOf(error.getMessage()).split("; SQL statement", 2)[0];
    String message = Network.sentence(endpoint + " says: " + words);
    return Network.classify(endpoint, error)
        .orElseGet(() -> new Failure(kind, message, "See H2's list of errors.", error));
  }
}
