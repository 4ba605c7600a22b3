package tidemark.app.config;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import tidemark.app.config.Node.Entry;

/**
 * Reads the top-level {@code api}.
 *
 * @param reading hears of the PEM files, so that a daemon takes up a renewed certificate
 */
record ApiReader(ConnectionReader connections, Consumer<Path> reading) {
  static final List<String> KEYS =
      List.of("key", "secret", "certificate_file", "private_key_file", "allow_plain_http");

  ApiSettings read(Entry api) {
    ValueReader values = connections.values();
    Map<String, Entry> keys = values.problems().entries(api, "key: ${API_KEY}");
    values.problems().refuseUnknown(keys, KEYS, "an option of 'api'");
    values.problems().requireBoth("api", keys, "key", "secret");
    values.problems().requireBoth("api", keys, "certificate_file", "private_key_file");
    Optional<String> key = values.parsed(keys, "key", ApiReader::user);
    Optional<String> secret = values.parsed(keys, "secret", text -> text);
    secret.ifPresent(connections.secrets()::add);
    Optional<Path> certificate = values.parsed(keys, "certificate_file", this::file);
    Optional<Path> privateKey = values.parsed(keys, "private_key_file", this::file);
    return new ApiSettings(
        key.flatMap(user -> secret.map(password -> user + ":" + password)).orElse(null),
        certificate
            .flatMap(one -> privateKey.map(other -> new ApiSettings.Tls(one, other)))
            .orElse(null),
        values.parsed(keys, "allow_plain_http", Scalars::flag).orElse(false));
  }

  private static String user(String key) {
    if (key.contains(":")) {
      throw new BadValue(
          "HTTP Basic credentials cannot have a colon in the key.", "Choose another.");
    }
    return key;
  }

  private Path file(String typed) {
    Path file = TextFile.resolve(connections.base(), typed);
    reading.accept(file);
    return file;
  }
}
