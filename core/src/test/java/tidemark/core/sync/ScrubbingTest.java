package tidemark.core.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static tidemark.core.settings.TableOption.COLUMNS;
import static tidemark.core.settings.TableOption.EXCLUDE;
import static tidemark.core.settings.TableOption.HASH;
import static tidemark.core.settings.TableOption.WRITE;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tidemark.core.checkpoint.Checkpoint;
import tidemark.core.schema.HashKey;
import tidemark.core.settings.TableSettings;
import tidemark.core.settings.Write;
import tidemark.ports.source.Column;
import tidemark.ports.type.Type;

/** What `exclude` and `hash` do about the values that were loaded before them. */
class ScrubbingTest {
  private static final List<String> CODE = List.of("code");
  private static final List<String> OTHERS = List.of("id", "v", "updated_at");

  private final Shop shop = new Shop("id");

  /** Row 1 has an old version, and row 2 is deleted. */
  ScrubbingTest() {
    shop.writeUpTo(2);
    shop.set(WRITE, Write.HISTORY).settle();
    shop.write(1);
    Map<String, Object> row = new HashMap<>(shop.table.rows.get(1L));
    row.put("code", "changed");
    shop.table.rows.put(1L, row);
    shop.table.rows.remove(2L);
    shop.host.pass(Duration.ofSeconds(2));
    shop.reconcile();
  }

  @Test
  void anExcludedColumnIsEmptiedOnceAndPlanSaysSoFirst() {
    shop.set(EXCLUDE, CODE);
    String sentence = "In every stored row, old versions included, code is emptied.";
    assertThat(shop.pipeline().plan(List.of("t")).toString()).contains(sentence);
    assertThat(codes()).doesNotContainNull();

    assertThat(shop.sync().notes()).containsExactly(sentence);

    assertThat(codes()).containsExactly(null, null, null);
    assertThat(shop.sync().notes()).isEmpty();
  }

  @Test
  void aColumnThatIsOnlyLeftOutKeepsItsValuesUntilItIsExcluded() {
    shop.set(COLUMNS, OTHERS).sync();
    assertThat(codes()).containsExactlyInAnyOrder("secret1", "changed", "secret2");

    shop.set(EXCLUDE, CODE).sync();

    assertThat(codes()).containsExactly(null, null, null);
  }

  @Test
  void anUpgradeErasesNothing() {
    shop.set(COLUMNS, OTHERS).sync();
    forgetExposures();

    shop.set(EXCLUDE, CODE).sync();

    assertThat(codes()).doesNotContainNull();
  }

  @Test
  void aHashReachesEveryVersionAndOpensNone() {
    shop.set(HASH, CODE).sync();

    assertEachIsHashedOnce();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void aKillAfterAnyCommitNeitherSkipsNorRepeatsTheHash(int commits) {
    shop.set(HASH, List.of("code", "v")); // The number must first become text.
    int last = shop.host.destination.writes + commits;
    shop.host.destination.afterCommit =
        () -> {
          if (shop.host.destination.writes == last) {
            throw new IllegalStateException("killed");
          }
        };
    assertThat(shop.syncAll().get(0).failure()).hasMessageContaining("killed");

    shop.sync();

    assertEachIsHashedOnce();
  }

  @Test
  void aHashThatWasOffForAWhileDoesNotHashItsOwnHashes() {
    shop.set(HASH, CODE).sync();
    shop.set(HASH, List.of()).sync();

    shop.set(HASH, CODE).sync();

    assertThat(codes()).hasSameElementsAs(hashes("secret1", "changed", "secret2"));
  }

  @Test
  void aValueThatOnlyLooksLikeAHashIsHashed() {
    String token = "f".repeat(64);
    shop.write(3);
    shop.table.rows.get(3L).put("code", token);
    shop.reconcile();
    shop.table.rows.remove(3L);

    shop.set(HASH, CODE).sync();

    assertThat(codes()).doesNotContain(token).containsAll(hashes(token));
  }

  @Test
  void anUpgradeHashesNoHashAgain() {
    shop.set(HASH, CODE).sync();
    shop.set(COLUMNS, OTHERS).sync();
    forgetExposures();

    shop.set(COLUMNS, List.of("id", "code")).sync();

    assertEachIsHashedOnce();
  }

  @Test
  void aColumnThatIsNoLongerCopiedIsHashedToo() {
    shop.set(COLUMNS, List.of("id", "updated_at")).sync();

    shop.set(HASH, List.of("code", "v")).sync();

    assertEachIsHashedOnce();
    assertThat(shop.checkpoint().schema().column("v").type()).isEqualTo(Type.TEXT);
    assertThat(shop.sync().notes()).isEmpty();
  }

  @Test
  void aGlobReachesAColumnThatTheSourceHasDropped() {
    shop.table.columns.removeIf(column -> column.name().equals("code"));
    shop.sync();

    shop.tables.put("*", TableSettings.NONE.with(EXCLUDE, List.of("CODE")));
    shop.sync();

    assertThat(codes()).containsExactly(null, null, null);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void whatARestoreBringsBackIsScrubbedAgain(boolean hashes) {
    MemoryDestination destination = shop.host.destination;
    List<MemoryDestination.Version> backup = destination.tables.get("t").rows();
    shop.set(hashes ? HASH : EXCLUDE, CODE).sync();
    List<Object> scrubbed = codes();
    destination.tables.compute(
        "t",
        (name, table) -> new MemoryDestination.Table(backup, table.fence(), table.checkpoint()));
    destination.intact = false;

    shop.sync();
    destination.intact = false; // As after a reload that failed.
    shop.sync();

    assertThat(codes()).isEqualTo(scrubbed);
  }

  @Test
  void aFloatIsHashedAsTheSourceWouldSpellIt() {
    shop.table.columns.set(1, new Column("code", Type.DOUBLE, "float8", true, false));
    shop.table.rows.clear();
    shop.sync();
    shop.host.destination.tables.get("t").rows().forEach(row -> row.values().put("code", "1e+20"));

    shop.set(HASH, CODE).sync();

    assertThat(codes()).hasSameElementsAs(hashes("1.0E20"));
  }

  /** Leaves the checkpoint as 0.1.0 would have written it. */
  private void forgetExposures() {
    String released = shop.host.write(withoutExposures(shop.checkpoint()));
    shop.host.destination.tables.compute(
        "t", (name, table) -> new MemoryDestination.Table(table.rows(), table.fence(), released));
  }

  private void assertEachIsHashedOnce() {
    assertThat(codes())
        .containsExactlyInAnyOrderElementsOf(hashes("secret1", "changed", "secret2"));
  }

  private List<Object> codes() {
    return shop.host.destination.tables.get("t").rows().stream()
        .map(version -> version.values().get("code"))
        .toList();
  }

  private List<String> hashes(String... texts) {
    return Stream.of(texts).map(new HashKey(shop.hashKey).hasher()).toList();
  }

  private static Checkpoint withoutExposures(Checkpoint c) {
    return new Checkpoint(
        c.version(),
        c.savedAt(),
        c.owner(),
        c.definition(),
        c.schema(),
        c.due(),
        c.load(),
        c.origin(),
        c.offset(),
        c.passes(),
        null);
  }
}
