package tidemark.ports.connector;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One setting of a connector. This declaration drives validation, masking and help.
 *
 * @param choices the values allowed, or empty for any of its kind
 */
public record Option(
    String name,
    Kind kind,
    @Nullable String defaultValue,
    List<String> choices,
    String description) {
  /** One with no default, that takes any value of its kind. */
  public Option(String name, Kind kind, String description) {
    this(name, kind, null, List.of(), description);
  }

  /** How a value is checked and shown. */
  public enum Kind {
    TEXT,
    /** Never printed. */
    SECRET,
    /** A whole number from 1. */
    COUNT,
    /** A file that exists. It reaches the connector as an absolute path. */
    FILE
  }

  public static final Option MAX_CONNECTIONS =
      new Option(
          "max_connections", Kind.COUNT, "4", List.of(), "The most connections open at once.");

  public static final Option CA_FILE =
      new Option(
          "ca_file",
          Kind.FILE,
          null,
          List.of(),
          "A PEM file with the certificate authorities to trust.");

  public static final Option FINE_TIMES =
      new Option(
          "fine_times",
          Kind.TEXT,
          "record",
          List.of("record", "cut"),
          "A time with digits below the microsecond loads without them. record saves its original in _tm_rejects; cut does not.");

  public static final Option PROXY =
      new Option(
          "proxy",
          Kind.SECRET,
          null,
          List.of(),
          "An HTTP proxy, as http://USER:PASSWORD@HOST:PORT. The default is HTTPS_PROXY, with NO_PROXY.");

  public static final Option TLS =
      new Option(
          "tls",
          Kind.TEXT,
          null,
          List.of("verify", "verify_ca", "unverified", "off"),
          "verify checks the certificate and the host name; verify_ca only the certificate. The default is off on loopback without ca_file, else verify.");
}
