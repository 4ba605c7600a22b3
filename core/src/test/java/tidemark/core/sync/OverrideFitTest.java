package tidemark.core.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tidemark.core.settings.TableOption.COLUMNS;
import static tidemark.core.settings.TableOption.ENABLED;
import static tidemark.core.settings.TableOption.EXCLUDE;
import static tidemark.core.settings.TableOption.HASH;
import static tidemark.core.settings.TableOption.WHERE;
import static tidemark.core.settings.TableSettings.NONE;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tidemark.core.report.SyncReport;
import tidemark.core.settings.TableOption;
import tidemark.core.settings.TableSettings;
import tidemark.core.settings.Wish;

/** Data that the settings withhold never reaches the destination. */
class OverrideFitTest {
  private final Shop shop = new Shop("id");

  OverrideFitTest() {
    shop.write(1);
    shop.tables.put("*", NONE);
  }

  static Stream<Arguments> strayEntries() {
    return Stream.of(
        Arguments.of("old", NONE.with(EXCLUDE, List.of("CODE")), true),
        Arguments.of("old", NONE.with(HASH, List.of("code")), true),
        Arguments.of("old", NONE.with(WHERE, "code<>'x'"), true),
        Arguments.of("old", NONE.with(COLUMNS, List.of("id", "v")), true),
        Arguments.of("other.T", NONE.with(ENABLED, false), true),
        Arguments.of("other.t", NONE.with(EXCLUDE, List.of("gone")), true),
        Arguments.of("other.t", NONE.with(COLUMNS, List.of("gone")), true),
        Arguments.of("other.t", NONE, false),
        Arguments.of("old", NONE.with(ENABLED, false), false),
        Arguments.of("old", NONE.with(EXCLUDE, List.of("gone")), false),
        Arguments.of("old", NONE.with(COLUMNS, List.of("id", "gone")), false),
        Arguments.of("old", NONE.with(TableOption.QUERY, "q").with(HASH, List.of("code")), false),
        Arguments.of("t*", NONE.with(EXCLUDE, List.of("gone")), false));
  }

  @ParameterizedTest
  @MethodSource("strayEntries")
  void anEntryThatFitsNoTableHoldsBackThoseThatItMayMean(
      String name, TableSettings entry, boolean holds) {
    shop.tables.put(name, entry);

    if (holds) {
      assertThatThrownBy(shop::sync).hasMessageContaining(name + " withholds data");
      assertThat(shop.host.destination.tables).isEmpty();
    } else {
      assertThat(shop.sync().rowsLoaded()).isOne();
    }
  }

  @Test
  void aTableThatHashesTheColumnOrIsNamedIsNotHeldBack() {
    shop.tables.put("old", NONE.with(EXCLUDE, List.of("code")));
    shop.tables.put("*", NONE.with(HASH, List.of("code")));
    assertThat(shop.pipeline().plan(List.of("t")).toString()).doesNotContain("withholds");

    shop.tables.put("*", NONE);
    shop.tables.put("t", NONE);
    assertThat(shop.sync().rowsLoaded()).isOne();
  }

  @Test
  void onlyTheChosenColumnsArrive() {
    shop.set(COLUMNS, List.of("ID", "v")).sync();

    assertThat(shop.host.destination.live("t").get(0)).containsOnlyKeys("id", "v");
  }

  @Test
  void aHashedNumberIsStoredAsItsHashAndLeavesNoMisfit() {
    shop.set(HASH, List.of("v")).sync();

    assertThat(shop.host.destination.live("t").get(0).get("v")).asString().matches("[0-9a-f]{64}");
  }

  @Test
  void aHashWithoutAKeyIsRefused() {
    shop.hashKey = null;

    assertThatThrownBy(shop.set(HASH, List.of("code"))::sync)
        .hasMessageContaining("do not work together");
  }

  @Test
  void onlyTheTablesAskedForAreTouched() {
    shop.create("u", "id");

    assertThat(shop.pipeline().sync(new SyncRequest(List.of("u"), false, false)))
        .extracting(SyncReport::table)
        .containsExactly("u");
    assertThat(shop.pipeline().watch().list(List.of("u")))
        .extracting(Wish::name)
        .containsExactly("u");
  }
}
