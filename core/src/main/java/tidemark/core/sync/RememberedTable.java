package tidemark.core.sync;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tidemark.ports.destination.Advance;
import tidemark.ports.destination.Applied;
import tidemark.ports.destination.Apply;
import tidemark.ports.destination.DestinationTable;
import tidemark.ports.destination.Layout;
import tidemark.ports.destination.Reject;
import tidemark.ports.destination.Scrub;
import tidemark.ports.destination.Stage;
import tidemark.ports.destination.Stored;
import tidemark.ports.failure.Failure;
import tidemark.ports.filter.Filter;

/**
 * A destination table that rests between loads. While it rests, its checkpoint is read from memory
 * and saved to memory. Any other call wakes it, and first checks that the memory was right.
 *
 * <p>A checkpoint in memory stands under the stored fence, so it is void once anyone moves that.
 */
final class RememberedTable implements DestinationTable {
  private final String name;
  private final DestinationTable real;
  private final InstantSource clock;

  // Volatile, so that a listing never waits for a table that is talking to the destination.
  private volatile Stored.@Nullable Ours stored;
  private volatile @Nullable Advance unsaved;
  private volatile Instant dayRead = Instant.MIN;
  private volatile boolean resting;

  /** All that it remembers, for another process to work from. */
  record Memory(
      String table,
      Stored.@Nullable Ours stored,
      @Nullable Advance unsaved,
      Instant dayRead,
      boolean resting) {

    /** For when the destination may have moved on. */
    Memory awake() {
      return new Memory(table, stored, unsaved, dayRead, false);
    }
  }

  RememberedTable(String name, DestinationTable real, InstantSource clock) {
    this.name = name;
    this.real = real;
    this.clock = clock;
  }

  boolean isOurs() {
    return stored != null;
  }

  boolean isUnsaved() {
    return unsaved != null;
  }

  /** Whether {@link #find} would answer from memory. */
  boolean isAtRest() {
    return resting && dayRead.equals(today());
  }

  /** Call it after a {@link #find} that followed the last write. */
  synchronized void rest() {
    resting = stored != null;
  }

  /** Gives its memory away, and so wakes. It asks the destination nothing. */
  synchronized Memory lend() {
    Memory memory = new Memory(name, stored, unsaved, dayRead, resting);
    resting = false;
    return memory;
  }

  synchronized void takeBack(Memory memory) {
    stored = memory.stored();
    unsaved = memory.unsaved();
    dayRead = memory.dayRead();
    resting = memory.resting();
  }

  synchronized void save() {
    Advance advance = unsaved;
    if (advance != null) {
      resting = false;
      unsaved = null;
      real.commit(advance);
    }
  }

  @Override
  public synchronized Stored find() {
    // Without a daily look, a dropped copy of a table that never changes would stay away for good.
    Stored found = isAtRest() ? requireNonNull(stored) : read();
    Advance advance = unsaved;
    return advance != null && found instanceof Stored.Ours ours
        ? new Stored.Ours(ours.fence(), advance.checkpoint(), ours.intact())
        : found;
  }

  @Override
  public synchronized void commit(Advance advance) {
    if (resting && requireNonNull(stored).fence().equals(advance.expected())) {
      unsaved = advance;
    } else {
      awake().commit(advance);
      unsaved = null;
    }
  }

  @Override
  public void reshape(@Nullable Layout from, Layout to, Advance advance) {
    awake().reshape(from, to, advance);
    unsaved = null;
  }

  @Override
  public Applied scrub(Layout layout, Scrub scrub, Advance advance) {
    Applied applied = awake().scrub(layout, scrub, advance);
    unsaved = null;
    return applied;
  }

  @Override
  public boolean createsWithRows() {
    return real.createsWithRows();
  }

  @Override
  public List<String> ddl(@Nullable Layout from, Layout to) {
    return real.ddl(from, to);
  }

  @Override
  public void index(Layout layout) {
    awake().index(layout);
  }

  @Override
  public List<Reject> rejects(int most) {
    return real.rejects(most);
  }

  @Override
  public long count(Layout layout, Filter scope) {
    return awake().count(layout, scope);
  }

  @Override
  public Stage stage(Layout layout, Apply apply, Instant readAt) {
    return awake().stage(layout, apply, readAt);
  }

  private synchronized DestinationTable awake() {
    Stored remembered = stored;
    if (resting && !read().equals(remembered)) {
      throw new Failure(
          Failure.Kind.FENCED,
          "The destination table was changed from elsewhere, so nothing was written.",
          "Run only one Tidemark for each destination table.");
    }
    return real;
  }

  private Stored read() {
    resting = false;
    Stored found = real.find();
    if (!found.equals(stored)) {
      unsaved = null;
    }
    stored = found instanceof Stored.Ours ours ? ours : null;
    dayRead = today();
    return found;
  }

  private Instant today() {
    return clock.instant().truncatedTo(ChronoUnit.DAYS);
  }
}
