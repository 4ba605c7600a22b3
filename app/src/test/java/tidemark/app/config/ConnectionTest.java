package tidemark.app.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tidemark.app.config.Configuration.Route;
import tidemark.ports.connector.DestinationConnector;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.connector.SourceConnector;

class ConnectionTest extends ConfigurationFixture {
  private Route route(String from, String to) {
    return configurations.fromUrls(from, to, null, false, file -> {}).routes().get(0);
  }

  private Endpoint source(String url) {
    return route(url, "duckdb:w.duckdb").source();
  }

  @Test
  void aReferencedSecretMayHoldAnyCharacter() {
    Random random = new Random(1);
    String[] pieces = {
      "@", "#", "/", "%", "%41", ":", "?", "&", "=", "+", " ", "\n", "\\", "$", "${", "}",
      "${HOME}", "$${A}", "'", "é", "a"
    };
    for (int trial = 0; trial < 2_000; trial++) {
      StringBuilder typed = new StringBuilder();
      random
          .ints(1 + random.nextInt(6), 0, pieces.length)
          .forEach(piece -> typed.append(pieces[piece]));
      String secret = typed.toString();
      environment.put("S", secret);
      assertThat(source("mysql://u:${S}@localhost:3307/shop?token=${S}&tls=off"))
          .isEqualTo(
              new Endpoint(
                  "mysql",
                  "localhost",
                  3307,
                  "shop",
                  "u",
                  secret,
                  Map.of("token", secret, "tls", "off")));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "p@ss, p@ss",
    "p#ss, p#ss",
    "p/ss, p/ss",
    "p@s/s, p@s/s",
    "p:s?s, p:s?s",
    "100%sure, 100%sure",
    "p%ab, p%ab",
    "p%40s+s%C3%A9, p@s+sé"
  })
  void aTypedPasswordWorks(String typed, String meant) {
    Endpoint source = source("mysql://me@corp:" + typed + "@localhost/shop");
    assertThat(source)
        .isEqualTo(new Endpoint("mysql", "localhost", 0, "shop", "me@corp", meant, Map.of()));
    assertThat(secrets.scrub(typed + " " + meant)).isEqualTo("*** ***");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "mysql://u:hunter2@localhost/shop?token=a@b",
        "mysql://u:hunter2@localhost/my@shop",
        "mysql://u:hunter2/shop",
        "mysql:/u:hunter2@localhost/shop",
        "mysql://u:hunter2@localhost:99999/shop",
        "mysql://u:hunter2@/shop",
        "jdbc://localhost/shop?password=hunter2",
        "mysql://localhost/shop?password=a&hunter2",
        "mysql://u:hunter2@localhost/shop?password=x",
        "//u:hunter2@localhost",
        "mysql://u:${P:-hunter2}@localhost/shop"
      })
  void anUnclearUrlIsRefusedWithoutRepeatingIt(String url) {
    assertThat(problems(() -> source(url)))
        .singleElement()
        .asString()
        .startsWith("--from: ")
        .doesNotContain("hunter2");
  }

  @Test
  void aVariableMayHoldTheWholeUrlOrTheAddress() {
    environment.putAll(
        Map.of("URL", "MySQL://u:a%40${b}@[::1]:3307/my%20shop\n", "ADDRESS", "localhost:3308"));
    assertThat(source("${URL}"))
        .isEqualTo(new Endpoint("mysql", "[::1]", 3307, "my shop", "u", "a@${b}", Map.of()));
    assertThat(source("mysql://${ADDRESS}/shop/"))
        .isEqualTo(new Endpoint("mysql", "localhost", 3308, "shop", null, null, Map.of()));
  }

  @Test
  void optionsAndTheLoginMayStandBesideTheUrl() throws IOException {
    Files.writeString(folder.resolve("ca.pem"), "");
    Endpoint source =
        read(SHOP.replace(
                "mysql://localhost/shop",
                "{url: 'mysql://localhost/shop', user: u, password: 0123, tls: OFF, ca_file: ca.pem}"))
            .routes()
            .get(0)
            .source();
    assertThat(source.with(null, 0))
        .isEqualTo(
            new Endpoint(
                "mysql",
                "localhost",
                0,
                "shop",
                "u",
                "0123",
                Map.of("tls", "off", "ca_file", folder.resolve("ca.pem").toString())));
  }

  @Test
  void aDriversNameForTlsPointsToOurs() {
    assertThat(problems(() -> source("mysql://localhost/shop?sslmode=require")))
        .singleElement()
        .asString()
        .contains("'tls'", "'ca_file'");
  }

  @ParameterizedTest
  @CsvSource({
    "duckdb:a b#1%20.db, a b#1%20.db",
    "duckdb://w.db, w.db",
    "duckdb:///data/w.db, /data/w.db",
    "duckdb:w.db?schema=s, w.db"
  })
  void aFilesPathIsTakenAsTyped(String url, String path) {
    assertThat(route("mysql://localhost/shop", url).destination().path())
        .isEqualTo(folder.resolve(path).toString());
  }

  @Test
  void aStarterFileMeansWhatWasTypedAndHoldsNoSecret() throws IOException {
    String from =
        "mysql://me%40corp:hunter2%23@localhost:3307/2nd%20shop?token=sesame&max_connections=2";
    String to = "duckdb:out/w: 1.duckdb?schema=no";
    Route typed = route(from, to);
    StarterFile file =
        new StarterFile(typed, folder)
            .source(from, plugins.connector(SourceConnector.class, "mysql"))
            .destination(to, plugins.connector(DestinationConnector.class, "duckdb"))
            .tables(List.of("a*"), Map.of("a: \"b\"\n\u0085\u2028#", Optional.empty()));

    assertThat(file.text()).doesNotContain("hunter2", "sesame", folder.toString());
    assertThat(file.variables().keySet())
        .containsExactly("_2ND_SHOP_SOURCE_PASSWORD", "_2ND_SHOP_SOURCE_TOKEN");
    environment.putAll(
        Map.of("_2ND_SHOP_SOURCE_PASSWORD", "hunter2#", "_2ND_SHOP_SOURCE_TOKEN", "sesame"));
    Route read = read(file.text()).routes().get(0);
    assertThat(read.name()).isEqualTo("2nd shop");
    assertThat(read.source()).isEqualTo(typed.source());
    assertThat(read.destination()).isEqualTo(typed.destination());
    assertThat(read.settings().tables().keySet()).containsExactly("a*", "a: \"b\"\n\u0085\u2028#");
  }
}
