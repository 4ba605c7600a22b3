package tidemark.core.offset;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tidemark.ports.source.Digest;
import tidemark.ports.source.Probe;

/**
 * How far a cursor has been delivered. A null value is before all others.
 *
 * @param floor every row below it has been delivered. The rest of the table is the tail
 * @param highest the highest value seen that was not in the future
 * @param marks the oldest mark that may still lift the floor, and the newest
 * @param edge where the tail divides into recent rows and newer ones
 * @param safe everything stamped before it was committed when the offset last moved
 * @param delivered the digests of the tail's parts as they were delivered, or empty if unknown
 */
public record Offset(
    @Nullable String floor,
    @Nullable String highest,
    List<Mark> marks,
    @Nullable String edge,
    @Nullable Instant safe,
    List<Digest> delivered) {
  public static final Offset NONE = at(null);

  /** The value was there by that time on the source's clock. */
  public record Mark(String value, Instant seenAt) {}

  public static Offset at(@Nullable String floor) {
    return new Offset(floor, null, List.of(), floor, null, List.of());
  }

  /** The instant before which every stamp belongs to a committed row. */
  public static Instant safe(Probe probe, Duration lookback) {
    Instant oldest =
        probe.oldestOpen().filter(start -> start.isBefore(probe.clock())).orElse(probe.clock());
    return oldest.minus(lookback).minus(probe.replicaLag());
  }

  /**
   * The offset that holds once the tail has been read, in a snapshot taken after the probe that
   * gave {@code safe}. Its edge lies just past the highest value, and its digests are unknown.
   *
   * @param seen the highest value now, if there is one
   * @param clock the source's. It is asked only if that value is new
   */
  public Offset advance(Axis axis, Optional<String> seen, Supplier<Instant> clock, Instant safe) {
    List<Mark> candidates = new ArrayList<>(marks);
    // A value keeps the earliest time at which it was seen, so that it can settle.
    seen.filter(value -> axis.isBefore(highest, value))
        .ifPresent(value -> candidates.add(new Mark(value, clock.get())));
    String lifted = floor;
    String top = highest;
    for (Mark mark : candidates) {
      lifted = axis.later(lifted, axis.lift(mark, safe).map(axis::value).orElse(null));
      top = axis.later(top, mark.value());
    }
    List<Mark> unsettled = new ArrayList<>();
    for (Mark mark : candidates) {
      if (!axis.isBefore(mark.value(), lifted)) {
        unsettled.add(mark);
      }
    }
    if (unsettled.size() > 2) {
      unsettled.subList(1, unsettled.size() - 1).clear();
    }
    return new Offset(
        lifted,
        top,
        unsettled,
        axis.later(lifted, top == null ? null : axis.after(top)),
        safe,
        List.of());
  }

  public Offset withEdge(@Nullable String other) {
    return new Offset(floor, highest, marks, other, safe, delivered);
  }

  /** Adds the digests of some more of the tail's rows. */
  public Offset plus(List<Digest> more) {
    List<Digest> sum =
        delivered.isEmpty()
            ? more
            : IntStream.range(0, more.size())
                .mapToObj(i -> delivered.get(i).plus(more.get(i)))
                .toList();
    return new Offset(floor, highest, marks, edge, safe, sum);
  }

  /**
   * The next offset, but with this floor while no mark has come or settled. A floor that only crept
   * would have each idle poll digest its tail twice, and save a checkpoint.
   */
  public Offset steadied(Offset next) {
    boolean quiet = !marks.isEmpty() && marks.equals(next.marks) && Objects.equals(edge, next.edge);
    return quiet ? new Offset(floor, next.highest, marks, edge, next.safe, next.delivered) : next;
  }

  /** The next offset, or this one where they differ only in time. */
  public Offset movedTo(Offset next) {
    return next.equals(new Offset(floor, highest, marks, edge, next.safe, delivered)) ? this : next;
  }
}
