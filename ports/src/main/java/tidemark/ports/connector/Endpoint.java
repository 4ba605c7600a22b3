package tidemark.ports.connector;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One end of a pipeline, with references resolved, escapes decoded and options checked.
 *
 * @param host empty where the URL names a file
 * @param port 0 where the URL gives none
 * @param path the database's name, without the slash, or a file's absolute path
 * @param options what the user gave, and the connector's own default for {@code max_connections}
 * @param tunnel the only way to the host, which is named as the bastion knows it
 * @param revision changes with the content of the files that the options name, so that a daemon
 *     opens the endpoint anew. A connector may therefore read them just once
 */
public record Endpoint(
    String scheme,
    String host,
    int port,
    String path,
    @Nullable String user,
    @Nullable String password,
    Map<String, String> options,
    @Nullable Tunnel tunnel,
    int revision) {
  private static final Pattern LOOPBACK =
      Pattern.compile("localhost|127(\\.\\d{1,3}){3}|\\[?::1]?", Pattern.CASE_INSENSITIVE);

  /** One that is reached directly. */
  public Endpoint(
      String scheme,
      String host,
      int port,
      String path,
      @Nullable String user,
      @Nullable String password,
      Map<String, String> options) {
    this(scheme, host, port, path, user, password, options, null, 0);
  }

  public Endpoint with(@Nullable Tunnel tunnel, int revision) {
    return new Endpoint(scheme, host, port, path, user, password, options, tunnel, revision);
  }

  /** What the user gave, else the option's default. */
  public Optional<String> get(Option option) {
    return Optional.ofNullable(options.getOrDefault(option.name(), option.defaultValue()));
  }

  public int maxConnections() {
    return Integer.parseInt(get(Option.MAX_CONNECTIONS).orElseThrow());
  }

  /** Whether {@link Option#FINE_TIMES} lets digits go unrecorded. */
  public boolean acceptsCuts() {
    return get(Option.FINE_TIMES).orElseThrow().equals("cut");
  }

  /** The choice of {@link Option#TLS} that is in force. */
  public String tls() {
    boolean local = LOOPBACK.matcher(host).matches() && get(Option.CA_FILE).isEmpty();
    return get(Option.TLS).orElse(local ? "off" : "verify");
  }

  /** The address alone, safe to print. */
  @Override
  public String toString() {
    if (host.isEmpty()) {
      return scheme + ":" + path;
    }
    // Each bastion has a localhost of its own.
    String on = tunnel != null && LOOPBACK.matcher(host).matches() ? " on " + tunnel.host() : "";
    return scheme + "://" + host + (port == 0 ? "" : ":" + port) + "/" + path + on;
  }
}
