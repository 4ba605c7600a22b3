package tidemark.app.config;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tidemark.app.config.Node.Entry;
import tidemark.app.secret.Secrets;
import tidemark.app.tunnel.Bastion;
import tidemark.ports.connector.Connector;

/** Reads a connection's {@code ssh}. */
record SshReader(ConnectionFiles files, Secrets secrets, ValueReader values) {
  static final String KEY = "ssh";

  static final List<String> KEYS =
      List.of(
          "host",
          "port",
          "user",
          "key_file",
          "passphrase",
          "password",
          "host_key",
          "known_hosts",
          "timeout");
  private static final Duration USUAL_TIMEOUT = Duration.ofSeconds(30);

  /** A name or an IPv4 address, or else an IPv6 address. */
  private static final Pattern HOST =
      Pattern.compile("([\\w.-]+)|\\[?((?:[\\p{XDigit}.]{0,15}:){2,7}[\\w.%]*)]?");

  /** It is found within a line of ssh-keygen -l, of ssh-keyscan or of a .pub file. */
  private static final Pattern HOST_KEY =
      Pattern.compile(
          "(?:^|\\s)(SHA256:[A-Za-z0-9+/]{43}(?==?(?:\\s|$))|(?:ssh-ed25519|ssh-rsa|ecdsa-sha2-nistp\\d{3}) AAAA[A-Za-z0-9+/]{60,}+={0,2})");

  /** Nothing, if there are problems. */
  Optional<Bastion> read(Entry ssh, Connector connector) {
    Problems problems = values.problems();
    if (!connector.tunnels()) {
      problems.add(
          ssh.place(), "'ssh' cannot be used here: " + reason(connector), remedy(connector));
      return Optional.empty();
    }
    if (!(ssh.value() instanceof Node.Mapping mapping)) {
      problems.add(
          ssh.place(),
          "'ssh' must hold options, each as name: value.",
          "Write it beside 'url' in the configuration file, as in ssh: {host: BASTION, user: USER, key_file: PATH, host_key: FINGERPRINT}.");
      return Optional.empty();
    }
    int before = problems.count();
    Map<String, Entry> keys = mapping.entries();
    problems.refuseUnknown(keys, KEYS, "an option of ssh");
    require(ssh, keys.containsKey("host"), "'host'", "Add the bastion's name or address.");
    require(ssh, keys.containsKey("user"), "'user'", "Add the user to log in to the bastion as.");
    require(
        ssh,
        keys.containsKey("key_file")
            || (keys.containsKey("password") && !keys.containsKey("passphrase")),
        "'key_file'",
        "Add the path of a private key, or give 'password' and no 'passphrase'.");
    Bastion bastion =
        new Bastion(
            values.parsed(keys, "host", SshReader::host).orElse(""),
            values
                .parsed(keys, "port", text -> (int) Scalars.count(text, 65_535))
                .orElse(Bastion.DEFAULT_PORT),
            values.parsed(keys, "user", String::strip).orElse(""),
            values.parsed(keys, "key_file", files::watched).orElse(null),
            values.parsed(keys, "passphrase", this::secret).orElse(null),
            values.parsed(keys, "password", this::secret).orElse(null),
            keys.containsKey("host_key") ? hostKeys(keys.get("host_key")) : List.of(),
            // It changes for other hosts' sake, which is no reason to restart a pipeline.
            values.parsed(keys, "known_hosts", files::existing).orElse(null),
            values.parsed(keys, "timeout", SshReader::timeout).orElse(USUAL_TIMEOUT));
    return problems.count() == before ? Optional.of(bastion) : Optional.empty();
  }

  private static String reason(Connector connector) {
    if (connector.schemes().contains("jdbc")) {
      return "a jdbc: URL leaves it to the driver which hosts to dial.";
    }
    return ConnectorOptions.isServer(connector)
        ? "the connector for "
            + connector.name()
            + " does not dial one host and port that a tunnel could carry."
        : connector.name() + " is not reached at a host and port.";
  }

  private static String remedy(Connector connector) {
    if (connector.schemes().contains("jdbc")) {
      return "Remove it. Run 'ssh -L' as a service of its own, and point the URL at that.";
    }
    return connector.options().stream().anyMatch(option -> option.name().equals("proxy"))
        ? "Remove it. Its HTTPS requests can go through 'proxy'."
        : "Remove it.";
  }

  private void require(Entry ssh, boolean given, String name, String remedy) {
    if (!given) {
      values.problems().add(ssh.place(), "'ssh' has no " + name + ".", remedy);
    }
  }

  private String secret(String text) {
    secrets.add(text);
    return text;
  }

  private List<String> hostKeys(Entry entry) {
    List<String> keys = new ArrayList<>();
    for (Node item : entry.value().items()) {
      values
          .parsed(new Entry(item.place(), entry.key(), item), SshReader::hostKeys)
          .ifPresent(keys::addAll);
    }
    return List.copyOf(keys);
  }

  private static List<String> hostKeys(String text) {
    // A comment, or a marker such as @revoked, would be lost on the way, and its key trusted.
    List<String> lines =
        text.lines().map(String::strip).filter(line -> !line.matches("(#.*)?")).toList();
    List<String> keys = new ArrayList<>();
    for (String line : lines) {
      Matcher found = HOST_KEY.matcher(line);
      if (!line.startsWith("@") && found.find()) {
        keys.add(found.group(1));
      }
    }
    if (keys.isEmpty() || keys.size() < lines.size()) {
      throw new BadValue(
          "This is neither a SHA256 fingerprint nor a public key.",
          "Write SHA256:... as 'ssh-keygen -lf' prints it, or the key as in 'ssh-ed25519 AAAA...'.");
    }
    return keys;
  }

  private static String host(String text) {
    Matcher host = HOST.matcher(text.strip());
    if (!host.matches()) {
      throw new BadValue(
          "This is not a host's name or address.",
          "Give the user and the port as 'user' and 'port'.");
    }
    return host.group(host.group(1) == null ? 2 : 1);
  }

  private static Duration timeout(String text) {
    Duration timeout = Scalars.duration(text);
    if (timeout.toSeconds() < 1 || timeout.compareTo(Duration.ofHours(1)) > 0) {
      throw new BadValue(Names.quoted(text) + " is not from 1s to 1h.", "The default is 30s.");
    }
    return timeout;
  }
}
