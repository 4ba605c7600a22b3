package tidemark.app.pipeline;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import tidemark.app.state.LastResults;
import tidemark.app.terminal.Bar;
import tidemark.app.terminal.Screen;
import tidemark.core.report.SyncReport;
import tidemark.core.sync.Progress;
import tidemark.ports.destination.Applied;
import tidemark.ports.failure.Failure;

/** A bar for each busy table on a terminal, and elsewhere a log line when a table is done. */
final class TableProgress implements Progress, AutoCloseable {
  private final String pipeline;
  private final Screen screen;
  private final LastResults results;
  private final Vigil vigil;
  private final boolean syncing;
  private final Map<String, Bar> bars = new ConcurrentHashMap<>();
  private final Map<Thread, String> latestTable = new ConcurrentHashMap<>();
  private final Map<String, Long> bytesRead = new ConcurrentHashMap<>();

  /** Only while it is syncing does {@code status} hear of a failure. */
  TableProgress(String pipeline, Screen screen, LastResults results, Vigil vigil, boolean syncing) {
    this.vigil = vigil;
    this.syncing = syncing;
    this.pipeline = pipeline;
    this.screen = screen;
    this.results = results;
  }

  @Override
  public void began(String table, String phase, long expectedRows) {
    if (screen.isTerminal()) {
      // Only a sync reports a table's end, but a thread that begins another table is done too.
      String previous = latestTable.put(Thread.currentThread(), table);
      endBar(previous == null ? table : previous);
      endBar(table);
      bars.put(table, new Bar(screen, table + ": " + phase, expectedRows));
    }
  }

  @Override
  public void read(String table, long rows, long bytes) {
    vigil.heard();
    bytesRead.merge(table, bytes, Long::sum);
    Bar bar = bars.get(table);
    if (bar != null) {
      bar.advance(rows);
    }
  }

  @Override
  public void committed(String table, Applied applied) {
    vigil.heard();
    results.committed(table);
  }

  @Override
  public void retrying(String table, Failure failure, Duration wait) {
    // While it lists the tables, the core gives the pipeline's name in place of one.
    boolean listing = table.equals(pipeline);
    if (syncing && !listing) {
      results.retrying(table, failure);
    }
    screen.warning(
        SyncLine.tryingAgain(listing ? pipeline : pipeline + "." + table, failure, wait), "");
    screen.trace(failure);
  }

  @Override
  public void finished(SyncReport report) {
    endBar(report.table());
    // Kept now, so that a run that is killed later still counts for this table.
    if (report.failure() == null) {
      results.succeeded(report.table());
    } else {
      results.failed(report.table(), report.failure());
    }
    if (!screen.isTerminal()) {
      long bytes = bytesRead.getOrDefault(report.table(), 0L);
      screen.log(SyncLine.of(pipeline, report, bytes));
    }
  }

  private void endBar(String table) {
    Bar bar = bars.remove(table);
    if (bar != null) {
      bar.close();
    }
  }

  @Override
  public void close() {
    bars.keySet().forEach(this::endBar);
  }
}
