package tidemark.core.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tidemark.core.settings.TableOption.EXCLUDE;
import static tidemark.core.settings.TableOption.HASH;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tidemark.core.report.SyncReport;
import tidemark.core.settings.TableOption;
import tidemark.core.settings.TableSettings;
import tidemark.ports.failure.Finding;
import tidemark.ports.source.Relation;
import tidemark.ports.type.Type;

/** Names that a glob hides and no table has, beside the column {@code code}. */
class StrayColumnsTest {
  private final Shop shop = new Shop("id");

  @Test
  void aMisspeltExclusionLoadsNothing() {
    shop.write(1);
    hide(EXCLUDE, "cdoe");

    assertThatThrownBy(shop::sync).hasMessageContainingAll("column cdoe", "may mean code");
    assertThat(shop.host.destination.writes).isZero();
  }

  @Test
  void aMisspeltHashStopsALoadedTableToo() {
    shop.write(1);
    shop.sync();
    shop.write(2);
    hide(HASH, "codes");

    assertThatThrownBy(shop::sync).hasMessageContaining("may mean code");
    assertThat(shop.ids()).containsExactly(1L);
  }

  @Test
  void tablesWithoutSuchAColumnCarryOnThoughOneCannotBeDescribed() {
    shop.host.source.create("u", "id").column("id", Type.BIGINT, false);
    hide(EXCLUDE, "cdoe");
    shop.tables.put("gone", TableSettings.NONE);

    assertThat(shop.syncAll())
        .extracting(report -> report.failure() == null ? "" : report.failure().getMessage())
        .satisfiesExactly(
            gone -> assertThat(gone).isEqualTo("No such table."),
            t -> assertThat(t).contains("may mean code"),
            u -> assertThat(u).isEmpty());
  }

  @Test
  void aNameThatAnotherTableHasIsNoMistake() {
    shop.create("u", "id").column("Codes", Type.TEXT, true);
    hide(EXCLUDE, "codes");

    assertThat(shop.syncAll()).extracting(SyncReport::failure).hasSize(2).containsOnlyNulls();
    assertThat(shop.pipeline().check(List.of())).isEmpty();
  }

  @Test
  void anEmptyListLetsTheTableLoad() {
    shop.write(1);
    hide(EXCLUDE, "cdoe");

    shop.set(EXCLUDE, List.of()).sync();

    shop.assertEqual();
  }

  @Test
  void aNameThatExposesNothingOnlyWarns() {
    hide(EXCLUDE, "CODE", "cdoe");

    assertThat(shop.syncAll()).singleElement().extracting(SyncReport::failure).isNull();
    assertThat(shop.pipeline().check(List.of()))
        .singleElement()
        .returns(Finding.Severity.WARNING, Finding::severity)
        .extracting(Finding::message)
        .asString()
        .contains("cdoe");
  }

  @Test
  void checkWarnsOfAnyOtherInheritedNameThatNoTableHas() {
    shop.create("u", "id").column("size", Type.TEXT, true);
    shop.tables.put(
        "*",
        TableSettings.NONE
            .with(TableOption.CURSOR, "updated")
            .with(TableOption.KEY, List.of("idd"))
            .with(TableOption.COLUMNS, List.of("id", "cdoe", "size", "updated_at"))
            .with(TableOption.TYPES, Map.of("vv", Type.TEXT)));

    assertThat(shop.pipeline().check(List.of()))
        .extracting(finding -> finding.message().replace(", which none of its tables has.", ""))
        .containsExactly(
            "`cursor` names the column updated",
            "`key` names the column idd",
            "`columns` names the column cdoe",
            "`types` names the column vv");
  }

  @Test
  void oneMoreLookAtATableServesForEveryName() {
    hide(EXCLUDE, "salary", "passport", "iban");
    List<Relation> described = new ArrayList<>();
    shop.host.source.onDescribe = described::add;

    assertThat(shop.pipeline().check(List.of())).hasSize(3);
    assertThat(described).hasSize(2);
  }

  private void hide(TableOption<List<String>> option, String... names) {
    shop.tables.put("*", TableSettings.NONE.with(option, List.of(names)));
  }
}
