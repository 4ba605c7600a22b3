package tidemark.core.checkpoint;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tidemark.core.offset.Offset;
import tidemark.core.schema.Schema;

/**
 * A table's whole state. It commits together with the rows that it accounts for.
 *
 * @param version the version of this format
 * @param due a read of the whole table that is owed, if any
 * @param load a load in several ranges that is under way, if any
 * @param origin where the cursor stood when a table that skips its history began
 * @param exposures by source column, those that are not the usual ones. Null if there are none
 */
public record Checkpoint(
    int version,
    Instant savedAt,
    Owner owner,
    Definition definition,
    Schema schema,
    @Nullable Due due,
    @Nullable Load load,
    @Nullable String origin,
    Offset offset,
    Passes passes,
    @Nullable Map<String, Exposure> exposures) {
  public static final int VERSION = 1;

  /** The part that every version of the format shares. */
  public record Header(int version) {}

  public Checkpoint saved(Instant at) {
    return new Checkpoint(
        version, at, owner, definition, schema, due, load, origin, offset, passes, exposures);
  }

  public Checkpoint with(Offset other) {
    return new Checkpoint(
        version, savedAt, owner, definition, schema, due, load, origin, other, passes, exposures);
  }

  public Checkpoint with(Passes other) {
    return new Checkpoint(
        version, savedAt, owner, definition, schema, due, load, origin, offset, other, exposures);
  }

  public Checkpoint with(Load other) {
    return new Checkpoint(
        version, savedAt, owner, definition, schema, due, other, origin, offset, passes, exposures);
  }

  /** Abandons any load under way, and owes this one. */
  public Checkpoint owing(Due other) {
    Offset kept = other.kind() == Due.Kind.FILL ? offset : Offset.NONE;
    return new Checkpoint(
        version,
        savedAt,
        owner,
        definition,
        schema,
        other,
        null,
        origin,
        kept,
        passes.withLedger(null),
        exposures);
  }

  /** Nothing is owed or under way any more. */
  public Checkpoint loaded(Offset reached) {
    return new Checkpoint(
        version,
        savedAt,
        owner,
        definition,
        schema,
        null,
        null,
        origin,
        reached,
        passes,
        exposures);
  }

  /**
   * Nothing that is withheld can be seen any more. Rejects went too, so the next pass reads all
   * rows, unless that would append a file's edition again.
   */
  public Checkpoint scrubbed() {
    return new Checkpoint(
        version,
        savedAt,
        owner,
        definition,
        schema,
        due,
        load,
        origin,
        offset,
        definition.accumulates() ? passes : passes.withLedger(null),
        Exposure.unusual(schema, definition, column -> exposure(column).scrubbed()));
  }

  public Exposure exposure(Schema.Mapping column) {
    Exposure usual = Exposure.usual(column, definition);
    return exposures == null ? usual : exposures.getOrDefault(column.source(), usual);
  }

  /** The source columns that old rows have no values for yet. */
  public List<String> unfilled() {
    return due == null ? List.of() : due.fill();
  }

  /** Where the table stands, for people. */
  public String position() {
    if (load != null) {
      return load.done().size() + " of " + load.spans().size() + " ranges";
    }
    return requireNonNullElse(offset.floor(), "");
  }
}
