package tidemark.plugins.duckdb;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tidemark.ports.destination.Advance;
import tidemark.ports.destination.Applied;
import tidemark.ports.destination.Apply;
import tidemark.ports.destination.Deletes;
import tidemark.ports.destination.Destination;
import tidemark.ports.destination.DestinationTable;
import tidemark.ports.destination.Fence;
import tidemark.ports.destination.Layout;
import tidemark.ports.destination.Layout.Versions;
import tidemark.ports.destination.Stage;
import tidemark.ports.destination.Stored;
import tidemark.ports.failure.Failure;
import tidemark.ports.filter.Filter;
import tidemark.testkit.destination.Replica;
import tidemark.testkit.destination.Rows;

/** Where DDL commits by itself, a crash between any two statements loses nothing. */
class CutShortTest {
  private static final Layout BEFORE = Rows.layout("*id int", "v int", "w date");
  private static final Layout AFTER =
      Rows.layout(Versions.HISTORY, "*id bigint", "v text", "w date", "q int");
  private static final Fence FIRST = new Fence(1, 0);

  @TempDir Path folder;
  private final PlainWarehouse warehouse = new PlainWarehouse();

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aCreationIsTakenUpAgain(boolean sameShape) throws SQLException {
    DuckDbSite site = new DuckDbSite(folder.resolve("w.duckdb"));
    try (Destination destination = warehouse.open(site.endpoint(Map.of()))) {
      boolean finished = false;
      for (int life = 0; !finished; life++) {
        String name = "t" + life;
        Replica.create(destination, name, Rows.layout("older text")).load(new Apply.Insert(), "a");
        site.run("main", "DROP TABLE " + name);
        DestinationTable table = destination.table(name);
        finished =
            survives(life, () -> table.reshape(null, BEFORE, new Advance(null, FIRST, "new")));

        if (table.find() instanceof Stored.Absent) {
          Replica again = Replica.create(destination, name, sameShape ? BEFORE : AFTER);
          assertThat(again.load(new Apply.Insert(), "1|2|∅|∅").loaded()).isEqualTo(1);
        } else {
          assertThat(table.find()).isEqualTo(new Stored.Ours(FIRST, "new", true));
        }
      }
    }
  }

  /** Of two creators that raced, the one that was to give way has died and left its row. */
  @ParameterizedTest
  @CsvSource({"9, 0, first", "0, 2, second", "2, 1, second", "0, 1, first"})
  void theCheckpointThatHasComeFurthestIsInForce(long epoch, long sequence, String inForce)
      throws SQLException {
    DuckDbSite site = new DuckDbSite(folder.resolve("w.duckdb"));
    try (Destination destination = warehouse.open(site.endpoint(Map.of()))) {
      DestinationTable table = destination.table("t");
      table.reshape(null, BEFORE, new Advance(null, new Fence(1, 1), "first"));
      site.run(
          "main",
          "INSERT INTO _tm_checkpoints SELECT * REPLACE (%s AS epoch, %s AS sequence, 'second' AS checkpoint) FROM _tm_checkpoints"
              .formatted(epoch, sequence));

      assertThat(((Stored.Ours) table.find()).checkpoint()).isEqualTo(inForce);
    }
  }

  @Test
  void aChangeOfShapeIsCompletedByTheNextLoad() throws SQLException {
    DuckDbSite site = new DuckDbSite(folder.resolve("w.duckdb"));
    try (Destination destination = warehouse.open(site.endpoint(Map.of()))) {
      boolean finished = false;
      for (int life = 0; !finished; life++) {
        Replica replica = Replica.create(destination, "t" + life, BEFORE);
        replica.load(new Apply.Insert(), "1|7|∅", "2|8|∅");
        Advance reshaped = replica.next();
        DestinationTable table = replica.table();
        finished = survives(life, () -> table.reshape(BEFORE, AFTER, reshaped));
        if (!((Stored.Ours) table.find()).fence().equals(reshaped.next())) {
          table.reshape(BEFORE, AFTER, reshaped);
        }

        try (Stage stage =
            table.stage(AFTER, new Apply.Merge(Filter.ALL, Deletes.SOFT), Instant.now())) {
          stage.add(Rows.batch(AFTER.loaded(), List.of("1|7|∅|∅", "2|x|∅|5")));
          assertThat(stage.commit(new Advance(reshaped.next(), new Fence(2, 0), "{}")))
              .as("after %s statements", life)
              .isEqualTo(new Applied(1, 0, 0));
        }
        assertThat(site.run("main", "SELECT id, v, _tm_active FROM t" + life + " ORDER BY ALL"))
            .hasToString("[[1, 7, true], [2, 8, false], [2, x, true]]");
        assertThat(site.run("main", "DESCRIBE t" + life).toString())
            .doesNotContain("_tm_new", "_tm_old");
      }
    }
  }

  private boolean survives(int life, Runnable work) {
    warehouse.life.set(life);
    try {
      work.run();
      return true;
    } catch (Failure died) {
      assertThat(died).hasMessage("It died.");
      return false;
    } finally {
      warehouse.life.set(Integer.MAX_VALUE);
    }
  }
}
