package tidemark.app.daemon;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import tidemark.app.config.Configuration;
import tidemark.app.config.Configuration.Route;
import tidemark.app.control.Board;
import tidemark.app.control.Control;
import tidemark.app.metrics.Metrics;
import tidemark.app.metrics.PipelineMeters;
import tidemark.app.store.Archive;
import tidemark.app.store.Logbook;
import tidemark.app.store.PipelineKey;
import tidemark.app.work.Background;

/** The running pipelines, each on a thread of its own. */
final class Daemon {
  private static final Duration TO_SAVE_HISTORY = Duration.ofMillis(500);

  private final Tools tools;
  private final Metrics metrics;
  private final Map<String, Running> pipelines = new ConcurrentHashMap<>();
  private final Map<String, Board> boards = new ConcurrentSkipListMap<>();
  private final Archive archive;
  private final Map<String, Assignment> assigned = new HashMap<>();
  private volatile boolean stopping;

  private record Running(Keeper keeper, Thread thread, Board board) {}

  Daemon(Tools tools, Metrics metrics) {
    this.tools = tools;
    this.metrics = metrics;
    this.archive = new Archive(tools.screen(), tools.clock());
  }

  Control control() {
    return new Control(boards, tools.screen(), tools.secrets(), tools.clock());
  }

  /** Saves the history, and takes up overrides that a command has dropped. */
  void tendStore() {
    archive.tend();
  }

  /**
   * Starts, restarts and ends pipelines to match, and leaves the unchanged ones alone. One thread
   * calls it.
   */
  void apply(Configuration configuration, List<String> tables) {
    Map<String, Logbook> logbooks =
        archive.open(
            tools.states().store(configuration),
            configuration.routes().stream()
                .map(route -> PipelineKey.of(configuration, route))
                .toList());
    if (stopping) {
      return;
    }
    Map<String, Assignment> before = new HashMap<>(assigned);
    assigned.clear();
    for (Route route : configuration.routes()) {
      Assignment assignment = new Assignment(route, configuration, tables);
      Running running = pipelines.get(route.name());
      assigned.put(route.name(), assignment);
      if (running == null) {
        pipelines.put(route.name(), start(assignment, requireNonNull(logbooks.get(route.name()))));
      } else if (!assignment.equals(before.get(route.name()))) {
        running.board().reconfigure(route);
        running.keeper().assign(assignment);
      }
    }
    pipelines.forEach(
        (name, running) -> {
          if (!assigned.containsKey(name)) {
            running.keeper().assign(null);
            boards.remove(name);
            running.board().meters().remove();
            pipelines.remove(name);
          }
        });
  }

  private Running start(Assignment assignment, Logbook logbook) {
    PipelineMeters meters = metrics.pipeline(assignment.route().name());
    Board board = new Board(assignment.route(), logbook, meters, tools.secrets(), tools.clock());
    boards.put(board.name(), board);
    Keeper keeper = new Keeper(assignment, board, tools);
    return new Running(keeper, Background.start("pipeline", keeper), board);
  }

  boolean isStarting() {
    return pipelines.values().stream().anyMatch(one -> one.keeper().health() == Health.STARTING);
  }

  boolean isReady() {
    return !stopping
        && pipelines.values().stream()
            .allMatch(
                one ->
                    one.keeper().health() == Health.WORKING
                        || one.board().logbook().overrides().isPaused());
  }

  /**
   * Ends every pipeline, and says whether all had closed in time. It takes no lock, since a reload
   * may be waiting for the store.
   */
  boolean stop(Duration limit) {
    stopping = true;

    pipelines.values().forEach(running -> running.keeper().assign(null));
    boolean closed =
        Background.await(pipelines.values().stream().map(Running::thread).toList(), limit);
    // On a thread, since a locked store must not hold up the exit.
    Uninterruptibles.joinUninterruptibly(Background.start("store", archive::tend), TO_SAVE_HISTORY);
    return closed;
  }
}
