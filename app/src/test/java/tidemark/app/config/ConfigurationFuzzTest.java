package tidemark.app.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import tidemark.app.secret.Secrets;
import tidemark.ports.connector.Endpoint;
import tidemark.testkit.fuzz.Fuzz;

class ConfigurationFuzzTest extends ConfigurationFixture {
  private static final String WHOLE =
      """
      hash_key: ${KEY}
      api: {key: k, secret: "${KEY}"}
      pipelines:
        shop:
          source: mysql://reader:${KEY}@localhost:3306/shop?max_connections=2
          destination: {url: "duckdb:w.duckdb", schema: s}
          cron: ["*/30 8-18 * * MON-FRI", "0 3 1 1 *"]
          timezone: Europe/Berlin
          quiet_hours: Mon-Fri 08:00-18:00
          defaults: &usual {lookback: 1h30m, reconcile_every: {keys: 1h, values: never}}
          sums: {revenue: {by: [month], source: SELECT 1, destination: SELECT 1}}
          tables:
            "tmp_*": {enabled: false}
            orders: {<<: *usual, mode: full_load, max_rows: 1_000, key: [id], hash: email}
            items: {types: {price: "decimal(12,2)"}, cursor_timezone: "+05:30", start: 2026-01-31}
      """;

  @Test
  void aDamagedFileIsReadOrEachProblemNamesItsLine() throws IOException {
    environment.put("KEY", "key");
    assertThat(read(WHOLE).routes()).hasSize(1);
    Fuzz.run(
        1500,
        fuzz -> {
          String yaml =
              fuzz.damage(
                  WHOLE,
                  "*usual",
                  "&a ",
                  "<<: ",
                  "!!binary ",
                  "? ",
                  "- ",
                  "|\n",
                  "---\n",
                  "~",
                  "${",
                  "${file:",
                  "[]",
                  "{}",
                  ": ",
                  "L",
                  "#",
                  "/0",
                  "1e9");
          try {
            Files.write(folder.resolve("t.yaml"), yaml.getBytes(UTF_8));
            assertThat(configurations.fromFile("t.yaml", List.of()).routes()).isNotEmpty();
          } catch (InvalidInput invalid) {
            assertThat(invalid.problems())
                .allSatisfy(
                    problem -> assertThat(problem.message()).containsPattern("^t.yaml:\\d"));
          }
        });
  }

  @Test
  void anyLoginSurvivesAUrlEncodedOrAsAReference() {
    Fuzz.run(
        500,
        fuzz -> {
          String user = "u" + fuzz.text(6);
          String password = "p" + fuzz.text(12);
          String database = "d" + fuzz.text(6);
          String token = "t" + fuzz.text(12);
          String url =
              "mysql://%s:%s@localhost:3306/%s?token=%s"
                  .formatted(
                      part(fuzz, "U", user),
                      part(fuzz, "P", password),
                      part(fuzz, "D", database),
                      part(fuzz, "T", token));

          assertThat(source(fuzz.shown(url), new Secrets()))
              .isEqualTo(
                  new Endpoint(
                      "mysql",
                      "localhost",
                      3306,
                      database,
                      user,
                      password,
                      Map.of("token", token)));
        });
  }

  @Test
  void aPasswordTypedAsItIsArrivesOrIsRefusedAndNeverShows() {
    Fuzz.run(
        1000,
        fuzz -> {
          String password = "Head" + fuzz.text(8).replace("${", "") + "Tail";
          Secrets learnt = new Secrets();
          try {
            Endpoint end = source(fuzz.shown("mysql://me:" + password + "@localhost/shop"), learnt);
            assertThat(end).hasToString("mysql://localhost/shop");
            assertThat(end.password()).isIn(password, UrlParts.decode(password));
            assertThat(learnt.scrub(end.password())).isEqualTo("***");
          } catch (InvalidInput invalid) {
            assertThat(invalid.problems().toString()).doesNotContain("Head", "Tail");
          }
        });
  }

  @Test
  void aDamagedUrlIsReadOrRefusedByItsFlag() {
    Fuzz.run(
        2000,
        fuzz -> {
          String url =
              fuzz.damage(
                  fuzz.any("mysql://me:pw@[::1]:3306/shop?tls=off&token=t", "jdbc:mysql://h/d"),
                  "jdbc:",
                  "//",
                  "${P}",
                  "$${P}",
                  "${file:x}",
                  "%",
                  "%00",
                  "?ca_file=",
                  "&tls=");
          try {
            assertThat(source(url, new Secrets()).port()).isBetween(0, 65_535);
          } catch (InvalidInput invalid) {
            assertThat(invalid.problems())
                .allMatch(problem -> problem.message().startsWith("--from"));
          }
        });
  }

  @Test
  void escapedTextResolvesToItself() {
    References references = new References(Map.of(), folder, secrets, new Problems(), file -> {});
    Fuzz.run(
        3000,
        fuzz -> {
          String text = fuzz.damage("${A}$${file:b}", "$", "${", "}", "${A}");

          assertThat(references.resolve(new Place("t", 1), References.escape(text))).contains(text);
          assertThat(References.blank(text)).hasSameSizeAs(text);
        });
  }

  @Test
  void aDurationIsTheSumOfItsParts() {
    Fuzz.run(
        500,
        fuzz -> {
          int days = fuzz.below(9999);
          int minutes = fuzz.below(999_999);
          int hundredths = fuzz.below(100);
          String text =
              "%d%s %d%s0.%02ds"
                  .formatted(
                      days, fuzz.any("d", " Days"), minutes, fuzz.any("m", " min "), hundredths);

          assertThat(Scalars.duration(fuzz.shown(text)))
              .isEqualTo(Duration.ofDays(days).plusMinutes(minutes).plusMillis(10L * hundredths));
        });
  }

  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aSmallFileCannotStandForAHugeOne() throws IOException {
    String large = "x".repeat(100_000);
    Files.writeString(folder.resolve("large"), large);
    String list = "    defaults:\n      columns: [%s]\n";

    assertThat(problems(SHOP + list.formatted("&a " + large + ", *a".repeat(100_000))))
        .singleElement()
        .asString()
        .contains("t.yaml:6", "16 MiB");
    assertThat(problems(SHOP + list.formatted("&a '${file:large}'" + ", *a".repeat(100_000))))
        .singleElement()
        .asString()
        .contains("t.yaml:6", "16 MiB");
    assertThat(problems(SHOP.replace("mysql://", "jdbc:x://" + ";password=".repeat(10_000))))
        .singleElement()
        .asString()
        .contains("t.yaml:3", "longer than");
    assertThat(problems(SHOP + "    defaults: {types: {a: 'decimal(999999999,999999999)'}}"))
        .singleElement()
        .asString()
        .contains("t.yaml:5", "1000 digits");
    assertThat(problems(SHOP + "    cron: [&c '* * * * *'" + ", *c".repeat(100_000) + "]"))
        .singleElement()
        .asString()
        .contains("t.yaml:5", "more than 1000 items");
    String names = IntStream.range(0, 20_000).mapToObj(i -> "c" + i).collect(joining(","));
    String tables =
        IntStream.range(0, 99).mapToObj(i -> "      t" + i + ": *a\n").collect(joining());
    for (String start :
        List.of(
            "    tables:\n      t: &a {columns: '%s'}\n",
            "    defaults: {exclude: '%s'}\n    tables:\n      t: &a {exclude: x}\n")) {
      assertThat(problems(SHOP + start.formatted(names) + tables))
          .singleElement()
          .asString()
          .contains("500000 names");
    }
    assertThat(JdbcLogin.of("jdbc:oracle:thin:" + "u".repeat(16_000) + "/${P}@db").password())
        .isEqualTo("${P}");
  }

  private String part(Fuzz fuzz, String variable, String value) {
    environment.put(variable, value);
    return fuzz.flip()
        ? "${" + variable + "}"
        : URLEncoder.encode(value, UTF_8).replace("+", "%20");
  }

  private Endpoint source(String url, Secrets learnt) {
    return new Configurations(new Surroundings(environment, folder), plugins, learnt)
        .fromUrls(url, "duckdb:w.duckdb", "shop", false, file -> {})
        .routes()
        .get(0)
        .source();
  }
}
