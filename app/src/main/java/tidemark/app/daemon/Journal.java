package tidemark.app.daemon;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import tidemark.app.control.Board;
import tidemark.app.control.Tile;
import tidemark.app.metrics.TableMeters;
import tidemark.app.pipeline.Answer;
import tidemark.app.pipeline.SyncLine;
import tidemark.app.report.SyncView;
import tidemark.app.state.LastResults;
import tidemark.app.store.Counts;
import tidemark.app.store.Event;
import tidemark.app.store.Flow;
import tidemark.app.store.Overrides;
import tidemark.app.terminal.Screen;
import tidemark.app.terminal.Words;
import tidemark.app.work.Lanes;
import tidemark.core.report.SyncReport;
import tidemark.core.sync.Progress;
import tidemark.ports.destination.Applied;
import tidemark.ports.failure.Failure;

/**
 * Everything that happens in a pipeline passes here: to the log, the board and its metrics, the
 * history and {@code status}.
 */
final class Journal implements Progress {
  private final String pipeline;
  private final Screen screen;
  private final Board board;
  private final InstantSource clock;
  private final LastResults results;
  private final Map<String, Tile> tables = new ConcurrentHashMap<>();
  private final Map<String, Long> bytesRead = new ConcurrentHashMap<>();
  private final Map<String, Long> rowsUncommitted = new ConcurrentHashMap<>();
  private final Set<String> stopped = ConcurrentHashMap.newKeySet();
  private final Map<String, String> lastErrors = new ConcurrentHashMap<>();
  private final Map<String, Long> deletesHeld = new ConcurrentHashMap<>();

  Journal(Board board, Screen screen, LastResults results, InstantSource clock) {
    this.pipeline = board.name();
    this.screen = screen;
    this.board = board;
    this.clock = clock;
    this.results = results;
  }

  /** Begins a table's series, and says when an earlier run last left it current. */
  @Nullable Instant enrol(String table) {
    tables.put(table, board.enrol(table));
    Instant current = results.of(table).succeededAt();
    if (current != null) {
      tile(table).current(current);
    }
    return current;
  }

  void gone(String table) {
    List.of(tables, lastErrors, deletesHeld).forEach(notes -> notes.remove(table));
    board.remove(table);
    say(table, "gone from the source or the configuration. Any copy of it stays");
  }

  void listed(Set<String> names) {
    board.listed(names);
    results.pipelineRecovered();
    if (lastErrors.remove(Answer.EVERY_TABLE) != null) {
      say(Answer.EVERY_TABLE, "working again");
    }
  }

  /** While it is set, a read of the table fails at its next batch. */
  void stop(String table, boolean stop) {
    if (stop) {
      stopped.add(table);
    } else {
      stopped.remove(table);
    }
  }

  void synced(SyncReport report, Instant now) {
    String table = report.table();
    of(table).synced(report);
    tile(table).current(now);
    if (Counts.of(report).moved()) {
      results.succeeded(table);
    } else {
      results.stillCurrent(table);
    }
    board.recovered(tile(table));
    if (lastErrors.remove(table) != null) {
      say(table, "working again");
    }
    Long held = deletesHeld.put(table, report.deletesHeld());
    if (report.valuesRejected() > 0 || held == null || held != report.deletesHeld()) {
      new SyncView(report.elapsed()).warn(subject(table), report, about(table));
    }
  }

  /** Logs an error once, however often it comes back. */
  void failed(String table, Failure failure, Duration wait) {
    if (table.equals(Answer.EVERY_TABLE)) {
      board.failed(failure);
      results.pipelineFailed(failure);
    } else {
      board.failed(tile(table), failure);
      results.failed(table, failure);
    }
    if (failure.getMessage().equals(lastErrors.put(table, failure.getMessage()))) {
      about(table).debug(tryingAgain(table, failure, wait));
    } else {
      String name = table.equals(Answer.EVERY_TABLE) ? Overrides.WHOLE_PIPELINE : table;
      board.logbook().add(Event.ofFailure(name, failure, clock.instant()));
      about(table).error(tryingAgain(table, failure, wait), failure.remedy());
      about(table).trace(failure);
    }
  }

  /** Logs news of a table, or of {@link Answer#EVERY_TABLE}. */
  void say(String table, String news) {
    about(table).log(subject(table) + ": " + news);
  }

  @Override
  public void began(String table, String phase, long expectedRows) {
    tile(table).began(phase, expectedRows, clock.instant());
    about(table).debug(subject(table) + ": " + phase);
  }

  @Override
  public void read(String table, long rows, long bytes) {
    of(table).read(rows, bytes);
    bytesRead.merge(table, bytes, Long::sum);
    rowsUncommitted.merge(table, rows, Long::sum);
    Lanes.stopIf(stopped.contains(table));
  }

  @Override
  public void committed(String table, Applied applied) {
    of(table).committed(applied);
    if (results.committed(table)) {
      board.recovered(tile(table));
    }
    long read = requireNonNullElse(rowsUncommitted.remove(table), 0L);
    Counts counts = new Counts(read, applied.loaded(), applied.deleted(), applied.rejected());
    // Rows that were only read again are left out, or an idle table could keep the store busy.
    if (counts.moved()) {
      tile(table).committed(counts);
      board.logbook().add(new Flow(table, clock.instant(), counts));
    }
  }

  @Override
  public void retrying(String table, Failure failure, Duration wait) {
    board.failed(tile(table), failure);
    results.retrying(table, failure);
    about(table).warning(tryingAgain(table, failure, wait), "");
    about(table).trace(failure);
  }

  @Override
  public void finished(SyncReport report) {
    tile(report.table()).ended();
    rowsUncommitted.remove(report.table());
    Event.ofSync(report, clock.instant()).ifPresent(board.logbook()::add);
    Long bytes = bytesRead.remove(report.table());
    String line = SyncLine.of(pipeline, report, bytes == null ? 0 : bytes);
    boolean moved = Counts.of(report).moved();
    if (moved || report.failure() == null) {
      report.notes().forEach(note -> say(report.table(), note));
    }
    if (moved) {
      about(report.table()).log(line);
    } else {
      about(report.table()).debug(line);
    }
  }

  Tile tile(String table) {
    return requireNonNull(tables.get(table));
  }

  private TableMeters of(String table) {
    return tile(table).meters();
  }

  private Screen about(String table) {
    return screen.about(pipeline, table.equals(Answer.EVERY_TABLE) ? null : table);
  }

  private String tryingAgain(String table, Failure failure, Duration wait) {
    return SyncLine.tryingAgain(subject(table), failure, wait);
  }

  private String subject(String table) {
    return Words.name(table.equals(Answer.EVERY_TABLE) ? pipeline : pipeline + "." + table);
  }
}
