package tidemark.ports.connector;

import java.util.List;

/** A stateless factory for one kind of source or destination. */
public sealed interface Connector permits SourceConnector, DestinationConnector {
  /** The vendor's name for it, such as "PostgreSQL". */
  String name();

  /** The URL schemes that it answers to, the usual one first. */
  List<String> schemes();

  /** Every option that it takes, in the URL's query or beside {@code url}. */
  List<Option> options();

  /**
   * Whether it makes every connection to its database through {@link Endpoint#tunnel}, where there
   * is one. Otherwise a configuration that gives it {@code ssh} is refused.
   */
  default boolean tunnels() {
    return false;
  }

  /** Whether a server's URL is refused unless it names a database after the host. */
  default boolean needsDatabase() {
    return false;
  }
}
