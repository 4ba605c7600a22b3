package tidemark.ports.destination;

import tidemark.ports.batch.Batch;
import tidemark.ports.batch.LongVector;

/**
 * A load that readers cannot see yet, used by one thread at a time.
 *
 * <p>A misfit, or a value that the warehouse cannot hold, loads as NULL or as the nearest text or
 * time, and its original goes to {@code _tm_rejects}, once however often it is read. Two keys never
 * become one: a row whose key has no distinct stand-in goes to the rejects whole.
 */
public interface Stage extends AutoCloseable {
  /** Adds rows of rank 0, with the types of {@link Layout#loaded}. */
  void add(Batch rows);

  /** Adds rows, each with the rank that decides between rows of one key. */
  void add(Batch rows, LongVector ranks);

  /** Adds the keys, in the layout's key order, of rows that exist but are not being loaded. */
  void addKeys(Batch keys);

  /**
   * Adds values of the columns that {@link Apply.Merge#listed} names, in that order. Only rows that
   * have one of them are in scope.
   */
  void addScope(Batch values);

  /**
   * Reports what a merge would change, value by value, and changes nothing. A row that was loaded
   * after the stage's rows were read is newer than they are, and does not count as a difference.
   */
  Comparison compare(int samples);

  /** Applies the rows, saves their rejects and moves the checkpoint, in one transaction. */
  Applied commit(Advance advance);

  /** Discards whatever was not committed. */
  @Override
  void close();
}
