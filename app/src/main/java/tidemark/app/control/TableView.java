package tidemark.app.control;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import tidemark.app.store.Change;
import tidemark.app.store.Counts;
import tidemark.core.report.Bearing;
import tidemark.core.settings.Mode;

/**
 * One table, from the daemon's memory.
 *
 * @param mode as it was last found, else as it is asked for, which may be auto
 * @param bearing null until it has been looked at, and from a change of mode to the next look
 * @param currentAt when a poll last left the destination current
 * @param dueAt when its schedule wants that again, unless nothing is expected of it
 * @param totals since the daemon started
 * @param overrides its own, without those of its pipeline
 */
public record TableView(
    String name,
    State state,
    Mode mode,
    @Nullable Bearing bearing,
    @Nullable Instant currentAt,
    @Nullable Instant dueAt,
    @Nullable Phase phase,
    @Nullable Trouble trouble,
    long deletesHeld,
    Verifying verifying,
    Counts totals,
    Change overrides) {

  /** The first of these that applies. */
  public enum State {
    SKIPPED,
    /** By itself, or with its pipeline. */
    PAUSED,
    /** It, or its whole pipeline. */
    FAILING,
    /** A first load, a reload or a fill is under way. */
    LOADING,
    /** For a first look, or for the turn or the hour of a load that it owes. */
    WAITING,
    /** It keeps up, as of {@code currentAt}. */
    CURRENT
  }

  /**
   * What it is doing now, such as "first load".
   *
   * @param rowsExpected an estimate, or 0 for none
   */
  public record Phase(String name, Instant beganAt, long rowsRead, long rowsExpected) {}

  /**
   * Its verify, as far as that has no verdict.
   *
   * @param phase while one is waiting or under way
   * @param trouble why the last one failed
   */
  public record Verifying(@Nullable Phase phase, @Nullable Trouble trouble) {}
}
