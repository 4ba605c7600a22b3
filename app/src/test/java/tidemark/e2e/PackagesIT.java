package tidemark.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code dev/package} makes, unpacked read-only and run by a user who is not root. */
@EnabledOnOs(OS.LINUX)
class PackagesIT {
  @TempDir static Path folder;
  private static Machine machine;

  /** With three plugins only, since the rest would just take time to compress. */
  @BeforeAll
  static void makeAndUnpack() throws Exception {
    machine = new Machine(folder);
    machine.require("dpkg-deb");
    machine
        .sh(
            """
            mkdir -p slim/plugins opt
            for part in bin lib libexec plugins/duckdb plugins/postgresql plugins/sqlite; do
              ln -s "$DISTRIBUTION/$part" "slim/$part"
            done
            "$REPOSITORY/dev/package" --from slim --to packages
            rm -r slim
            tar -xf packages/tidemark-*.tar.gz -C opt --strip-components 1 --same-permissions &
            dpkg-deb --extract packages/tidemark_*.deb .
            wait $!
            chmod a+rx opt
            chmod -R a-w opt usr
            """)
        .exits(0);
  }

  @Test
  void theTarballRunsTheDemo() throws Exception {
    Run demo =
        machine.sh(
            """
            mkdir home && chown "$service" home && cd home
            $as_service ../opt/bin/tidemark demo --json
            """);

    assertThat(demo.exits(0).count("orders", "rows_compared")).isPositive();
    assertThat(folder.resolve("opt/share/tidemark.service"))
        .content()
        .contains("ExecStart=/usr/local/bin/tidemark ");
  }

  @Test
  void theDebHasItsPartsAndClosesItsConfigurationToOthers() throws Exception {
    assertThat(machine.sh("dpkg-deb --contents packages/*.deb").exits(0).stdout().lines())
        .allMatch(line -> line.contains(" root/root "))
        .noneMatch(line -> line.contains("classes.jsa"))
        .filteredOn(line -> line.contains(" ./etc/tidemark/"))
        .hasSize(4)
        .allMatch(line -> line.matches("(drwxr-x|-rw-r--)--- .*"));
    assertThat(machine.sh("dpkg-deb --info packages/*.deb conffiles").stdout().lines())
        .containsExactly("/etc/tidemark/environment", "/etc/tidemark/tidemark.yaml");
    Path share = folder.resolve("usr/share");
    assertThat(share.resolve("tidemark/tidemark.schema.json")).content().contains("\"pipelines\"");
    assertThat(share.resolve("bash-completion/completions/tidemark"))
        .content()
        .contains("--allow-deletes");
    assertThat(share.resolve("tidemark"))
        .isDirectoryContaining("glob:**/alerts.yml")
        .isDirectoryContaining("glob:**/dashboard.json");
  }

  @ParameterizedTest
  @ValueSource(strings = {"opt/docs", "usr/share/doc/tidemark"})
  void everyLinkOfTheManualLeadsToAFileInItAndToAHeading(String place) throws Exception {
    Path manual = folder.resolve(place);
    Pattern link = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]*))?\\)");
    List<String> links = new ArrayList<>();
    List<String> dead = new ArrayList<>();
    try (DirectoryStream<Path> pages = Files.newDirectoryStream(manual, "*.md")) {
      for (Path page : pages) {
        for (MatchResult found : link.matcher(Files.readString(page)).results().toList()) {
          Path target =
              found.group(1).isEmpty() ? page : manual.resolve(found.group(1)).normalize();
          boolean leads =
              target.startsWith(manual)
                  && Files.exists(target)
                  && (found.group(2) == null || anchors(target).contains(found.group(2)));
          (leads ? links : dead).add(page.getFileName() + ": " + found.group());
        }
      }
    }

    assertThat(dead).isEmpty();
    assertThat(links).anyMatch(one -> one.contains("](files/plugins/"));
  }

  private static List<String> anchors(Path page) throws IOException {
    return Files.readAllLines(page).stream()
        .filter(line -> line.matches("#+ .*"))
        .map(
            line -> line.replaceAll("^#+ |[^\\w -]", "").replace(' ', '-').toLowerCase(Locale.ROOT))
        .toList();
  }

  @Test
  void systemdAcceptsTheUnit() throws Exception {
    machine.require("systemd-analyze");
    Run verify =
        machine.sh(
            """
            for unit in tidemark.service tidemark-worker.service; do
              sed "s|=/usr/bin/|=$PWD/usr/bin/|" lib/systemd/system/$unit >$unit
              systemd-analyze verify --recursive-errors=yes ./$unit
            done
            """);

    assertThat(verify.exits(0).output())
        .doesNotContain("tidemark.service", "tidemark-worker.service");
  }

  @Test
  void theUnitsCommandReplicatesAndAnAdministratorLeavesOnlyTheServicesFiles(@TempDir Path log)
      throws Exception {
    try (Database source = new Database(Engine.POSTGRESQL, log)) {
      source.execute(
          "CREATE TABLE orders (id int PRIMARY KEY); INSERT INTO orders VALUES (1), (2)");
      Files.writeString(
          folder.resolve("etc/tidemark/environment"),
          "SHOP=" + source.url() + "\nTIDEMARK_RUN_FLAGS=--listen 127.0.0.1:0\n");
      Files.writeString(
          folder.resolve("etc/tidemark/tidemark.yaml"),
          """
          pipelines:
            shop:
              source: ${SHOP}
              destination: duckdb:~/warehouse.duckdb
          """
              .replace("~", folder.resolve("var/lib/tidemark").toString()));
      Process daemon =
          machine.start(
              log,
              """
              cd "$TIDEMARK_ROOT"
              (umask 022 && mkdir -p var/lib/tidemark)
              chown "$service" var/lib/tidemark
              chgrp -R "${service#*:}" etc/tidemark
              exec $as_service $(sed -n 's|^ExecStart=/|./|p' lib/systemd/system/tidemark.service | sed 's| /| ./|')
              """);
      try {
        awaitLog(daemon, log.resolve("stderr"), "loaded 2");
        source.execute("INSERT INTO orders VALUES (3)");

        assertThat(
                machine.sh("usr/bin/tidemark sync --json").exits(0).count("orders", "rows_loaded"))
            .isEqualTo(1);
        assertThat(machine.sh("find var/lib/tidemark ! -user \"${service%:*}\"").exits(0).stdout())
            .isEmpty();
        assertThat(folder.resolve("var/lib/tidemark/state")).isNotEmptyDirectory();
        assertThat(log.resolve("stderr")).content().contains("standing aside");
        daemon.destroy();
        assertThat(daemon.waitFor(1, TimeUnit.MINUTES)).isTrue();
        assertThat(folder.resolve("lib/systemd/system/tidemark.service"))
            .content()
            .contains("SuccessExitStatus=" + daemon.exitValue() + "\n");
      } finally {
        daemon.destroyForcibly().waitFor();
      }
    }
  }

  private static void awaitLog(Process daemon, Path log, String text) throws Exception {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(90);
    while (!Files.readString(log).contains(text)) {
      if (daemon.waitFor(100, TimeUnit.MILLISECONDS) || System.nanoTime() > deadline) {
        fail("The log never said '%s':%n%s", text, Files.readString(log));
      }
    }
  }
}
