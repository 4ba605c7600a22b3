package tidemark.core.sync;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tidemark.core.checkpoint.Checkpoint;
import tidemark.ports.destination.Advance;
import tidemark.ports.destination.Applied;
import tidemark.ports.destination.Apply;
import tidemark.ports.destination.DestinationTable;
import tidemark.ports.destination.Fence;
import tidemark.ports.destination.Layout;
import tidemark.ports.destination.Scrub;
import tidemark.ports.destination.Stage;
import tidemark.ports.destination.Stored;
import tidemark.ports.failure.Failure;
import tidemark.ports.filter.Filter;
import tidemark.ports.type.Times;

/** The destination's side of one table, and the only way in which its checkpoint moves. */
final class Replica {
  private final Ports ports;
  private final DestinationTable table;
  private final Layout layout;
  private final String name;
  private final @Nullable Fence base;
  private long epoch;
  private @Nullable Fence fence;
  private @Nullable Checkpoint saved;
  private Checkpoint checkpoint;

  /** Set while other processes commit in the same epoch. It tells how far our own unit has come. */
  private @Nullable Function<Checkpoint, ?> position;

  /** Writes nothing yet. The checkpoint is the one that the table is to go on from. */
  Replica(Ports ports, Placement.Place place, Checkpoint checkpoint) {
    this.ports = ports;
    this.table = place.table();
    this.layout = checkpoint.schema().layout();
    this.fence = place.stored() == null ? null : place.stored().fence();
    this.saved = place.checkpoint();
    this.checkpoint = checkpoint;
    this.name = place.name();
    this.base = fence;
    // Taken from the clock, so that no epoch comes back after a drop or a restore.
    long now = Times.micros(ports.clock().instant());
    this.epoch = fence == null || now > fence.epoch() ? now : fence.epoch() + stride();
  }

  synchronized Checkpoint checkpoint() {
    return checkpoint;
  }

  synchronized boolean exists() {
    return saved != null;
  }

  /** Whether the table is yet to be made, and the commit of its rows can do that. */
  synchronized boolean canArriveWhole() {
    return saved == null && table.createsWithRows();
  }

  synchronized long epoch() {
    return epoch;
  }

  /** Describes units that are to commit in this epoch, from the checkpoint as it now stands. */
  synchronized Handout handOut(List<Integer> units, @Nullable Round round) {
    save();
    return new Handout(epoch, base, units, round, Handout.Then.NOTHING);
  }

  /** Fails unless the table is still as it was handed out, but for what the units have done. */
  synchronized void require(Handout handout) {
    if (saved == null
        || !handout.holdsAt(fence)
        || !hasLayout()
        || !checkpoint.definition().equals(saved.definition())
        || !Objects.equals(checkpoint.due(), saved.due())) {
      throw superseded();
    }
  }

  /**
   * From now on it commits for one unit, on top of whatever the other units have committed.
   *
   * @param unit what a checkpoint says of that unit. If anyone else changes it, the commit fails
   */
  synchronized void share(Handout handout, Function<Checkpoint, ?> unit) {
    require(handout);
    epoch = handout.epoch();
    position = unit;
  }

  synchronized boolean isShared() {
    return position != null;
  }

  /** Whether anything has been committed since the units were handed out. */
  synchronized boolean hasMovedIn(Handout handout) {
    return !Objects.equals(fence, handout.base());
  }

  /** Runs a step on the latest checkpoint, and again for as long as it loses to other units. */
  synchronized <T> T inTurn(Supplier<T> step) {
    if (position == null) {
      return step.get();
    }
    return ports
        .workers()
        .inTurn(
            name,
            () -> {
              rejoin();
              while (true) {
                try {
                  return step.get();
                } catch (Failure failure) {
                  if (failure.kind() != Failure.Kind.FENCED || !rejoin()) {
                    throw failure;
                  }
                }
              }
            });
  }

  /**
   * Takes up what other units have committed, and says whether there was any. Their rows are not
   * ours, so what we have read is still the latest read of ours.
   */
  private boolean rejoin() {
    if (!(table.find() instanceof Stored.Ours stored) || !stored.intact()) {
      throw superseded();
    }
    if (stored.fence().equals(fence)) {
      return false;
    }
    if (stored.fence().epoch() != epoch) {
      throw superseded();
    }
    Object ours = requireNonNull(position).apply(checkpoint);
    fence = stored.fence();
    checkpoint = CheckpointText.decode(ports.codec(), name, stored.checkpoint());
    saved = checkpoint;
    if (!Objects.equals(ours, position.apply(checkpoint))) {
      throw superseded();
    }
    return true;
  }

  Failure superseded() {
    return new Failure(
        Failure.Kind.FENCED,
        "The table "
            + name
            + " or its checkpoint has changed since this work was handed out, so nothing was written.",
        "Run only one `sync` or `run` for each destination table.");
  }

  /** A name that no other state of the table has, until the next commit. */
  synchronized String freshToken() {
    return epoch + "-" + nextFence().sequence();
  }

  synchronized List<String> ddl() {
    return hasLayout() ? List.of() : table.ddl(savedLayout(), layout);
  }

  /** Creates or alters the table if need be, and records what that owes. */
  synchronized void reshape() {
    if (!hasLayout()) {
      Layout from = savedLayout();
      move(
          unchanged -> unchanged,
          advance -> {
            table.reshape(from, layout, advance);
            return advance;
          });
    }
  }

  synchronized Applied scrub(Scrub scrub) {
    return move(Checkpoint::scrubbed, advance -> table.scrub(layout, scrub, advance));
  }

  void index() {
    table.index(layout);
  }

  /** Counts the live rows that a filter in the source's names chooses. */
  long count(Filter scope) {
    return table.count(layout, checkpoint().schema().translate(scope));
  }

  Stage stage(Apply apply, Instant readAt) {
    return table.stage(layout, apply, readAt);
  }

  /** Commits the staged rows together with the checkpoint that accounts for them. */
  synchronized Applied commit(Stage stage, UnaryOperator<Checkpoint> change) {
    return inTurn(() -> move(change, stage::commit));
  }

  /** Commits a change of the checkpoint alone, even if that is none. */
  synchronized void commit(UnaryOperator<Checkpoint> change) {
    inTurn(
        () ->
            move(
                change,
                advance -> {
                  table.commit(advance);
                  return advance;
                }));
  }

  /** Fences every other writer, and leaves the checkpoint as it was saved. */
  synchronized void claim() {
    Advance advance = advanceTo(requireNonNull(saved));
    table.commit(advance);
    fence = advance.next();
  }

  /** Records progress that is safe to forget. It is saved with the next commit. */
  synchronized void note(UnaryOperator<Checkpoint> change) {
    checkpoint = change.apply(checkpoint);
  }

  /** Saves what was noted, if anything. */
  synchronized void save() {
    if (!checkpoint.equals(saved)) {
      commit(unchanged -> unchanged);
    }
  }

  private <T> T move(UnaryOperator<Checkpoint> change, Function<Advance, T> commit) {
    Checkpoint next = change.apply(checkpoint).saved(ports.clock().instant());
    Advance advance = advanceTo(next);
    T result = commit.apply(advance);
    fence = advance.next();
    saved = next;
    checkpoint = next;
    return result;
  }

  private Advance advanceTo(Checkpoint next) {
    return new Advance(fence, nextFence(), ports.codec().write(next));
  }

  private Fence nextFence() {
    // A shared epoch outlives a restore, after which plain counting would repeat its fences.
    return new Fence(epoch, fence == null ? 1 : fence.sequence() + (isShared() ? stride() : 1));
  }

  /** A step forward that two processes hardly ever take alike, however their clocks are set. */
  private long stride() {
    return 1L + Math.floorMod(Times.micros(ports.clock().instant()), 1_000_003);
  }

  private boolean hasLayout() {
    return layout.equals(savedLayout());
  }

  private @Nullable Layout savedLayout() {
    return saved == null ? null : saved.schema().layout();
  }
}
