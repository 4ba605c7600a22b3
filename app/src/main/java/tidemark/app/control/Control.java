package tidemark.app.control;

import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tidemark.app.secret.Secrets;
import tidemark.app.store.Change;
import tidemark.app.store.Event;
import tidemark.app.store.Hold;
import tidemark.app.store.Overrides;
import tidemark.app.store.QueryMode;
import tidemark.app.terminal.Screen;
import tidemark.app.terminal.Words;

/**
 * What can be done to a running daemon, through the API and the console alike. A pipeline goes by
 * its name or its id. What cannot be done is a {@link Refusal}, and has changed nothing.
 */
public final class Control {
  private final Boards boards;
  private final Screen screen;
  private final InstantSource clock;
  private final String way;

  /** The boards are the daemon's own map, in the order of their names. */
  public Control(Map<String, Board> boards, Screen screen, Secrets secrets, InstantSource clock) {
    this(new Boards(boards, secrets), screen, clock, "the API");
  }

  private Control(Boards boards, Screen screen, InstantSource clock, String way) {
    this.boards = boards;
    this.screen = screen;
    this.clock = clock;
    this.way = way;
  }

  /** The same use cases, with another way in for the log to name. */
  public Control through(String other) {
    return new Control(boards, screen, clock, other);
  }

  public Inquiries inquiries() {
    return new Inquiries(boards, clock);
  }

  /** Has each table that is not skipped verified. It does not wait for them. */
  public void verify(String pipeline) {
    Board board = boards.named(pipeline);
    board.askToVerify(
        board.view().tables().stream()
            .filter(table -> table.state() != TableView.State.SKIPPED)
            .map(TableView::name)
            .toList());
    log(board, Overrides.WHOLE_PIPELINE, "A verify was asked for.");
  }

  public void verify(String pipeline, String table) {
    Board board = boards.named(pipeline);
    String name = board.spell(table);
    board.askToVerify(List.of(name));
    log(board, name, "A verify was asked for.");
  }

  /** Has each table that is not held synced now. It does not wait for them. */
  public void runNow(String pipeline) {
    Board board = boards.named(pipeline);
    refuseIfHeld(board, Overrides.WHOLE_PIPELINE);
    board.askToRun();
  }

  public void runNow(String pipeline, String table) {
    Board board = boards.named(pipeline);
    String name = board.spell(table);
    refuseIfHeld(board, Overrides.WHOLE_PIPELINE);
    refuseIfHeld(board, name);
    board.tile(name).askToRun();
  }

  /** Says whether that changed anything. */
  public boolean pausePipeline(String pipeline, boolean paused) {
    return change(
        boards.named(pipeline),
        Overrides.WHOLE_PIPELINE,
        change -> change.withHold(paused ? Hold.PAUSED : null),
        paused ? "Paused." : "Resumed.");
  }

  /**
   * Stands in for the pipeline's {@code every} or {@code cron}. With null, the file's applies
   * again.
   */
  public void changeInterval(String pipeline, @Nullable Duration every) {
    change(
        boards.named(pipeline),
        Overrides.WHOLE_PIPELINE,
        change -> change.withEvery(every),
        every == null ? "The file's schedule applies again." : news(Change.NONE.withEvery(every)));
  }

  public void pause(String pipeline, String table) {
    hold(pipeline, table, Hold.PAUSED, "Paused.");
  }

  public void resume(String pipeline, String table) {
    hold(pipeline, table, null, "Resumed.");
  }

  public void skip(String pipeline, String table) {
    Board board = boards.named(pipeline);
    change(board, board.spell(table), change -> change.withHold(Hold.SKIPPED), "Skipped.");
  }

  /** Undoes a skip. A table that is failing is also tried again at once. */
  public void include(String pipeline, String table) {
    Board board = boards.named(pipeline);
    String name = board.spell(table);
    change(
        board,
        name,
        change -> change.hold() == Hold.SKIPPED ? change.withHold(null) : change,
        "Included.");
    if (board.view(name).trouble() != null) {
      board.tile(name).askToRun();
    }
  }

  /** Tries the mode against both ends first. Another mode or cursor reloads the table. */
  public void changeMode(String pipeline, String table, QueryMode wanted) {
    Board board = boards.named(pipeline);
    String name = board.spell(table);
    Crew crew = board.crew();
    QueryMode tried =
        boards.asked(
            () ->
                crew.ask(
                    name, (watch, wish) -> new ModeTrial(watch, crew.source(), wish).of(wanted)));
    change(
        board, name, change -> change.withQueryMode(tried), news(Change.NONE.withQueryMode(tried)));
  }

  public void dropMode(String pipeline, String table) {
    Board board = boards.named(pipeline);
    change(
        board,
        board.spell(table),
        change -> change.withQueryMode(null),
        "The file's mode applies again.");
  }

  /** Has the table read again from the beginning. */
  public void reload(String pipeline, String table) {
    reset(pipeline, table, null, "A reload was asked for.");
  }

  /** Has the table go on from this value of its cursor. */
  public void moveOffset(String pipeline, String table, String offset) {
    reset(pipeline, table, offset, "Its offset was moved to " + offset + ".");
  }

  /** It is kept in the checkpoint, so it needs no store. */
  private void reset(String pipeline, String table, @Nullable String offset, String news) {
    Board board = boards.named(pipeline);
    String name = board.spell(table);
    boards.asked(
        () -> {
          board.crew().reset(name, offset);
          return name;
        });
    board.logbook().add(Event.ofChange(name, news, clock.instant()));
    log(board, name, news);
    board.tile(name).askToRun();
  }

  private void hold(String pipeline, String table, @Nullable Hold hold, String news) {
    Board board = boards.named(pipeline);
    String name = board.spell(table);
    change(
        board,
        name,
        change -> {
          if (change.hold() == Hold.SKIPPED) {
            throw held(board, name, Hold.SKIPPED);
          }
          return change.withHold(hold);
        },
        news);
  }

  private boolean change(Board board, String table, UnaryOperator<Change> edit, String news) {
    boolean changed = boards.stored(() -> board.logbook().change(table, edit, news));
    if (changed) {
      log(board, table, news);
    }
    board.follow();
    return changed;
  }

  private void log(Board board, String table, String news) {
    screen
        .about(board.name(), table.equals(Overrides.WHOLE_PIPELINE) ? null : table)
        .log(Words.name(subject(board, table) + ": through " + way + ": " + news));
  }

  private static String news(Change change) {
    return "Set to " + Change.inOneLine(change.describe()) + ".";
  }

  private static void refuseIfHeld(Board board, String table) {
    Hold hold = board.logbook().overrides().of(table).hold();
    if (hold != null) {
      throw held(board, table, hold);
    }
  }

  private static Refusal held(Board board, String table, Hold hold) {
    return new Refusal(
        Refusal.Kind.CONFLICT,
        subject(board, table) + " is " + Words.label(hold) + ".",
        hold == Hold.SKIPPED ? "Include it first." : "Resume it first.");
  }

  private static String subject(Board board, String table) {
    return table.equals(Overrides.WHOLE_PIPELINE) ? board.name() : board.name() + "." + table;
  }
}
