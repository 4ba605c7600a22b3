package tidemark.core.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static tidemark.core.settings.TableOption.ENABLED;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tidemark.core.report.SyncReport;
import tidemark.core.settings.TableSettings;
import tidemark.ports.failure.Failure;
import tidemark.ports.failure.Finding;
import tidemark.ports.source.Relation;

/** Entries that fit no table, beside the table {@code staff}. */
class StrayEntriesTest {
  private static final TableSettings OFF = TableSettings.NONE.with(ENABLED, false);

  private final Shop shop = new Shop("id");

  @BeforeEach
  void create() {
    shop.create("staff", "id");
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '"',
      value = {
        "staf, Did you mean 'staff'?",
        "hr.staff, Did you mean 'staff'?",
        "ordres, Did you mean 'sales.orders'?",
        "payroll, Name another."
      })
  void aMissingTableGetsTheNameThatIsNear(String typed, String remedy) {
    shop.create("sales.orders", "id");
    shop.tables.put(typed, TableSettings.NONE);

    assertThat(shop.syncAll())
        .singleElement()
        .extracting(report -> report.failure().remedy())
        .isEqualTo(remedy);
  }

  @Test
  void aTableThatWasMeantToBeSwitchedOffIsNotLoaded() {
    shop.tables.put("staf", OFF);

    assertThat(shop.syncAll())
        .satisfiesExactly(
            staff -> assertThat(staff.failure()).hasMessageContaining("may mean staff"),
            t -> assertThat(t.failure()).isNull());
    assertThat(shop.host.destination.tables).doesNotContainKey("staff");
  }

  @Test
  void aTableBesideOneThatIsRightlySwitchedOffLoads() {
    shop.create("staf", "id");
    shop.tables.put("staf", OFF);

    assertThat(shop.syncAll()).extracting(SyncReport::failure).hasSize(2).containsOnlyNulls();
    assertThat(shop.pipeline().check(List.of())).isEmpty();
  }

  @Test
  void theNextTableOfASeriesLoadsThoughOneThatWasSwitchedOffHasGone() {
    shop.create("logs_2026", "id");
    shop.tables.put("logs_2025", OFF);

    assertThat(shop.syncAll()).extracting(SyncReport::failure).hasSize(3).containsOnlyNulls();
  }

  @Test
  void aViewMayBeSwitchedOffEvenIfItIsBroken() {
    shop.create("report", "id");
    shop.host.source.views.add("report");
    shop.tables.put("report", OFF);
    assertThat(shop.pipeline().check(List.of())).isEmpty();

    shop.host.source.onDescribe =
        relation -> {
          if (relation.equals(new Relation.Table("report"))) {
            throw new Failure(Failure.Kind.OTHER, "Its table is gone.", "");
          }
        };
    assertThat(shop.pipeline().check(List.of())).isEmpty();
  }

  @Test
  void checkWarnsWhereTheTableIsLoadedAlready() {
    shop.syncAll();
    shop.tables.put("staf", OFF);

    assertThat(shop.pipeline().check(List.of()))
        .containsExactly(
            Finding.warning(
                "The entry staf fits no table that can be read, so it switches nothing off.",
                "Did you mean 'staff'?"));
  }
}
