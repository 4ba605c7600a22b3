package tidemark.adapters.source.connection;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.SocketTimeoutException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.failure.Failure;

/**
 * Cuts a connection that has frozen. Silence alone cannot tell that from a long statement, so it
 * asks the server, over another connection, whether the session is at work. It also limits writes,
 * for which a socket has no time-out.
 */
public final class Watchdog {
  /** How a server is asked about one of its sessions. */
  @FunctionalInterface
  public interface Witness {
    /**
     * A query for another session, or none if this one is a pooler's. It gives no row while this
     * session works, or if another server answers. Otherwise its value stays the same unless bytes
     * arrive.
     */
    Optional<String> question(Connection watched, Statement statement) throws SQLException;
  }

  /** What came of a question. */
  private sealed interface Answer {}

  /** The session has gone, or waits for its client. The mark changes when bytes arrive. */
  private record Idle(String mark) implements Answer {}

  private enum Other implements Answer {
    AT_WORK,
    TIMED_OUT,
    UNKNOWN
  }

  private static final Duration PATIENCE = Duration.ofSeconds(5);
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);

  /** Drivers do not show their socket, but make it on the thread that connects. */
  private static final ThreadLocal<AtomicReference<WatchedSocket>> DIALLING = new ThreadLocal<>();

  private final Endpoint endpoint;
  private final Dialer server;
  private final WatchedSocket socket;
  private final Optional<String> question;
  private final Duration limit;
  private final Duration patience;
  private final Duration glance;

  private Watchdog(
      Endpoint endpoint, Dialer server, WatchedSocket socket, Optional<String> question) {
    this.endpoint = endpoint;
    this.server = server;
    this.socket = socket;
    this.question = question;
    limit = Network.readTimeout(endpoint);
    patience = Collections.min(List.of(PATIENCE, limit.dividedBy(10)));
    glance = patience.dividedBy(5);
  }

  /** The server's connections, each with a watchdog. Its driver must use {@link WatchedSockets}. */
  public static Dialer over(Endpoint endpoint, Dialer server, Witness witness) {
    return () -> {
      AtomicReference<WatchedSocket> socket = new AtomicReference<>();
      DIALLING.set(socket);
      Connection connection;
      try {
        connection = server.getConnection();
      } catch (SQLException e) {
        throw Network.ofLogin(endpoint, e);
      } finally {
        DIALLING.remove();
      }
      Optional<String> question = question(witness, connection);
      Watchdog watchdog = new Watchdog(endpoint, server, requireNonNull(socket.get()), question);
      Thread thread = new Thread(watchdog::watch, "watchdog");
      thread.setDaemon(true);
      thread.start();
      return Network.loggedIn(endpoint, connection);
    };
  }

  static WatchedSocket enrol(WatchedSocket socket) {
    AtomicReference<WatchedSocket> wanted = DIALLING.get();
    if (wanted != null) {
      wanted.set(socket);
    }
    return socket;
  }

  /** A server that only speaks another's protocol may refuse, and is then never asked. */
  private static Optional<String> question(Witness witness, Connection connection)
      throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return witness.question(connection, statement);
    } catch (SQLException e) {
      if (connection.isClosed()) {
        throw e;
      }
      return Optional.empty();
    }
  }

  private void watch() {
    try {
      while (socket.staysOpenFor(glance)) {
        long wait = socket.currentWait();
        Failure failure = wait == 0 ? null : sitOut(wait);
        if (failure != null) {
          socket.cut(failure);
        }
      }
    } catch (InterruptedException | IOException over) {
      // Nothing is left to watch.
    }
  }

  /** One answer is not enough: the session may just have finished, with its bytes on their way. */
  private @Nullable Failure sitOut(long wait) throws InterruptedException {
    long began = System.nanoTime();
    Duration pause = patience;
    Duration nextQuestion = pause;
    Answer earlier = Other.UNKNOWN;
    boolean seenAtWork = false;
    while (socket.staysOpenFor(glance) && socket.currentWait() == wait) {
      Duration waited = since(began);
      if (waited.compareTo(limit) > 0) {
        return Network.tooSlow(endpoint, null);
      }
      if (waited.compareTo(nextQuestion) >= 0) {
        Answer answer = question.map(this::ask).orElse(Other.UNKNOWN);
        seenAtWork |= answer == Other.AT_WORK;
        boolean suspect = answer instanceof Idle || answer == Other.TIMED_OUT;
        // A long statement may itself be what keeps the server from taking logins.
        boolean excused = seenAtWork && answer == Other.TIMED_OUT;
        if (suspect && answer.equals(earlier) && !excused && socket.currentWait() == wait) {
          return frozen(answer);
        }
        earlier = answer;
        pause = suspect ? patience : Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
        nextQuestion = since(began).plus(pause);
      }
    }
    return null;
  }

  /** A refusal says nothing, since a server that is full or closing still serves its sessions. */
  private Answer ask(String sql) {
    try (Connection other = server.getConnection();
        Statement statement = other.createStatement();
        ResultSet row = statement.executeQuery(Session.TAG + sql)) {
      if (!row.next()) {
        return Other.AT_WORK;
      }
      String mark = row.getString(1);
      return mark == null ? Other.UNKNOWN : new Idle(mark);
    } catch (SQLException e) {
      return Network.has(e, SocketTimeoutException.class) ? Other.TIMED_OUT : Other.UNKNOWN;
    }
  }

  private Failure frozen(Answer answer) {
    return new Failure(
        Failure.Kind.TRANSIENT,
        "A connection to "
            + endpoint
            + " froze: "
            + (answer == Other.TIMED_OUT
                ? "new ones get no answer either."
                : "nothing arrives, though the server is not at work on it."),
        "The next attempt opens a new one. If it keeps happening, check the server, and the firewalls and proxies on the way.");
  }

  private static Duration since(long nanos) {
    return Duration.ofNanos(System.nanoTime() - nanos);
  }
}
