package tidemark.adapters.source.connection;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import tidemark.ports.connector.Endpoint;

class WatchdogTest {
  @Test
  void loginsThatTimeOutDoNotCutAStatementThatWasSeenAtWork() {
    assertThatThrownBy(() -> readInSilence(2, 2)).hasMessageContaining("did not answer in time");
  }

  @Test
  void aServerThatNeverAnswersHasFrozen() {
    assertThatThrownBy(() -> readInSilence(1, 5)).hasMessageContaining("new ones get no answer");
  }

  @Test
  void aFirstLoginThatTimesOutAsksAboutThePort() {
    assertThatThrownBy(() -> readInSilence(0, 5))
        .cause()
        .hasMessageContainingAll("Cannot connect to", "Is that its port?");
  }

  /** So many logins succeed, the watched one first, and find the session at work. */
  private static void readInSilence(int logins, int limitSeconds) throws IOException, SQLException {
    Endpoint endpoint =
        new Endpoint(
            "db",
            "localhost",
            0,
            "shop",
            null,
            null,
            Map.of(Network.READ_TIMEOUT.name(), "" + limitSeconds));
    AtomicInteger left = new AtomicInteger(logins);
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        WatchedSocket socket = new WatchedSocket()) {
      socket.connect(silent.getLocalSocketAddress());
      Dialer server =
          () -> {
            if (left.getAndDecrement() <= 0) {
              throw new SQLException(new SocketTimeoutException());
            }
            Watchdog.enrol(socket);
            return (Connection) withoutRows(Connection.class);
          };
      try (var unused =
          Watchdog.over(endpoint, server, (watched, statement) -> Optional.of("SELECT 1"))
              .getConnection()) {
        socket.getInputStream().read();
      }
    }
  }

  private static Object withoutRows(Class<?> type) {
    return Proxy.newProxyInstance(
        type.getClassLoader(),
        new Class<?>[] {type},
        (proxy, method, arguments) ->
            method.getReturnType().isInterface() ? withoutRows(method.getReturnType()) : false);
  }
}
