package tidemark.core.checkpoint;

import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tidemark.core.mode.Withheld;
import tidemark.core.schema.Schema;

/**
 * What one column's stored values show, as far as `exclude` and `hash` are concerned.
 *
 * @param holdsHashes whether some may be hashes already, which must not be hashed again
 */
public record Exposure(State state, boolean holdsHashes) {
  /** How far the column is withheld. */
  public enum State {
    READABLE,
    TO_ERASE,
    ERASED,
    TO_HASH,
    HASHED,
    /** It has had nothing but hashes, so no backup has more. */
    ALWAYS_HASHED,
    /** It was retired by 0.1.0, which promised that its values stay. */
    UNRECORDED
  }

  public boolean isOwed() {
    return state == State.TO_ERASE || state == State.TO_HASH;
  }

  /** That of a column which the checkpoint does not list. */
  static Exposure usual(Schema.Mapping column, Definition definition) {
    if (column.retired()) {
      return new Exposure(State.UNRECORDED, true);
    }
    boolean hashed = definition.hashes(column.source());
    return new Exposure(hashed ? State.ALWAYS_HASHED : State.READABLE, hashed);
  }

  /** What a checkpoint must list, by source column. Most tables have none, and get null. */
  static @Nullable Map<String, Exposure> unusual(
      Schema schema, Definition definition, Function<Schema.Mapping, Exposure> exposure) {
    Map<String, Exposure> listed = new TreeMap<>();
    for (Schema.Mapping column : schema.columns()) {
      Exposure found = exposure.apply(column);
      if (!found.equals(usual(column, definition))) {
        listed.put(column.source(), found);
      }
    }
    return listed.isEmpty() ? null : listed;
  }

  /**
   * What the settings now make of it.
   *
   * @param intact false if the table was restored, perhaps from before a scrub
   */
  Exposure under(Withheld withheld, Schema.Mapping column, boolean intact) {
    if (!withheld.includes(column.source())) {
      return new Exposure(State.READABLE, holdsHashes);
    }
    boolean excluded = withheld.excluded().contains(column.source());
    boolean settled =
        switch (state) {
          case ERASED -> excluded && intact;
          case HASHED -> !excluded && intact;
          case ALWAYS_HASHED -> !excluded;
          case UNRECORDED -> column.retired();
          case READABLE, TO_ERASE, TO_HASH -> false;
        };
    return settled ? this : new Exposure(excluded ? State.TO_ERASE : State.TO_HASH, holdsHashes);
  }

  Exposure scrubbed() {
    boolean hashed = state == State.TO_HASH;
    return isOwed() ? new Exposure(hashed ? State.HASHED : State.ERASED, hashed) : this;
  }
}
