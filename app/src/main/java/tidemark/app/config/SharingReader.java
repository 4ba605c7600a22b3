package tidemark.app.config;

import static tidemark.app.config.Sharing.API_KEY;
import static tidemark.app.config.Sharing.CERTIFICATE_FILE;
import static tidemark.app.config.Sharing.PRIVATE_KEY_FILE;
import static tidemark.app.config.Sharing.SERVER_NAME;

import com.google.common.net.HostAndPort;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import tidemark.app.config.Node.Entry;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.connector.Option;

/** Reads the top-level {@code store} and {@code engine}. */
record SharingReader(ConnectionReader connections) {
  static final List<String> TLS_CHOICES = List.of("verify", "off");
  static final String STORE_START = "(\\$\\{|postgres(ql)?://)";

  private static final String SCHEME = "temporal";
  private static final String ENGINE_FORM = SCHEME + "://HOST:7233/NAMESPACE";
  private static final String STORE_FORM = "postgresql://USER:PASSWORD@HOST/DATABASE";
  private static final String TLS = Option.TLS.name();
  private static final List<String> FILES =
      List.of(Option.CA_FILE.name(), CERTIFICATE_FILE, PRIVATE_KEY_FILE);
  private static final List<String> ENGINE_KEYS =
      List.of("url", API_KEY, TLS, FILES.get(0), CERTIFICATE_FILE, PRIVATE_KEY_FILE, SERVER_NAME);
  private static final Pattern HOST = Pattern.compile("[\\w.:%-]+");

  Sharing read(Map<String, Entry> top) {
    Optional<Entry> store = Optional.ofNullable(top.get("store"));
    Optional<Entry> engine = Optional.ofNullable(top.get("engine"));
    if (engine.isPresent() && store.isEmpty()) {
      problems()
          .add(
              engine.get().place(),
              "'engine' needs a 'store' that all the machines can reach.",
              "Add store: "
                  + STORE_FORM
                  + ". Offsets and error messages go that way, and not through Temporal.");
    }
    return new Sharing(
        store.flatMap(this::store).orElse(null), engine.flatMap(this::engine).orElse(null));
  }

  /** Refuses a destination that the machines of a fleet cannot all write to. */
  void requireShared(Place place, Endpoint destination) {
    // An end whose plugin is broken has no path either. Opening it says so.
    if (destination.host().isEmpty() && !destination.path().isEmpty()) {
      problems()
          .add(
              place,
              "The destination "
                  + destination
                  + " is a file, which only one process on one machine can open. With 'engine', several workers write at once.",
              "Load into a server, such as PostgreSQL or a cloud warehouse, or move this pipeline to a configuration without 'engine'.");
    }
  }

  private Optional<Endpoint> store(Entry store) {
    Optional<String> typed =
        url(store, keys(store), STORE_FORM).flatMap(connections.values()::typed);
    if (typed.isEmpty()) {
      return Optional.empty();
    }
    int before = problems().count();
    Optional<Endpoint> read =
        Pattern.compile(STORE_START).matcher(typed.get().strip()).lookingAt()
            ? connections
                .read(store, Role.DESTINATION)
                .filter(end -> end.scheme().startsWith("postgres"))
            : Optional.empty();
    if (read.isEmpty() && problems().count() == before) {
      problems()
          .add(
              store.place(),
              "The store must be a PostgreSQL database.",
              "Write store: "
                  + STORE_FORM
                  + ". Without 'store', it is a file in the state folder.");
    }
    return read;
  }

  private Optional<Endpoint> engine(Entry engine) {
    Map<String, Entry> keys = keys(engine);
    return url(engine, keys, ENGINE_FORM)
        .flatMap(url -> connections.values().parsed(url, text -> engine(url.place(), text, keys)));
  }

  private Endpoint engine(Place place, String url, Map<String, Entry> keys) {
    if (!url.strip().startsWith(SCHEME + "://")) {
      throw new BadValue("It is not a Temporal address.", "Write " + ENGINE_FORM + ".");
    }
    UrlParts parts =
        UrlParts.ofServer(References.escape(url.strip().substring(SCHEME.length() + 1)));
    if (!parts.user().isEmpty() || !parts.password().isEmpty()) {
      throw new BadValue(
          "Temporal has no user or password.", "Give '" + API_KEY + "' beside 'url'.");
    }
    for (Map.Entry<String, String> option : parts.query()) {
      Node value = new Node.Scalar(place, UrlParts.decode(option.getValue()), false);
      if (keys.putIfAbsent(option.getKey(), new Entry(place, option.getKey(), value)) != null) {
        throw new BadValue(
            Names.quoted(option.getKey()) + " is given twice.", "Keep one of the two.");
      }
    }
    ConnectionFiles files =
        new ConnectionFiles(connections.base(), connections.values().references());
    Map<String, String> options = options(keys, files);
    HostAndPort address = address(parts.address());
    return new Endpoint(
            SCHEME,
            address.getHost(),
            address.getPortOrDefault(7233),
            parts.path().isEmpty() ? "default" : UrlParts.decode(parts.path()),
            null,
            null,
            options)
        .with(null, files.revision());
  }

  private Map<String, String> options(Map<String, Entry> keys, ConnectionFiles files) {
    ValueReader values = connections.values();
    problems().refuseUnknown(keys, ENGINE_KEYS, "an option of 'engine'");
    Map<String, String> options = new LinkedHashMap<>();
    for (String key : ENGINE_KEYS.subList(1, ENGINE_KEYS.size())) {
      values
          .parsed(
              keys,
              key,
              text ->
                  FILES.contains(key)
                      ? files.watched(text).toString()
                      : key.equals(TLS) ? Scalars.choice(text, TLS_CHOICES) : text.strip())
          .ifPresent(text -> options.put(key, text));
    }
    Optional.ofNullable(options.get(API_KEY)).ifPresent(connections.secrets()::add);
    problems().requireBoth("engine", keys, CERTIFICATE_FILE, PRIVATE_KEY_FILE);
    if (options.containsKey(CERTIFICATE_FILE) || options.containsKey(SERVER_NAME)) {
      options.putIfAbsent(TLS, "verify");
    }
    return options;
  }

  private static HostAndPort address(String text) {
    try {
      HostAndPort address = HostAndPort.fromString(text);
      if (HOST.matcher(address.getHost()).matches()) {
        return address;
      }
    } catch (IllegalArgumentException malformed) {
      // Refused below.
    }
    throw new BadValue("The URL has no valid host and port.", "Write " + ENGINE_FORM + ".");
  }

  /** Either is a URL, or a map of {@code url} and options. */
  private static Map<String, Entry> keys(Entry entry) {
    return new LinkedHashMap<>(
        entry.value() instanceof Node.Mapping map
            ? map.entries()
            : Map.of("url", new Entry(entry.place(), "url", entry.value())));
  }

  private Optional<Entry> url(Entry owner, Map<String, Entry> keys, String form) {
    if (!keys.containsKey("url")) {
      problems()
          .add(owner.place(), "The " + owner.key() + " has no 'url'.", "Add url: " + form + ".");
    }
    return Optional.ofNullable(keys.get("url"));
  }

  private Problems problems() {
    return connections.values().problems();
  }
}
