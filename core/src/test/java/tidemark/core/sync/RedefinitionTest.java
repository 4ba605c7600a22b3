package tidemark.core.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tidemark.core.schema.HashKey;
import tidemark.core.settings.Mode;
import tidemark.core.settings.TableOption;
import tidemark.core.settings.Write;
import tidemark.ports.destination.Deletes;
import tidemark.ports.destination.Layout;
import tidemark.ports.source.Column;
import tidemark.ports.type.Type;

/** What a change of the settings or of the columns owes. */
class RedefinitionTest {
  private final Shop shop = new Shop("id");

  RedefinitionTest() {
    shop.writeUpTo(3);
    shop.host.pass(Duration.ofSeconds(2));
  }

  @Test
  void rowsThatWereKeptAreNotReplacedAwayUnasked() {
    Shop log = new Shop().set(TableOption.DELETES, Deletes.IGNORE);
    log.writeUpTo(2);
    log.sync();
    log.table.rows.remove(1L);

    log.set(TableOption.HASH, List.of("updated_at")); // It leaves no cursor.

    assertThatThrownBy(log::sync).hasMessageContaining("deletes: ignore has kept");
    assertThat(log.ids()).hasSize(2);
    log.set(TableOption.WRITE, Write.REPLACE).sync();
    assertThat(log.ids()).containsExactly(2L);
  }

  @Test
  void eachOptionThatGivesTheOffsetItsMeaningReloads() {
    shop.settle();

    assertThat(shop.set(TableOption.HISTORICAL, true).sync().notes()).as("its default").isEmpty();
    assertReloads(TableOption.CURSOR_TIMEZONE, ZoneId.of("Asia/Tokyo"), "cursor_timezone");
    assertReloads(TableOption.START, "2026-01-01", "start");
    assertReloads(TableOption.QUERY, "untimed", "query");
    assertReloads(TableOption.TYPES, Map.of("v", Type.TEXT), "type of v");
    assertReloads(TableOption.TYPES, Map.of("v", Type.NUMERIC), "type of v");
  }

  @Test
  void aNewHashOrHashKeyReplacesEveryStoredValue() {
    shop.settle();
    assertThat(shop.set(TableOption.HASH, List.of("code")).sync().notes())
        .contains("Reloaded. These changed: hash of code.");
    shop.hashKey = "another";

    assertThat(shop.sync().notes()).containsExactly("Reloaded. These changed: hash of code.");
    assertThat(shop.host.destination.live("t"))
        .extracting(row -> row.get("code"))
        .hasSize(3)
        .contains(new HashKey("another").hasher().apply("secret1"))
        .noneMatch(code -> code.toString().contains("secret"));
  }

  @Test
  void theDigestsOfHashedValuesDependOnTheKey() {
    Shop twin = new Shop("id");
    twin.writeUpTo(3);
    twin.hashKey = "another";
    List.of(shop, twin).forEach(one -> one.set(TableOption.HASH, List.of("code")).sync());

    assertThat(shop.checkpoint().offset().delivered())
        .isNotEqualTo(twin.checkpoint().offset().delivered());
  }

  @Test
  void wantingTheHistoryAfterAllLoadsIt() {
    assertThat(shop.set(TableOption.HISTORICAL, false).sync().rowsLoaded()).isZero();

    shop.set(TableOption.HISTORICAL, true).sync();

    shop.assertEqual();
  }

  @Test
  void startKeepsARowOfUnknownAge() {
    shop.table.rows.get(2L).put("updated_at", null);

    shop.set(TableOption.START, "2026-06-02").sync();

    assertThat(shop.ids()).containsExactly(2L);
  }

  @Test
  void gatheredCopiesAreNeverDiscarded() {
    shop.set(TableOption.MODE, Mode.FULL_LOAD).set(TableOption.WRITE, Write.APPEND).sync();

    assertThatThrownBy(shop.set(TableOption.WRITE, Write.REPLACE)::sync)
        .hasMessageContaining("would discard");
  }

  @Test
  void appendUnderAKeyKeepsEachVersion() {
    shop.set(TableOption.WRITE, Write.APPEND).settle();
    shop.write(1);
    shop.sync();

    assertThat(shop.host.destination.tables.get("t").rows()).hasSize(4);
  }

  @Test
  void replaceFoldsNoRowsUnderAKeyThatIsOnlyClaimed() {
    shop.table.rows.values().forEach(row -> row.put("code", "same"));

    shop.set(TableOption.WRITE, Write.REPLACE).set(TableOption.KEY, List.of("code")).settle();

    shop.assertEqual();
  }

  @Test
  void aNewKeyThatRepeatsIsStoredOnce() {
    shop.table.rows.values().forEach(row -> row.put("code", "same"));
    shop.settle();

    shop.set(TableOption.KEY, List.of("code")).sync();

    assertThat(shop.ids()).hasSize(1);
  }

  @Test
  void aColumnAddedWhileAReloadIsDueDoesNotCancelIt() {
    shop.settle();
    shop.pipeline().reset(List.of(), null, false);
    shop.table.rows.remove(1L);
    shop.table.column("q", Type.BIGINT, true).rows.values().forEach(row -> row.put("q", 4L));

    assertThat(shop.sync().notes())
        .containsExactly("Column q is added, and filled for old rows.", "Reloaded. It was reset.");
    shop.assertEqual();
    assertThat(shop.host.destination.shapes.get("t").fields()).hasSize(5);
  }

  @Test
  void aFullLoadThatGainsAColumnAppendsOneCopy() {
    shop.set(TableOption.MODE, Mode.FULL_LOAD).set(TableOption.WRITE, Write.APPEND).sync();
    shop.table.column("q", Type.BIGINT, true);

    shop.sync();

    assertThat(shop.ids()).hasSize(6);
  }

  @Test
  void aResetAltersTheTableThatItsCheckpointDescribes() {
    shop.sync();
    shop.table.column("q", Type.BIGINT, true);

    shop.pipeline().reset(List.of(), null, false);

    assertThat(shop.host.destination.shapes.get("t").fields()).hasSize(5);
  }

  @Test
  void aFillOpensNoVersion() {
    shop.set(TableOption.WRITE, Write.HISTORY).settle();
    shop.table.column("q", Type.BIGINT, true).rows.values().forEach(row -> row.put("q", 4L));

    shop.sync();

    assertThat(shop.host.destination.tables.get("t").rows()).hasSize(3);
  }

  @Test
  void aDroppedColumnIsNoLongerReadAndKeepsItsValues() {
    shop.settle();
    shop.table.columns.removeIf(column -> column.name().equals("v"));
    shop.write(1);

    assertThat(shop.sync().notes()).containsExactly("Column v is no longer read. Its values stay.");
    assertThat(shop.sync().notes()).isEmpty();
    assertThat(shop.host.destination.live("t"))
        .extracting(row -> row.get("v"))
        .containsExactlyInAnyOrder(1L, 2L, 3L);
  }

  @Test
  void theLayoutSaysWhichKeysMayBeNullAndWhatCutsAKeylessTable() {
    Shop claimed = new Shop().set(TableOption.KEY, List.of("id", "v"));
    Shop keyless = new Shop();
    List.of(claimed, keyless).forEach(Shop::sync);
    Layout layout = claimed.checkpoint().schema().layout();

    assertThat(layout.fields())
        .extracting(Layout.Field::nullable)
        .containsExactly(false, true, true, true);
    assertThat(layout.rangeColumn()).isNull();
    assertThat(keyless.checkpoint().schema().layout().rangeColumn()).isEqualTo("updated_at");
  }

  @Test
  void aWiderIntegerCursorKeepsItsOffset() {
    shop.set(TableOption.CURSOR, "v").table.columns.set(2, column("v", Type.INTEGER));
    shop.settle();
    shop.table.columns.set(2, column("v", Type.BIGINT));

    assertThat(shop.sync().rowsRead()).isZero();
    assertThat(shop.checkpoint().position()).isEqualTo("4");
  }

  private static Column column(String name, Type type) {
    return new Column(name, type, type.toString(), true, false);
  }

  private <T> void assertReloads(TableOption<T> option, T value, String term) {
    assertThat(shop.set(option, value).sync().notes())
        .contains("Reloaded. These changed: " + term + ".");
  }
}
