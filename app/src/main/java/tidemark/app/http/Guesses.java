package tidemark.app.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ticker;
import com.google.common.cache.CacheBuilder;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Limits how fast an address can guess at a short secret. Only different guesses count, so a script
 * with an outdated secret locks nobody out.
 */
final class Guesses {
  static final int MOST = 20;
  static final Duration PERIOD = Duration.ofMinutes(1);

  private static final int MOST_ADDRESSES = 10_000;

  enum Verdict {
    RIGHT,
    WRONG,
    /** It was not looked at, or the answer would tell a right one. */
    TOO_MANY
  }

  private final Map<String, Set<HashCode>> wrong;

  Guesses(Ticker clock) {
    wrong =
        CacheBuilder.newBuilder()
            .ticker(clock)
            .expireAfterWrite(PERIOD)
            .maximumSize(MOST_ADDRESSES)
            .<String, Set<HashCode>>build()
            .asMap();
  }

  synchronized Verdict judge(SocketAddress peer, String offered, Predicate<String> isRight) {
    String network = network(peer);
    Set<HashCode> earlier = wrong.get(network);
    if (earlier != null && earlier.size() >= MOST) {
      return Verdict.TOO_MANY;
    }
    if (isRight.test(offered)) {
      return Verdict.RIGHT;
    }
    if (earlier == null) {
      earlier = new HashSet<>();
      wrong.put(network, earlier);
    }
    earlier.add(Hashing.sha256().hashString(offered, UTF_8));
    return Verdict.WRONG;
  }

  /** One machine has all of an IPv6 network's last 64 bits, or all of loopback, to choose from. */
  private static String network(SocketAddress peer) {
    if (!(peer instanceof InetSocketAddress socket) || socket.getAddress().isLoopbackAddress()) {
      return "";
    }
    byte[] address = socket.getAddress().getAddress();
    return HexFormat.of().formatHex(address, 0, Math.min(address.length, 8));
  }
}
