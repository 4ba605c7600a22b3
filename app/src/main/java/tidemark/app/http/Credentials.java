package tidemark.app.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ticker;
import java.io.IOException;
import java.net.SocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;
import tidemark.app.config.Configuration;
import tidemark.app.secret.Secrets;
import tidemark.app.state.OwnFiles;
import tidemark.app.terminal.Screen;

/**
 * The key and secret that let a request in: the configuration's, else a pair in the state folder.
 */
public final class Credentials {
  /** It holds one line, KEY:SECRET, as {@code curl -u} takes it. */
  public static final String FILE = "api-credentials";

  /** A secret of this length is out of the reach of guessing, at any rate of requests. */
  static final int LONG_SECRET = 32;

  private static final String BASIC = "Basic ";

  private final Secrets secrets;
  private final Screen screen;
  private final Guesses guesses = new Guesses(Ticker.systemTicker());
  private volatile @Nullable String login;
  private volatile String whereabouts = "";

  public Credentials(Secrets secrets, Screen screen) {
    this.secrets = secrets;
    this.screen = screen;
  }

  /** If there are none and none can be kept, nobody gets in, and replication goes on. */
  public void follow(Configuration configuration) {
    String given = configuration.api().login();
    if (given != null) {
      if (!given.equals(login) && isShort(given)) {
        screen.warning(
            "api.secret is short, so wrong logins are limited. Behind a proxy, anyone who can reach the port can then lock you out.",
            "Give it "
                + LONG_SECRET
                + " random characters or more, as from 'openssl rand -hex 24', or remove api.key and api.secret.");
      }
      login = given;
      whereabouts = "Its credentials are those of the configuration.";
      return;
    }
    Path file = configuration.stateFolder().resolve(FILE);
    try {
      login = readOrMake(file);
      whereabouts = "Its credentials are in " + file;
    } catch (IOException e) {
      login = null;
      whereabouts = "It has no credentials, and lets nobody in.";
      screen.warning(
          "The API's credentials cannot be kept in " + file + " (" + e + ").",
          "Set state_dir to a writable folder, or give api.key and api.secret.");
    }
  }

  /** A sentence for the log, which never holds them. */
  public String whereabouts() {
    return whereabouts;
  }

  /**
   * A limit would also shut out those who share the guesser's address, so only a short secret has
   * one.
   */
  Guesses.Verdict judge(SocketAddress peer, @Nullable String authorization) {
    String expected = login;
    if (authorization == null || expected == null) {
      return Guesses.Verdict.WRONG;
    }
    if (isShort(expected)) {
      return guesses.judge(peer, authorization, offered -> matches(offered, expected));
    }
    return matches(authorization, expected) ? Guesses.Verdict.RIGHT : Guesses.Verdict.WRONG;
  }

  private static boolean isShort(String login) {
    return login.substring(login.indexOf(':') + 1).length() < LONG_SECRET;
  }

  /** It takes as long for a near miss as for any other. */
  private static boolean matches(String authorization, String expected) {
    if (!authorization.regionMatches(true, 0, BASIC, 0, BASIC.length())) {
      return false;
    }
    try {
      byte[] offered = Base64.getDecoder().decode(authorization.substring(BASIC.length()).strip());
      return MessageDigest.isEqual(offered, expected.getBytes(UTF_8));
    } catch (IllegalArgumentException notBase64) {
      return false;
    }
  }

  private String readOrMake(Path file) throws IOException {
    String kept = Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8).strip() : "";
    // An empty or cut file must not become an empty secret.
    if (!kept.matches("[^:\\s]+:\\S{16,}")) {
      kept = random(8) + ":" + random(24);
      OwnFiles.replace(file, kept + "\n");
    } else if (Files.getPosixFilePermissions(file).stream()
        .anyMatch(allowed -> !allowed.name().startsWith("OWNER"))) {
      OwnFiles.replace(file, kept + "\n");
    }
    secrets.add(kept.substring(kept.indexOf(':') + 1));
    return kept;
  }

  private static String random(int bytes) {
    byte[] drawn = new byte[bytes];
    new SecureRandom().nextBytes(drawn);
    return HexFormat.of().formatHex(drawn);
  }
}
