package tidemark.core.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import tidemark.core.report.Outcome;
import tidemark.core.report.SyncReport;
import tidemark.core.settings.Mode;
import tidemark.core.settings.TableOption;
import tidemark.core.settings.TableSettings;
import tidemark.core.settings.Write;
import tidemark.ports.failure.Failure;

class OwnershipTest {
  private final Shop shop = new Shop("id");

  @Test
  void aForeignTableIsRefusedAndTheOthersCarryOn() {
    shop.create("u", "id");
    shop.host.destination.foreign.add("t");

    assertThat(shop.syncAll())
        .extracting(report -> report.failure() == null)
        .containsExactly(false, true);
    assertThat(shop.host.destination.tables).containsOnlyKeys("u");
  }

  @Test
  void twoClaimsOnOneNameAreBothRefused() {
    shop.create("u", "id");
    shop.set(TableOption.AS, "U").tables.put("u", TableSettings.NONE);

    assertThat(shop.syncAll())
        .hasSize(2)
        .allSatisfy(report -> assertThat(report.failure()).hasMessageContaining("both claim"));
    assertThat(shop.host.destination.writes).isZero();
  }

  @Test
  void namesThatDifferOnlyInCaseBothArriveAndKeepTheirPlaces() {
    shop.write(1);
    shop.syncAll();
    shop.create("T", "id");
    shop.syncAll();
    Set<String> names = Set.copyOf(shop.host.destination.tables.keySet());
    shop.host.source.tables.remove("t");

    assertThat(shop.syncAll()).singleElement().extracting(SyncReport::failure).isNull();
    assertThat(shop.host.destination.tables).hasSize(2).containsOnlyKeys(names);
    assertThat(shop.ids()).containsExactly(1L);
  }

  @Test
  void namesThatDifferOnlyInCaseBothArriveInOneSync() {
    shop.create("T", "id");

    assertThat(shop.syncAll()).extracting(SyncReport::failure).containsOnlyNulls();
    assertThat(shop.host.destination.tables).hasSize(2);
  }

  @Test
  void aNameThatTheUserChoseIsNeverSwappedForADistinctOne() {
    shop.sync();
    shop.create("u", "id");
    shop.tables.put("u", TableSettings.NONE.with(TableOption.AS, "t"));

    assertThat(shop.syncAll().get(0).failure()).hasMessageContaining("is the copy of table t");
    assertThat(shop.host.destination.tables).containsOnlyKeys("t");
  }

  @Test
  void aTwinKeepsItsDistinctNameThoughThePlainOneIsFreeAgain() {
    shop.create("T", "id");
    shop.syncAll();
    shop.host.source.tables.remove("T");
    shop.host.destination.tables.remove("T");

    shop.syncAll();

    assertThat(shop.host.destination.tables).hasSize(1);
  }

  @Test
  void anotherSourceIsRefusedUntilAResetTakesTheTableOver() {
    shop.write(1);
    shop.sync();
    shop.host.source.identity = "elsewhere";
    assertThatThrownBy(shop::sync).hasMessageContaining("is the copy of table t");

    shop.pipeline().reset(List.of("t"), null, true);
    assertThatThrownBy(shop::sync).isInstanceOf(Failure.class);
    shop.pipeline().reset(List.of("t"), null, false);
    assertThat(shop.sync().rowsRead()).isEqualTo(1);
  }

  @Test
  void aChangedKeyReloadsAndKeepsHistory() {
    shop.set(TableOption.WRITE, Write.HISTORY).write(1, 2);
    shop.settle();
    shop.write(1);
    shop.settle();
    SyncReport report = shop.set(TableOption.KEY, List.of("code")).sync();

    assertThat(report.notes()).containsExactly("Reloaded. These changed: key.");
    assertThat(report.rowsRead()).isEqualTo(2);
    assertThat(shop.host.destination.tables.get("t").rows()).hasSize(3);
    assertThatThrownBy(shop.set(TableOption.WRITE, Write.MERGE)::sync)
        .hasMessageContaining("would discard");
  }

  @Test
  void aMovedOffsetIsReadFrom() {
    shop.write(1);
    shop.host.pass(Duration.ofHours(1).minusMinutes(20));
    shop.write(2);
    shop.settle();

    assertThat(shop.pipeline().reset(List.of(), "2099-01-01", false))
        .singleElement()
        .isInstanceOf(Outcome.Failed.class);
    shop.pipeline().reset(List.of(), "2026-06-01 10:30", false);
    assertThat(shop.sync().rowsRead()).isEqualTo(1);
  }

  @Test
  void anOffsetIsNotMovedPastTheNextId() {
    shop.set(TableOption.MODE, Mode.INCREMENTING).write(1, 2);
    shop.sync();

    assertThat(shop.pipeline().reset(List.of(), "4", false))
        .singleElement()
        .isInstanceOf(Outcome.Failed.class);
    assertThat(shop.pipeline().reset(List.of(), "3", false))
        .singleElement()
        .isInstanceOf(Outcome.Done.class);
  }

  @Test
  void planCheckAndStatusWriteNothing() {
    assertThat(shop.pipeline().plan(List.of()))
        .singleElement()
        .isInstanceOf(Outcome.Done.class)
        .asString()
        .contains("index updated_at");
    assertThat(shop.pipeline().status(List.of())).singleElement().isInstanceOf(Outcome.Done.class);
    assertThat(shop.pipeline().check(List.of())).as("advice for so small a table").isEmpty();
    assertThat(shop.host.destination.writes).isZero();
  }

  @Test
  void aGlobThatHidesAColumnAndMatchesNothingHoldsBackTablesThatHaveIt() {
    shop.tables.put("*", TableSettings.NONE);
    shop.tables.put("x*", TableSettings.NONE.with(TableOption.EXCLUDE, List.of("code")));

    assertThatThrownBy(shop::sync).hasMessageContaining("x* withholds data");
    assertThat(shop.host.destination.writes).isZero();
  }
}
