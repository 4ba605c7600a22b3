package tidemark.core.dedup;

import java.util.List;
import tidemark.core.settings.Mode;
import tidemark.core.settings.TableOption;
import tidemark.core.settings.Wish;
import tidemark.core.settings.Write;
import tidemark.ports.destination.Deletes;
import tidemark.ports.destination.Layout;
import tidemark.ports.failure.Failure;

/**
 * How rows that are read again, changed or gone reach the destination.
 *
 * @param key the source columns that identify a row; empty where rows are a multiset
 * @param distinct whether one complete read never gives a row's identity twice
 * @param accumulates whether each run adds a whole copy, so that nothing is ever matched
 * @param sparesFlagged nobody asked for a replacement, so the rows stay that were flagged as
 *     deleted while the table still had a key or a timestamp
 */
public record WritePolicy(
    Write write,
    List<String> key,
    boolean distinct,
    Deletes deletes,
    boolean accumulates,
    boolean sparesFlagged) {

  /**
   * Chooses the policy, or refuses one that cannot work.
   *
   * @param enforced whether the source guarantees that the key is unique
   */
  public static WritePolicy of(Wish wish, Mode mode, List<String> key, boolean enforced) {
    boolean full = mode == Mode.FULL_LOAD;
    Write write =
        wish.given(TableOption.WRITE)
            .orElse(full ? Write.REPLACE : key.isEmpty() ? Write.APPEND : Write.MERGE);
    if (write == Write.REPLACE) {
      boolean unasked =
          wish.get(TableOption.MODE) == Mode.AUTO
              && wish.given(TableOption.WRITE).isEmpty()
              && wish.get(TableOption.DELETES) != Deletes.HARD;
      // A key that is only claimed could fold rows that the copy must have.
      return new WritePolicy(write, enforced ? key : List.of(), true, Deletes.HARD, false, unasked);
    }
    if (write == Write.APPEND && full) {
      return new WritePolicy(write, List.of(), true, Deletes.IGNORE, true, false);
    }
    if (write != Write.APPEND && key.isEmpty()) {
      throw Failure.refused(
          "write: " + write + " matches rows by key, and " + wish.name() + " has none.",
          "Name the identifying columns in `key`, or use write: "
              + (full ? "replace." : "append."));
    }
    return new WritePolicy(
        write, key, key.isEmpty() || enforced, wish.get(TableOption.DELETES), false, false);
  }

  /** Refuses to replace, unasked, a table that may hold rows which the source no longer has. */
  public void requireKeepsIgnoredDeletes(Wish wish, Write earlier) {
    if (write == Write.REPLACE
        && earlier != Write.REPLACE
        && wish.given(TableOption.WRITE).isEmpty()
        && wish.get(TableOption.DELETES) == Deletes.IGNORE) {
      throw Failure.refused(
          wish.name()
              + " would now be read in mode full_load and replaced, which removes the rows that deletes: ignore has kept.",
          "Give it a `key` or `cursor` and a mode that uses it, load into a new table with `as`, or accept that with write: replace.");
    }
  }

  public boolean keyless() {
    return key.isEmpty();
  }

  public Layout.Versions versions() {
    return switch (write) {
      case MERGE, REPLACE -> Layout.Versions.LATEST;
      case HISTORY -> Layout.Versions.HISTORY;
      case APPEND -> keyless() ? Layout.Versions.LATEST : Layout.Versions.APPENDED;
    };
  }
}
