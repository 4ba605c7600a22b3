package tidemark.ports.destination;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tidemark.ports.failure.Failure;
import tidemark.ports.filter.Filter;

/**
 * One table, with its checkpoint and its rejects. Filters that reach it name integer, date or
 * timestamp columns, one to a range, in the destination's names.
 */
public interface DestinationTable {
  /** Reads what is there now. It writes nothing. */
  Stored find();

  /**
   * Creates or alters the table, together with its checkpoint. Fields are only ever added, widened
   * or turned into text, and values are kept. A table that turns from {@code LATEST} to {@code
   * HISTORY} keeps each row as its first version. The key may change.
   *
   * @param from null to create the table, and the schema if need be
   */
  void reshape(@Nullable Layout from, Layout to, Advance advance);

  /** Whether it takes {@link Apply.Create}, which loads a small table in one transaction. */
  default boolean createsWithRows() {
    return false;
  }

  /** The statements by which {@link #reshape} would change the table, for people. */
  List<String> ddl(@Nullable Layout from, Layout to);

  /** Builds whatever keeps the cost of merges in step with the change. Harmless to repeat. */
  void index(Layout layout);

  /** Counts the rows, or the current versions, that are not deleted. */
  long count(Layout layout, Filter scope);

  /** The latest of its rejects, the newest first, if it can list them. It writes nothing. */
  default List<Reject> rejects(int most) {
    return List.of();
  }

  /**
   * Begins a load. Many may be staged at once; the caller commits them one at a time.
   *
   * @param readAt when the rows were read, for {@code _tm_ingested_at}
   */
  Stage stage(Layout layout, Apply apply, Instant readAt);

  /**
   * Scrubs every row, deleted ones and old versions too, removes the rejects that could show those
   * fields, and moves the checkpoint, in one transaction. It counts the rows that it stamps.
   */
  default Applied scrub(Layout layout, Scrub scrub, Advance advance) {
    throw Failure.refused(
        "This destination's plugin cannot erase or hash values that are already loaded.",
        "Drop the destination table so that it loads afresh, or build the plugin with this release.");
  }

  /** Moves the checkpoint alone. */
  void commit(Advance advance);
}
