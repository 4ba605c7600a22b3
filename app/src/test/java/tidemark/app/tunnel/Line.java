package tidemark.app.tunnel;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** The network on the way to a loopback port. It can be cut, or freeze. */
public final class Line implements AutoCloseable {
  /** What is done to a client before its bytes are passed on. */
  public interface Greeter {
    Socket greet(Socket client) throws IOException;
  }

  /** Passes on the bytes of one direction of one connection. */
  public interface Tap {
    void pass(byte[] bytes, int length, Socket to) throws IOException, InterruptedException;
  }

  private final InetAddress loopback = InetAddress.getLoopbackAddress();
  private final ServerSocket listener = new ServerSocket(0, 50, loopback);
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Set<Socket> clients = ConcurrentHashMap.newKeySet();
  private final Supplier<Tap> taps;
  public volatile boolean frozen;

  public Line(int port) throws IOException {
    this(port, client -> client);
  }

  public Line(int port, Greeter greeter) throws IOException {
    this(port, greeter, () -> (bytes, length, to) -> to.getOutputStream().write(bytes, 0, length));
  }

  public Line(int port, Greeter greeter, Supplier<Tap> taps) throws IOException {
    this.taps = taps;
    background(
        () -> {
          while (true) {
            Socket client = listener.accept();
            clients.add(client);
            background(() -> serve(client, port, greeter));
          }
        });
  }

  /**
   * Passes bytes on, but only a few while it is stalled. A line that carried none would be cut as
   * frozen.
   */
  public static void trickle(byte[] bytes, int length, Socket to, BooleanSupplier stalled)
      throws IOException, InterruptedException {
    int sent = 0;
    while (sent < length && stalled.getAsBoolean()) {
      to.getOutputStream().write(bytes[sent++]);
      Thread.sleep(20);
    }
    to.getOutputStream().write(bytes, sent, length - sent);
  }

  public int port() {
    return listener.getLocalPort();
  }

  public int connections() {
    return clients.size();
  }

  public void cut() throws IOException {
    for (Socket client : clients) {
      client.close();
    }
  }

  private Void serve(Socket client, int port, Greeter greeter) throws Exception {
    try (client) {
      Socket greeted = greeter.greet(client);
      Socket server = new Socket(loopback, port);
      background(() -> copy(server, greeted));
      return copy(greeted, server);
    } finally {
      clients.remove(client);
    }
  }

  private Void copy(Socket from, Socket to) throws IOException, InterruptedException {
    try (from;
        to) {
      to.setTcpNoDelay(true);
      Tap tap = taps.get();
      byte[] buffer = new byte[1 << 16];
      for (int length; (length = from.getInputStream().read(buffer)) > 0; ) {
        while (frozen) {
          Thread.sleep(20);
        }
        tap.pass(buffer, length, to);
      }
    }
    return null;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Each task ends by failing on its closed socket.
  private void background(Callable<Void> task) {
    threads.submit(task);
  }

  @Override
  public void close() throws IOException {
    listener.close();
    cut();
    threads.shutdownNow();
  }
}
