package tidemark.app.config;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tidemark.app.config.Configuration.Route;
import tidemark.core.settings.Mode;
import tidemark.core.settings.ReconcileEvery;
import tidemark.core.settings.TableOption;
import tidemark.core.settings.TableSettings;
import tidemark.core.settings.Write;
import tidemark.ports.destination.Deletes;
import tidemark.ports.type.Type;

class ConfigurationFileTest extends ConfigurationFixture {
  private static final Path MANUAL = Path.of("../docs/configuration.md");

  private Map<String, TableSettings> tables(String yaml) throws IOException {
    return read(SHOP + "    tables: " + yaml).routes().get(0).settings().tables();
  }

  private TableSettings options(String yaml) throws IOException {
    return tables("{t: {" + yaml + "}}").get("t");
  }

  @Test
  void theManualsExampleLoads() throws IOException {
    environment.putAll(Map.of("HASH_KEY", "pepper and salt", "SHOP_PASSWORD", "p@ss/#?"));
    String manual = Files.readString(MANUAL);
    Configuration read =
        read(
            manual.substring(
                    manual.indexOf("```yaml") + 7,
                    manual.indexOf("```\n", manual.indexOf("```yaml")))
                + "    every: 1m\n");

    Route shop = read.routes().get(0);
    assertThat(read.stateFolder()).isEqualTo(folder.resolve(".tidemark"));
    assertThat(shop.source().password()).isEqualTo("p@ss/#?");
    assertThat(shop.destination().path()).isEqualTo(folder.resolve("warehouse.duckdb").toString());
    assertThat(shop.destination().options()).isEqualTo(Map.of("schema", "shop"));
    assertThat(shop.settings().tables().keySet())
        .containsExactly("*", "tmp_*", "orders", "customers", "big_orders");
    assertThat(shop.settings().tables().get("orders").get(TableOption.MODE))
        .isEqualTo(Mode.TIMESTAMP_INCREMENTING);
    assertThat(secrets.scrub("pepper and salt, p@ss/#?")).isEqualTo("***, ***");
  }

  @Test
  void theManualHasEveryTableOption() throws IOException {
    String manual = Files.readString(MANUAL).replace("`", "");
    assertThat(TableOption.ALL)
        .allSatisfy(option -> assertThat(manual).contains("| " + option.name() + " |"));
  }

  @Test
  void everyProblemIsReportedAtOnceWithItsLine() {
    String yaml =
        """
        statedir: x
        pipelines:
          shop:
            source: mysql://u:${UNSET}@localhost/shop?max_conections=2
            destination: dukdb:w.duckdb
            lookback: 5m
            tables:
              a: {cursr: x, lookback: 5, mode: timestmp}
              a: {}
              b: {mode: timestamp, write: replace, hash: email}
              c: {enabled: [true], key: , mode: History}
          back:
            source: duckdb:w.duckdb
        """;
    assertThat(problems(yaml))
        .satisfiesExactly(
            problem ->
                assertThat(problem).startsWith("t.yaml:1: 'statedir'").contains("'state_dir'"),
            problem -> assertThat(problem).startsWith("t.yaml:4:").contains("UNSET is not set"),
            problem -> assertThat(problem).startsWith("t.yaml:4:").contains("'max_connections'"),
            problem ->
                assertThat(problem).startsWith("t.yaml:5:").contains("Did you mean 'duckdb'"),
            problem -> assertThat(problem).startsWith("t.yaml:6:").contains("under 'defaults'"),
            problem -> assertThat(problem).startsWith("t.yaml:8: 'cursr'").contains("'cursor'"),
            problem -> assertThat(problem).startsWith("t.yaml:8: mode").contains("'timestamp'"),
            problem -> assertThat(problem).startsWith("t.yaml:8: lookback").contains("unit"),
            problem -> assertThat(problem).startsWith("t.yaml:9:").contains("duplicate", "line 8"),
            problem -> assertThat(problem).startsWith("t.yaml:10: write: replace"),
            problem -> assertThat(problem).startsWith("t.yaml:10:").contains("hash_key"),
            problem -> assertThat(problem).startsWith("t.yaml:11: 'enabled' takes a single value"),
            problem -> assertThat(problem).startsWith("t.yaml:11: mode").contains("write: history"),
            problem -> assertThat(problem).startsWith("t.yaml:11: 'key' has no value"),
            problem -> assertThat(problem).startsWith("t.yaml:12:").contains("no 'destination'"),
            problem -> assertThat(problem).startsWith("t.yaml:13:").contains("but not a source"));
  }

  @Test
  void aConflictWithADefaultIsReportedOnceWhereTheDefaultIs() {
    assertThat(problems(SHOP + "    defaults: {hash: email}\n    tables: [a, b]"))
        .singleElement()
        .asString()
        .startsWith("t.yaml:5: hash needs");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "no",
        "on",
        "010",
        "1_000",
        "0x1F",
        "1.10",
        "1e3",
        "2026-01-01",
        "12:30:00",
        "2026-01-01 00:00:00.500"
      })
  void namesAndStartStayAsTyped(String word) throws IOException {
    TableSettings table =
        tables("{" + word + ": {start: " + word + ", key: [" + word + ", null]}}").get(word);
    assertThat(table.get(TableOption.START)).isEqualTo(word);
    assertThat(table.get(TableOption.KEY)).containsExactly(word, "null");
  }

  @Test
  void valuesMayBeTypedInAnyCase() throws IOException {
    TableSettings table =
        options(
            "mode: Full-Load, write: APPEND, deletes: Hard, historical: No, max_rows: 1_000_000, cursor_timezone: europe/berlin, types: {a: 'DECIMAL(12, 2)'}, exclude: 'a, b'");
    assertThat(table.values())
        .isEqualTo(
            Map.of(
                "mode",
                Mode.FULL_LOAD,
                "write",
                Write.APPEND,
                "deletes",
                Deletes.HARD,
                "historical",
                false,
                "max_rows",
                1_000_000L,
                "cursor_timezone",
                ZoneId.of("Europe/Berlin"),
                "types",
                Map.of("a", new Type.Decimal(12, 2)),
                "exclude",
                List.of("a", "b")));
  }

  @ParameterizedTest
  @CsvSource({
    "0, PT0S",
    "250ms, PT0.25S",
    "90 s, PT1M30S",
    "1h30m, PT1H30M",
    "1.5H, PT1H30M",
    "2 days, PT48H"
  })
  void durationsHaveUnits(String typed, Duration meant) throws IOException {
    assertThat(options("delay: " + typed).get(TableOption.DELAY)).isEqualTo(meant);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "delay: -5m",
        "delay: 5",
        "delay: 5 months",
        "delay: 999999999w",
        "max_rows: 0",
        "max_rows: 1.000",
        "max_rows: 99999999999999999999",
        "cursor_timezone: Mars",
        "types: {a: money}",
        "types: [a]",
        "reconcile_every: {key: 1h}",
        "key: [[a]]",
        "as: !env X"
      })
  void badValuesAreRefused(String option) {
    assertThat(problems(() -> options(option))).singleElement().asString().startsWith("t.yaml:5: ");
  }

  @Test
  void reconcileEveryTakesAMapADurationOrNever() throws IOException {
    Optional<Duration> twoHours = Optional.of(Duration.ofHours(2));
    assertThat(options("reconcile_every: 2h").get(TableOption.RECONCILE_EVERY))
        .isEqualTo(new ReconcileEvery(twoHours, twoHours));
    assertThat(options("reconcile_every: Never").get(TableOption.RECONCILE_EVERY))
        .isEqualTo(new ReconcileEvery(Optional.empty(), Optional.empty()));
    assertThat(options("reconcile_every: {values: never}").get(TableOption.RECONCILE_EVERY))
        .isEqualTo(new ReconcileEvery(ReconcileEvery.DEFAULT.keys(), Optional.empty()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[a, b]",
        "a, b",
        "{a: {}, b: }",
        "\n      a:\n      b: ~",
        "\n      - a\n      - b: {}"
      })
  void tablesMayBeListedInManyWays(String listed) throws IOException {
    assertThat(tables(listed)).isEqualTo(Map.of("a", TableSettings.NONE, "b", TableSettings.NONE));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "[]", "{}"})
  void emptyTablesDoNotMeanEveryTable(String listed) {
    assertThat(problems(() -> tables(listed)))
        .singleElement()
        .asString()
        .contains("'tables' is empty");
  }

  @Test
  void anchorsAndMergesAreFollowed() throws IOException {
    Map<String, TableSettings> tables =
        tables(
            "{a: &usual {cursor: &column at, delay: 1s}, b: *usual, c: {delay: 2s, <<: *usual, key: *column}}");
    assertThat(tables.get("b")).isEqualTo(tables.get("a"));
    assertThat(tables.get("c").values())
        .isEqualTo(Map.of("cursor", "at", "delay", Duration.ofSeconds(2), "key", List.of("at")));
  }

  @Test
  void sqlIsUntouchedButForItsReferences() throws IOException {
    environment.put("REGION", "e$1\\u");
    String sql =
        "a = $1 AND b = $${\"n\": 1}$$ AND \"rev$\" = '{x}' AND c = '${REGION}' AND d = '$${REGION}'";
    assertThat(
            tables("\n      t:\n        where: |-\n          " + sql)
                .get("t")
                .get(TableOption.WHERE))
        .isEqualTo(
            "a = $1 AND b = $${\"n\": 1}$$ AND \"rev$\" = '{x}' AND c = 'e$1\\u' AND d = '${REGION}'");
  }

  @Test
  void filesSavedOnWindowsMeanTheSame() throws IOException {
    String yaml = SHOP + "    tables: [größe]\n";
    Configuration clean = read(yaml);
    String windows = "\uFEFF" + yaml.replace("\n", "\r\n");
    for (byte[] saved : List.of(windows.getBytes(UTF_8), windows.getBytes(UTF_16LE))) {
      Files.write(folder.resolve("t.yaml"), saved);
      assertThat(configurations.fromFile("t.yaml", List.of())).isEqualTo(clean);
    }
    Files.writeString(folder.resolve("t.yaml"), yaml, ISO_8859_1);
    assertThat(problems(() -> configurations.fromFile("t.yaml", List.of())))
        .singleElement()
        .asString()
        .contains("Save it as UTF-8");
  }

  @Test
  void pathsStartAtTheFile() throws IOException {
    Path beside = Files.createDirectory(folder.resolve("etc"));
    Files.writeString(beside.resolve("key"), " hush \r\n");
    Files.writeString(
        beside.resolve("t.yaml"), SHOP + "state_dir: ../state\nhash_key: ${file:key}");
    Configuration read = configurations.fromFile("etc/t.yaml", List.of());
    assertThat(read.stateFolder()).isEqualTo(folder.resolve("state"));
    assertThat(read.routes().get(0).destination().path())
        .isEqualTo(beside.resolve("w.duckdb").toString());
    assertThat(read.routes().get(0).settings().hashKey()).isEqualTo(" hush ");
  }

  @Test
  void onlyTheChosenPipelinesNeedTheirVariables() throws IOException {
    Files.writeString(folder.resolve("t.yaml"), SHOP + "  other:\n    source: ${UNSET}");
    assertThat(
            configurations
                .fromFile("t.yaml", List.of("shop"))
                .routes()
                .get(0)
                .settings()
                .otherPipelines())
        .containsExactly("other");
    assertThat(problems(() -> configurations.fromFile("t.yaml", List.of("shp"))))
        .singleElement()
        .asString()
        .contains("Did you mean 'shop'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "`\tsource: mysql://u:hunter2@h/d` | tab",
        "x: {source: mysql://u:hunter2${X}@h/d} | reference",
        "x: \"mysql://u:hunter2\\q@h/d\" | backslash",
        "x: 'mysql://u:hunter2@h/d | never closed",
        "x: mysql://u:hunter2: @h/d | cannot start here",
        "hash_key: *hunter2 | anchor",
        "hash_key: @hunter2 | quotes",
        "hash_key:\u00a0hunter2 | no-break space",
        "\u00a0\u00a0tables: [hunter2] | no-break space",
        "*: {} | quotes",
        "x: {source:mysql://u:hunter2@h/d, [a]: b} | plain text",
        "source:mysql://u:hunter2@h/d: | not a top-level key",
        "x: hunter2\u0007x | control character",
        "--- {a: hunter2} | second YAML document"
      })
  void aSyntaxErrorNamesItsLineAndCauseButNotItsText(String line, String cause) {
    assertThat(problems(SHOP + line + "\n"))
        .singleElement()
        .asString()
        .startsWith("t.yaml:5: ")
        .contains(cause)
        .doesNotContain("hunter2");
  }

  @Test
  void sizeNestingAndAnchorsAreLimited() {
    assertThat(problems("#".repeat(TextFile.MOST_BYTES + 1)).get(0)).contains("larger than 1 MiB");
    assertThat(problems("a: " + "[".repeat(100_000)).get(0)).contains("nested more than 16");
    StringBuilder laughs = new StringBuilder("a0: &a0 [x, x]\n");
    for (int level = 1; level < 40; level++) {
      laughs.append("a%d: &a%d [*a%d, *a%d]\n".formatted(level, level, level - 1, level - 1));
    }
    assertThat(problems(laughs.toString()).get(0)).contains("more than 200000 values");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "# nothing yet\n", "pipelines:\n", "just words", "[1, 2]"})
  void aFileWithoutPipelinesPointsToInit(String yaml) {
    assertThat(problems(yaml)).singleElement().asString().contains("tidemark init");
  }
}
