package tidemark.app.config;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tidemark.app.config.Node.Entry;
import tidemark.app.plugin.Plugin;
import tidemark.app.plugin.Plugins;
import tidemark.app.secret.Secrets;
import tidemark.ports.connector.Connector;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.connector.JdbcUrl;
import tidemark.ports.connector.Tunnel;
import tidemark.ports.failure.Failure;

/** Reads one end of a pipeline: a URL, or a map of {@code url} and options. */
record ConnectionReader(Plugins plugins, Path base, Secrets secrets, ValueReader values) {
  private static final Pattern SCHEME = Pattern.compile("([A-Za-z][A-Za-z0-9+]{0,30}):");
  private static final Pattern ADDRESS =
      Pattern.compile("(\\[[\\w:.%]+]|[\\w.-]+)(?::(\\d{1,5}))?");

  /** Several times a URL with a private key in it. */
  private static final int LONGEST_URL = 16_384;

  Optional<Endpoint> read(Entry end, Role role) {
    Map<String, Entry> options = new LinkedHashMap<>();
    if (end.value() instanceof Node.Mapping map) {
      options.putAll(map.entries());
    } else {
      options.put("url", end);
    }
    Entry url = options.remove("url");
    if (url == null) {
      values
          .problems()
          .add(
              end.place(),
              "The " + role + " has no 'url'.",
              "Add one, as in url: " + UrlParts.SERVER_FORM + ".");
      return Optional.empty();
    }
    return values
        .typed(url)
        .flatMap(typed -> withScheme(url.place(), typed.strip()))
        .flatMap(
            text ->
                values
                    .problems()
                    .attempt(url.place(), () -> endpoint(url.place(), text, role, options)));
  }

  /** A reference at the very start holds the scheme too, so its value is read as URL text. */
  private Optional<String> withScheme(Place place, String url) {
    String leading = References.leading(url);
    return values
        .references()
        .resolve(place, leading)
        .map(start -> References.escape(start.strip()) + url.substring(leading.length()));
  }

  private Endpoint endpoint(Place place, String url, Role role, Map<String, Entry> options) {
    secrets.addFrom(limited(url));
    Matcher start = SCHEME.matcher(url);
    if (!start.lookingAt()) {
      throw new BadValue(
          "The " + role + " is not a URL.",
          "Write "
              + UrlParts.SERVER_FORM
              + ", or SCHEME:PATH for a file, as in "
              + (role == Role.SOURCE ? "sqlite:shop.db. " : "duckdb:shop.duckdb. ")
              + "'tidemark plugins' lists the schemes.");
    }
    String scheme = start.group(1).toLowerCase(Locale.ROOT);
    String rest = url.substring(start.end());
    boolean jdbc = scheme.equals(JdbcUrl.SCHEME);
    if (jdbc) {
      new JdbcUrl(url)
          .secrets().stream().filter(text -> !text.startsWith("${")).forEach(secrets::add);
      // A connector that was made for the database knows it better than any driver's metadata.
      // A second jdbc: names no database, and would recurse as often as it is repeated.
      if (plugins.schemes().contains(new JdbcUrl(url).subprotocol())
          && !rest.regionMatches(true, 0, JdbcUrl.SCHEME, 0, JdbcUrl.SCHEME.length())
          && !options.containsKey("driver")) {
        return endpoint(place, rest, role, options);
      }
    }
    Connector connector;
    try {
      connector = connector(scheme, role);
    } catch (Failure brokenPlugin) {
      // No fault of the configuration. Opening this pipeline will say so, and the others run.
      return UnreadEnd.of(scheme);
    } catch (BadValue bad) {
      // So that an unset variable is reported in the same pass.
      values.references().resolve(place, url);
      throw bad;
    }
    if (jdbc) {
      return jdbcEndpoint(place, JdbcLogin.of(JdbcUrl.SCHEME + ":" + rest), connector, options);
    }
    boolean server = ConnectorOptions.isServer(connector);
    UrlParts parts = server ? UrlParts.ofServer(rest) : UrlParts.ofFile(rest);
    addFromUrl(place, options, ConnectorOptions.USER.name(), parts.user());
    addFromUrl(place, options, ConnectorOptions.PASSWORD.name(), parts.password());
    parts.query().forEach(option -> addFromUrl(place, options, option.getKey(), option.getValue()));
    Beside beside = beside(scheme, connector, options);
    Map<String, String> given = beside.options();
    if (!server) {
      String file = values.references().resolve(place, parts.path()).orElse("");
      return beside.on(
          new Endpoint(scheme, "", 0, TextFile.resolve(base, file).toString(), null, null, given));
    }
    String user = given.remove(ConnectorOptions.USER.name());
    String password = given.remove(ConnectorOptions.PASSWORD.name());
    Optional<String> path = decoded(place, parts.path());
    if (connector.needsDatabase() && path.filter(String::isEmpty).isPresent()) {
      throw new BadValue("The URL names no database.", "Write " + UrlParts.SERVER_FORM + ".");
    }
    String database = path.orElse("");
    // Where a reference failed, the problems already say so and the endpoint is never used.
    Matcher address = ADDRESS.matcher(decoded(place, parts.address()).orElse("unknown"));
    if (!address.matches()
        || (address.group(2) != null && Integer.parseInt(address.group(2)) > 65_535)) {
      throw new BadValue(
          "The URL has no valid host and port.",
          "Write " + UrlParts.SERVER_FORM + ". The port may be left out.");
    }
    int port = address.group(2) == null ? 0 : Integer.parseInt(address.group(2));
    return beside.on(new Endpoint(scheme, address.group(1), port, database, user, password, given));
  }

  private Endpoint jdbcEndpoint(
      Place place, JdbcLogin login, Connector connector, Map<String, Entry> options) {
    addFromUrl(place, options, ConnectorOptions.USER.name(), login.user());
    addFromUrl(place, options, ConnectorOptions.PASSWORD.name(), login.password());
    Beside beside = beside(JdbcUrl.SCHEME, connector, options);
    Map<String, String> given = beside.options();
    JdbcUrl url =
        new JdbcUrl(
            limited(values.references().resolve(place, login.url()).orElse("jdbc:unknown:")));
    url.secrets().forEach(secrets::add);
    if (url.subprotocol().isEmpty()) {
      throw new BadValue(
          "The URL names no driver after jdbc:.",
          "Write it as the driver's manual does, as in jdbc:db2://HOST:50000/DATABASE.");
    }
    String user = given.remove(ConnectorOptions.USER.name());
    return beside.on(url.endpoint(user, given.remove(ConnectorOptions.PASSWORD.name()), given));
  }

  private static String limited(String url) {
    if (url.length() > LONGEST_URL) {
      throw new BadValue(
          "The URL is longer than " + LONGEST_URL + " characters.",
          "Give long values as options beside it.");
    }
    return url;
  }

  /** All that a connection says besides its address. */
  private record Beside(Map<String, String> options, @Nullable Tunnel tunnel, int revision) {
    Endpoint on(Endpoint endpoint) {
      return endpoint.with(tunnel, revision);
    }
  }

  private Beside beside(String scheme, Connector connector, Map<String, Entry> options) {
    ConnectionFiles files = new ConnectionFiles(base, values.references());
    Optional<? extends Tunnel> tunnel =
        Optional.ofNullable(options.remove(SshReader.KEY))
            .flatMap(ssh -> new SshReader(files, secrets, values).read(ssh, connector));
    Map<String, String> given =
        new ConnectorOptions(connector, files, secrets, values).read(options);
    // A plugin that was replaced by a sound copy must be opened anew too.
    int revision = files.revision() + plugins.replacements(scheme);
    return new Beside(given, tunnel.orElse(null), revision);
  }

  private Connector connector(String scheme, Role role) {
    Plugin plugin =
        plugins
            .forScheme(scheme)
            .orElseThrow(
                () ->
                    new BadValue(
                        "No connector has the scheme '" + scheme + "'.",
                        Names.suggest(scheme, plugins.schemes())));
    return plugin
        .connector(role.connector(), scheme)
        .orElseThrow(
            () ->
                new BadValue(
                    "'" + scheme + "' can be a " + role.other() + ", but not a " + role + ".",
                    "Check that the two ends are not swapped. 'tidemark plugins' lists what each can be."));
  }

  private Optional<String> decoded(Place place, String part) {
    return values.references().resolve(place, part, UrlParts::decode);
  }

  private void addFromUrl(Place place, Map<String, Entry> options, String name, String part) {
    String value = decoded(place, part).orElse("");
    // It is escaped because the options' reader resolves references, and once is enough.
    Entry entry = new Entry(place, name, new Node.Scalar(place, References.escape(value), false));
    if (!value.isEmpty() && options.putIfAbsent(name, entry) != null) {
      values
          .problems()
          .add(
              place,
              Names.quoted(name) + " is given twice for this connection.",
              "Keep one of the two.");
    }
  }
}
