package tidemark.app.plugin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tidemark.app.config.Configurations;
import tidemark.app.config.Surroundings;
import tidemark.app.terminal.RecordedScreen;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.connector.SourceConnector;
import tidemark.ports.failure.Failure;
import tidemark.ports.source.Source;

/** Zips and folders that come, change and go while the plugins are in use. */
class DropInTest {
  private static final String SERVER = FakeConnectors.Server.class.getName();

  @TempDir Path root;
  @TempDir Path workshop;
  private final RecordedScreen recorded = new RecordedScreen();
  private Plugins plugins;
  private PluginWatch watch;
  private Path built;

  @BeforeEach
  void start() throws IOException {
    built = FakePlugins.install(workshop, "mysql", "*", SERVER);
    plugins = new Plugins(List.of(root), FakePlugins.VERSION, recorded.screen);
    watch = new PluginWatch(plugins, workshop, recorded.screen);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "mysql-3.0/"})
  void aZipIsUnpackedWhereOnlyThisUserMayGo(String top) throws IOException, URISyntaxException {
    Files.write(root.resolve("any.zip"), zip(top));
    settle();

    Path copy = Path.of(mysql().loader().getResource("META-INF/extensions.idx").toURI());
    while (!copy.getFileName().toString().startsWith("tidemark-plugin-")) {
      copy = copy.getParent();
    }
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(copy)))
        .isEqualTo("rwx------");
    assertThat(root.toFile().list()).containsExactly("any.zip");
    assertThat(recorded.err()).isEqualTo("The plugin mysql 3.0.0 is ready. Its schemes: mysql.\n");
  }

  @Test
  void halfAZipIsReportedOnceAndWorksWhenWhole() throws IOException {
    byte[] whole = zip("");
    Files.write(root.resolve("mysql-3.0.zip"), Arrays.copyOf(whole, whole.length / 2));
    settle();
    assertThatThrownBy(this::mysql).isInstanceOf(Failure.class).hasMessageContaining("incomplete");
    assertThat(plugins.forScheme("other")).isEmpty();
    assertThat(watch.glance(true)).isFalse();
    assertThat(recorded.err()).containsOnlyOnce("mysql-3.0.zip cannot be used");

    Files.write(root.resolve("mysql-3.0.zip"), whole);
    settle();
    assertThat(mysql().connectors()).hasSize(1);
  }

  @Test
  void aFolderIsReportedAtEachStageOfItsCopy() throws IOException {
    Path lib = Files.createDirectories(root.resolve("mysql/lib"));
    Files.writeString(lib.resolve("driver.jar"), "PK");
    settle();
    assertThatThrownBy(this::mysql).hasMessageContaining("it has no plugin.properties");

    FakePlugins.install(root, "mysql", "*", SERVER);
    settle();
    assertThatThrownBy(this::mysql).hasMessageContaining("lib/driver.jar is incomplete");

    Files.write(lib.resolve("driver.jar"), zip(""));
    settle();
    assertThat(mysql().connectors()).hasSize(1);
  }

  @Test
  void aPluginThatLackedAClassGivesWayToItsNextCopy() throws IOException {
    Path folder = FakePlugins.install(root, "mysql", "*", SERVER);
    FakePlugins.install(root, "duckdb", "*", FakeConnectors.Warehouse.class.getName());
    settle();
    Endpoint before = configuredSource();
    assertThatThrownBy(open()::zone).hasMessageContaining("Ascii");
    assertThat(watch.glance(true)).isFalse();

    FakePlugins.bundle(folder, com.google.common.base.Ascii.class);
    settle();
    // The fake now finds the class, and gets as far as returning text in place of a zone.
    assertThatThrownBy(open()::zone).isInstanceOf(ClassCastException.class);
    assertThat(configuredSource()).as("what makes the daemon open it anew").isNotEqualTo(before);
  }

  @Test
  void aPluginInUseOutlastsItsReplacementAndItsRemoval() throws IOException {
    Path zip = Files.write(root.resolve("mysql.zip"), zip(""));
    settle();
    Plugin first = mysql();

    Files.write(zip, zip("newer/"));
    settle();
    assertThat(recorded.err()).contains("Restart Tidemark to change over");
    Files.writeString(zip, "junk");
    settle();
    Files.delete(zip);
    settle();

    assertThat(recorded.err()).contains("keeps running until Tidemark stops");
    assertThat(mysql()).isSameAs(first);
    assertThat(open().identity()).containsExactly("mysql://localhost/shop");
  }

  @Test
  void aPluginThatIsNotInUseGoesWithItsFiles() throws IOException {
    Path folder = FakePlugins.install(root, "mysql", "*", SERVER);
    settle();
    MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    settle();
    assertThat(plugins.forScheme("mysql")).isEmpty();
  }

  @Test
  void noEntryLeavesItsFolder() throws IOException {
    Path outside = workshop.resolve("outside");
    assertThat(refusal(zip("", outside.toString()))).contains("leads out of its folder");
    assertThat(refusal(zip("", "lib/" + "../".repeat(20) + outside))).contains("leads out");
    assertThat(outside).doesNotExist();
  }

  @Test
  void tooManyEntriesAreRefused() throws IOException {
    String[] names = IntStream.range(0, 10_000).mapToObj(i -> "f" + i).toArray(String[]::new);
    assertThat(refusal(zip("", names))).contains("more than 10,000 entries");
  }

  @Test
  void aSizeThatIsTooLargeOrUntrueIsRefused() throws IOException {
    byte[] zip = zip("", "last");
    // The size once unpacked, in the last entry of the central directory.
    int size = new String(zip, ISO_8859_1).lastIndexOf("PK\1\2") + 24;
    ByteBuffer.wrap(zip).order(ByteOrder.LITTLE_ENDIAN).putInt(size, 1 << 30);
    assertThat(refusal(zip)).contains("more than 1 GiB");
    ByteBuffer.wrap(zip).order(ByteOrder.LITTLE_ENDIAN).putInt(size, 1);
    assertThat(refusal(zip)).contains("last is damaged");
  }

  private String refusal(byte[] zip) throws IOException {
    return new Plugin(PluginFolder.read(Files.write(root.resolve("p.zip"), zip)), "1.0.0")
        .failure()
        .orElseThrow()
        .getMessage();
  }

  private void settle() {
    assertThat(List.of(watch.glance(true), watch.glance(false))).containsExactly(false, true);
  }

  private Endpoint configuredSource() {
    return new Configurations(new Surroundings(Map.of(), workshop), plugins, recorded.secrets)
        .fromUrls("mysql://localhost/shop", "duckdb:w.duckdb", null, false, file -> {})
        .routes()
        .get(0)
        .source();
  }

  private Plugin mysql() {
    return plugins.forScheme("mysql").orElseThrow();
  }

  private Source open() {
    return plugins
        .connector(SourceConnector.class, "mysql")
        .open(new Endpoint("mysql", "localhost", 0, "shop", null, null, Map.of()));
  }

  /** The built plugin below that folder, and further entries of two bytes each. */
  private byte[] zip(String top, String... further) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes);
        Stream<Path> files = Files.walk(built)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        zip.putNextEntry(new ZipEntry(top + built.relativize(file)));
        Files.copy(file, zip);
      }
      for (String name : further) {
        zip.putNextEntry(new ZipEntry(name));
        zip.write(new byte[2]);
      }
    }
    return bytes.toByteArray();
  }
}
