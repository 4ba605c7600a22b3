package tidemark.app.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import tidemark.app.terminal.RecordedScreen;
import tidemark.app.work.ThreadWorkers;
import tidemark.core.settings.TableSettings;
import tidemark.core.settings.Wish;

class VigilTest {
  private final RecordedScreen recorded = new RecordedScreen();
  private final Vigil vigil = new Vigil("shop", recorded.screen, Duration.ofMillis(100));

  @Test
  void namesTheTableThatIsStuckAndNotThoseThatAreDone() {
    try (vigil) {
      vigil
          .over(new ThreadWorkers(1))
          .eachTable(
              List.of(wish("customers"), wish("orders")),
              wish -> {
                if (wish.name().equals("orders")) {
                  vigil.heard(); // On a busy machine it may have spoken already, between the two.
                  awaitLine("shop: waiting for orders, silent for 0.1s.");
                  awaitLine("shop: waiting for orders, silent for 0.2s.");
                }
                return wish;
              });
    }
    assertThat(recorded.out()).isEmpty();
  }

  @Test
  void speaksBeforeAnyTableIsKnown() {
    try (vigil) {
      awaitLine("shop: waiting for a database, silent for 0.1s.");
    }
  }

  private static Wish wish(String name) {
    return new Wish(name, TableSettings.NONE, TableSettings.NONE);
  }

  private void awaitLine(String line) {
    for (int look = 0; look < 3_000 && !recorded.err().contains(line); look++) {
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(10));
    }
    assertThat(recorded.err()).contains(line);
  }
}
