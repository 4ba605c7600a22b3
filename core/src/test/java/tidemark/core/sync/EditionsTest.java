package tidemark.core.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tidemark.core.schema.HashKey;
import tidemark.core.settings.Mode;
import tidemark.core.settings.TableOption;
import tidemark.core.settings.Write;
import tidemark.ports.destination.Deletes;
import tidemark.ports.source.Column;
import tidemark.ports.source.Edition;
import tidemark.ports.source.Traits;
import tidemark.ports.type.Type;

/** A table that is a file. */
class EditionsTest {
  private final Shop shop = new Shop("id");
  private int editions;

  @Test
  void anEditionIsReadOnceUnlessAskedAgain() {
    export(3, true);

    assertThat(shop.sync().mode()).isEqualTo(Mode.ADVANCED_FULL_LOAD);
    assertThat(shop.sync().rowsRead()).isZero();
    assertThat(shop.reconcile().rowsRead()).isEqualTo(3);
    export(2, true);
    assertThat(shop.sync().rowsDeleted()).isOne();
  }

  @Test
  void anEditionIsAppendedOnceEvenIfAskedAgain() {
    export(3, true);
    shop.set(TableOption.MODE, Mode.FULL_LOAD).set(TableOption.WRITE, Write.APPEND).sync();

    shop.reconcile();

    assertThat(shop.ids()).hasSize(3);
  }

  @Test
  void anEditionIsAppendedOnceToATableThatWasEmptied() {
    export(3, true);
    shop.set(TableOption.MODE, Mode.FULL_LOAD).set(TableOption.WRITE, Write.APPEND).sync();
    shop.host.destination.tables.compute(
        "t",
        (name, table) -> new MemoryDestination.Table(List.of(), table.fence(), table.checkpoint()));
    shop.host.destination.intact = false;

    shop.sync();
    shop.sync();

    assertThat(shop.ids()).hasSize(3);
  }

  @Test
  void aHashAppendsNoEditionAgainAndNoRepairComesBeforeIt() {
    export(1, true);
    shop.set(TableOption.MODE, Mode.FULL_LOAD).set(TableOption.WRITE, Write.APPEND).sync();
    shop.set(TableOption.HASH, List.of("code"));

    assertThat(shop.pipeline().verify(List.of(), true).toString()).contains("has a load to finish");
    shop.sync();

    assertThat(shop.host.destination.live("t"))
        .extracting(row -> row.get("code"))
        .containsExactly(new HashKey(shop.hashKey).hasher().apply("secret1"));
  }

  @Test
  void anEditionIsAppendedOnceEvenIfKilledAfterEachCommit() {
    shop.set(TableOption.MODE, Mode.FULL_LOAD).set(TableOption.WRITE, Write.APPEND);
    shop.host.destination.afterCommit =
        () -> {
          throw new IllegalStateException("killed");
        };

    for (int step = 0; step < 3; step++) {
      if (step < 2) {
        export(3, true);
      } else {
        shop.set(TableOption.EXCLUDE, List.of("code"));
      }
      for (int run = 0; run < 4; run++) {
        shop.host.pass(Duration.ofSeconds(1));
        shop.syncAll();
      }
    }

    assertThat(shop.ids()).hasSize(6);
    assertThat(shop.host.destination.live("t")).noneMatch(row -> row.containsKey("code"));
  }

  @ParameterizedTest
  @CsvSource({
    "3, true, 0, true, true",
    "3, true, 2, false, true",
    "1002, true, 500, true, true",
    "1002, true, 501, true, false",
    "3, false, 2, false, false",
    "3, true, 3, false, false"
  })
  void aFileThatLooksCutShortDeletesNothingUntilItIsAllowed(
      int rows, boolean closed, int nextRows, boolean nextClosed, boolean refused) {
    export(rows, closed);
    shop.sync();
    export(nextRows, nextClosed);

    if (refused) {
      assertThatThrownBy(shop::sync).hasMessageContaining("cut short");
      assertThat(shop.ids()).hasSize(rows);
    }
    shop.sync(false, refused);
    shop.assertEqual();
  }

  @Test
  void deletesThatWereIgnoredAreMadeOnceTheyNoLongerAre() {
    export(3, true);
    shop.set(TableOption.DELETES, Deletes.IGNORE).sync();
    export(2, true);
    shop.sync();

    assertThat(shop.set(TableOption.DELETES, Deletes.SOFT).sync().rowsDeleted()).isOne();
  }

  @Test
  void aColumnThatIsEmptyOnceKeepsItsType() {
    export(3, true);
    shop.sync();
    shop.table.columns.set(2, new Column("v", Type.TEXT, "text", true, false));
    shop.table.rows.values().forEach(row -> row.put("v", null));
    publish(new Edition("empty", true, Set.of("v"), Set.of()));

    assertThat(shop.pipeline().plan(List.of()).toString())
        .contains("destinationName=v, destinationType=bigint");
  }

  @Test
  void aKeyThatRepeatsAndACursorAreRefused() {
    publish(new Edition("repeats", true, Set.of(), Set.of("id")));
    assertThatThrownBy(shop::sync).hasMessageContaining("does not tell the rows");

    export(1, true);
    assertThatThrownBy(shop.set(TableOption.CURSOR, "updated_at")::sync)
        .hasMessageContaining("needs no cursor");
  }

  private void export(int rows, boolean closed) {
    shop.host.pass(Duration.ofSeconds(1));
    shop.table.rows.clear();
    shop.writeUpTo(rows);
    publish(new Edition("edition " + ++editions, closed, Set.of(), Set.of()));
  }

  private void publish(Edition edition) {
    shop.host.source.traits.put(
        "t",
        new Traits(Optional.empty(), "", Optional.empty(), Optional.empty(), Optional.of(edition)));
  }
}
