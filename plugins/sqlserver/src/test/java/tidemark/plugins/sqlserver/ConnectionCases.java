package tidemark.plugins.sqlserver;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static tidemark.testkit.sqlserver.SqlServerStandIn.PASSWORD;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.failure.Failure;
import tidemark.ports.failure.Finding;
import tidemark.ports.source.Snapshot;
import tidemark.ports.source.Source;
import tidemark.testkit.source.Certificates;
import tidemark.testkit.sqlserver.SqlServerStandIn;
import tidemark.testkit.standin.Refusal;
import tidemark.testkit.standin.tds.ServerKeys;

/** Logins, TLS and faults. */
abstract class ConnectionCases extends OnStandIn {
  @Test
  void aWrongPassword() {
    try (Source wrong = open("127.0.0.1", server.port(), "not-the-secret", Map.of())) {
      assertThat(assertThrows(Failure.class, wrong::tables))
          .hasMessageContaining("login of user reader")
          .hasMessageNotContaining("not-the-secret");
    }
  }

  @Test
  void tlsIsVerifiedUnlessToldOtherwise(@TempDir Path folder) throws Exception {
    Certificates files = Certificates.writeTo(folder);
    Map<String, String> trusted = Map.of("ca_file", files.authority().toString());
    try (SqlServerStandIn secure = new SqlServerStandIn(ServerKeys.of(files))) {
      assertThat(errors("localhost", secure, trusted)).isEmpty();
      assertThat(errors("127.0.0.1", secure, trusted)).contains("for another host");
      assertThat(errors("localhost", secure, Map.of("tls", "verify"))).contains("Set ca_file");
      assertThat(errors("127.0.0.1", secure, Map.of("tls", "unverified"))).isEmpty();
    }
    assertThat(errors("localhost", server, trusted)).contains("does not offer TLS");
  }

  @ParameterizedTest
  @CsvSource({"cut, TRANSIENT", "1205, TRANSIENT", "3961, TRANSIENT", "229, DENIED", "8134, OTHER"})
  void aFaultIsClassifiedAndTheSourceCarriesOn(String code, Failure.Kind kind) {
    server.before(
        sql -> {
          if (sql.contains("SYSDATETIMEOFFSET")) {
            throw new Refusal(code, "It went wrong");
          }
        });
    try (Snapshot snapshot = reader.snapshot()) {
      assertThat(assertThrows(Failure.class, snapshot::now).kind()).isEqualTo(kind);
    }
    assertThat(reader.tables()).containsExactly("t");
  }

  @Test
  void aUrlNeedsAUser() {
    Endpoint bare =
        new Endpoint("sqlserver", "127.0.0.1", server.port(), "shop", null, "p", Map.of());
    assertThatThrownBy(() -> new SqlServerConnector().open(bare))
        .hasMessageContaining("names no user");
  }

  private static String errors(String host, SqlServerStandIn at, Map<String, String> options) {
    try (Source source = open(host, at.port(), PASSWORD, options)) {
      return source.check().stream()
          .filter(finding -> finding.severity() == Finding.Severity.ERROR)
          .map(Finding::toString)
          .collect(joining());
    }
  }
}
