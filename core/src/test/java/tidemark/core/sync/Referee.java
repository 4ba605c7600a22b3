package tidemark.core.sync;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tidemark.ports.source.Column;

/** Judges a history by reading both ends, after every commit and once it is over. */
final class Referee {
  private final Host host;
  private final Scenario.Key key;
  private final Map<List<Object>, Long> newestVersions = new HashMap<>();
  private MemoryDestination.Table backup;

  /** From then on, rows may rightly go back. */
  boolean sourceRestored;

  Referee(Host host, Scenario scenario) {
    this.host = host;
    this.key = scenario.key();
    host.destination.afterCommit = this::checkNothingIsDoubledOrStale;
  }

  void backUpDestination() {
    backup = host.destination.tables.get("t");
  }

  /** Drops the table if there is no backup. */
  void restoreDestination() {
    host.destination.tables.compute("t", (name, table) -> backup);
    newestVersions.clear();
  }

  void assertEndsEqual() {
    MemorySource.Table source = host.source.tables.get("t");
    List<String> columns = source.columns.stream().map(Column::name).toList();
    assertThat(texts(host.destination.live("t"), columns))
        .isEqualTo(texts(source.rows.values(), columns));
  }

  private void checkNothingIsDoubledOrStale() {
    if (key == Scenario.Key.NONE) {
      return;
    }
    Set<List<Object>> seen = new HashSet<>();
    for (Map<String, Object> row : host.destination.live("t")) {
      List<Object> id = Rows.pick(row, key.columns());
      long version = (Long) row.get("version");
      boolean stale = newestVersions.merge(id, version, Math::max) > version && !sourceRestored;
      if (!seen.add(id) || stale) {
        throw new AssertionError("doubled, or overwritten by an older read: " + row);
      }
    }
  }

  private static List<String> texts(Collection<Map<String, Object>> rows, List<String> columns) {
    return rows.stream().map(row -> Rows.pick(row, columns).toString()).sorted().toList();
  }
}
