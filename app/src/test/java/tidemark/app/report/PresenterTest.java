package tidemark.app.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tidemark.app.pipeline.Answer;
import tidemark.app.terminal.RecordedScreen;
import tidemark.core.report.SyncReport;
import tidemark.core.report.Verification;
import tidemark.core.settings.Mode;
import tidemark.ports.destination.Comparison;
import tidemark.ports.failure.Failure;

class PresenterTest {
  private final RecordedScreen recorded = new RecordedScreen();

  private <T> int present(boolean json, View<T> view, List<Answer<T>> answers) {
    return new Presenter(recorded.screen, recorded.secrets, json).present(answers, view, List.of());
  }

  private static Answer<SyncReport> synced(String table, long held, Failure failure) {
    SyncReport report =
        new SyncReport(
            table,
            Mode.TIMESTAMP,
            1_200,
            1_000,
            0,
            0,
            held,
            Duration.ofMillis(500),
            "7",
            List.of(),
            failure);
    return new Answer<>("shop", table, report, failure);
  }

  @Test
  void heldDeletesWarnLoudlyButDoNotFail() {
    int status =
        present(false, new SyncView(Duration.ofSeconds(2)), List.of(synced("orders", 5_000, null)));
    assertThat(status).isZero();
    assertThat(recorded.out())
        .isEqualTo(
            """
            TABLE   MODE        READ  LOADED  DELETED   HELD  TIME  STATUS
            orders  timestamp  1,200   1,000        0  5,000  0.5s  ok

            1 table synced in 2.0s: 1,000 rows loaded.
            """);
    assertThat(recorded.err())
        .contains("warning: shop.orders: 5,000 deletes HELD", "--allow-deletes");
  }

  @Test
  void jsonKeepsNamesAndLosesSecrets() throws IOException {
    recorded.secrets.add("shop");
    recorded.secrets.add("quote\"and\\slash");
    int status =
        present(
            true,
            new SyncView(Duration.ZERO),
            List.of(synced("a\u009b", 0, Failure.refused("No quote\"and\\slash.", "Retry."))));

    JsonNode table = new ObjectMapper().readTree(recorded.out()).at("/tables/0");
    assertThat(status).isOne();
    assertThat(recorded.out()).doesNotContain("\u009b");
    assertThat(table.get("pipeline").asText()).isEqualTo("shop");
    assertThat(table.get("table").asText()).isEqualTo("a\u009b");
    assertThat(table.get("status").asText()).isEqualTo("failed");
    assertThat(table.get("error").asText()).isEqualTo("No ***. Retry.");
    assertThat(table.get("rows_loaded").asLong()).isEqualTo(1_000);
  }

  @ParameterizedTest
  @CsvSource({"false, 1, differs", "true, 0, repaired"})
  void differencesFailUntilRepaired(boolean repaired, int status, String verdict) {
    Comparison.Sample sample =
        new Comparison.Sample(Comparison.Kind.DIFFERENT, Map.of("id", "7"), List.of("amount"));
    Verification result =
        new Verification(Mode.TIMESTAMP, 10, 0, new Comparison(0, 0, 1, List.of(sample)), repaired);
    assertThat(present(false, new VerifyView(), List.of(new Answer<>("shop", "t", result, null))))
        .isEqualTo(status);
    assertThat(recorded.out()).contains(verdict, "different id = 7  in amount");
    assertThat(recorded.out().contains("sync --reconcile")).isEqualTo(!repaired);
  }

  @Test
  void verifySaysWhatItsVerdictLeavesOut() {
    Verification equal =
        new Verification(Mode.TIMESTAMP, 10, 0, new Comparison(0, 0, 0, List.of()), false);
    Failure failure = Failure.refused("No.", "");

    present(
        false,
        new VerifyView(),
        List.of(
            new Answer<>("shop", "t", equal, null),
            new Answer<>("shop", "u", null, failure),
            new Answer<>("crm", Answer.EVERY_TABLE, null, failure)));

    assertThat(recorded.out()).contains("1 table that failed", "1 pipeline that failed");
  }
}
