package tidemark.plugins.postgresql;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.failure.Failure;

class WrongPortTest {
  @ParameterizedTest
  @ValueSource(strings = {"off", "unverified"})
  void anotherKindOfServerIsNamedAsSuch(String tls) throws IOException {
    try (ServerSocket other = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      new Thread(() -> answer(other)).start();
      Endpoint endpoint =
          new Endpoint(
              "postgresql",
              "127.0.0.1",
              other.getLocalPort(),
              "shop",
              "u",
              "p",
              Map.of("tls", tls));
      Failure failure =
          PostgresErrors.classify(
              endpoint,
              catchThrowableOfType(
                  SQLException.class, PostgresConnections.dataSource(endpoint)::getConnection));
      assertThat(failure.kind()).isEqualTo(Failure.Kind.UNREACHABLE);
      assertThat(failure).hasMessageContaining("what answers is not PostgreSQL");
    }
  }

  private static void answer(ServerSocket server) {
    try (Socket client = server.accept()) {
      client.getOutputStream().write("HTTP/1.1 400 Bad Request\r\n\r\n".getBytes(US_ASCII));
      client.getInputStream().transferTo(OutputStream.nullOutputStream());
    } catch (IOException hungUp) {
      // The client has heard enough.
    }
  }
}
