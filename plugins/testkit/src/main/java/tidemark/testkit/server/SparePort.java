package tidemark.testkit.server;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A loopback port for a program that cannot pick its own, or on which nobody is to listen. One that
 * the system chose could be given to the next socket too, so this lies below the system's range,
 * and below that of {@code dev/servers}.
 */
public final class SparePort {
  private static final int LOWEST = 10_000;
  private static final int HIGHEST = 19_999;

  /** It starts anywhere, since other JVMs run tests at the same time. */
  private static int next = ThreadLocalRandom.current().nextInt(LOWEST, HIGHEST - 1_000);

  private SparePort() {}

  /** Never the same one twice. */
  public static synchronized int take() throws IOException {
    while (true) {
      try (ServerSocket free = new ServerSocket(next++, 1, InetAddress.getLoopbackAddress())) {
        return free.getLocalPort();
      } catch (BindException taken) {
        if (next > HIGHEST) {
          throw taken;
        }
      }
    }
  }
}
