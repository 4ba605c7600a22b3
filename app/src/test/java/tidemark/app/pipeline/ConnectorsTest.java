package tidemark.app.pipeline;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tidemark.app.config.Configuration.Route;
import tidemark.app.config.Configurations;
import tidemark.app.config.Surroundings;
import tidemark.app.plugin.FakePlugins;
import tidemark.app.plugin.Plugins;
import tidemark.app.secret.Secrets;

class ConnectorsTest {
  @ParameterizedTest
  @ValueSource(strings = {"mysql", "duckdb"})
  void anEndThatWasReadWithoutItsPluginIsNeverOpened(
      String scheme, @TempDir Path before, @TempDir Path after) throws IOException {
    Plugins broken = FakePlugins.standard(before);
    Files.writeString(before.resolve(scheme + "/classes/META-INF/extensions.idx"), "no.Such\n");
    Route route =
        new Configurations(new Surroundings(Map.of(), before), broken, new Secrets())
            .fromUrls("mysql://localhost/shop", "duckdb:w.duckdb", null, false, file -> {})
            .routes()
            .get(0);
    Plugins mended = FakePlugins.standard(after);

    assertThatThrownBy(() -> Connectors.of(route, mended))
        .hasMessageContaining(scheme + " was broken when the configuration was read");
  }
}
