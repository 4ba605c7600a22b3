package tidemark.core.sync;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tidemark.core.offset.Axis;
import tidemark.core.offset.Offset;
import tidemark.core.offset.Span;
import tidemark.core.settings.TableOption;
import tidemark.core.settings.Wish;
import tidemark.ports.filter.Filter;
import tidemark.ports.source.Column;
import tidemark.ports.source.Digest;
import tidemark.ports.source.Probe;
import tidemark.ports.source.Selection;
import tidemark.ports.source.Snapshot;
import tidemark.ports.source.Source;

/**
 * The rows of a table that lie at or past its cursor's floor. They fall into three parts, each with
 * a digest: the recent rows up to the edge, the newer ones past it, and those with no cursor value.
 */
final class Tail implements Tracker {
  static final int RECENT = 0;
  static final Filter NOTHING = Filter.anyOf(List.of());

  private final Source source;
  private final Feed rows;
  private final Column cursor;
  private final Axis axis;
  private final Duration lookback;
  private final Duration delay;
  private final boolean stopsOnGap;
  private final long seed;

  Tail(Source source, Feed rows, Column cursor, Axis axis, Wish wish, long seed) {
    this.source = source;
    this.rows = rows;
    this.cursor = cursor;
    this.axis = axis;
    this.lookback = wish.get(TableOption.LOOKBACK);
    this.delay = axis instanceof Axis.Clock ? wish.get(TableOption.DELAY) : Duration.ZERO;
    this.stopsOnGap = axis instanceof Axis.Counter && wish.get(TableOption.STOP_ON_GAP);
    this.seed = seed;
  }

  /** Where a table that skips its history begins, or null if it has none. */
  static @Nullable String origin(Snapshot snapshot, Selection rows, String cursor, Axis axis) {
    if (axis instanceof Axis.Clock clock) {
      // The present tick stays in, as more rows may yet be stamped with it.
      rows = rows.where(Span.between(cursor, clock.dawn(), clock.earliestFrom(snapshot.now())));
    }
    return snapshot.extent(rows, cursor).map(extent -> axis.after(extent.highest())).orElse(null);
  }

  Axis axis() {
    return axis;
  }

  String cursor() {
    return cursor.name();
  }

  @Override
  public Lookahead probe() {
    Probe probe = source.probe();
    return (snapshot, from) -> next(snapshot, probe, from);
  }

  /** Whether the source no longer has its highest value: it was restored, or rows were deleted. */
  boolean wentBack(Offset from, Offset next) {
    return axis.isBefore(next.highest(), from.highest());
  }

  /** Every row that a poll from that offset stands for. */
  Filter from(Offset offset) {
    return orUndated(between(offset.floor(), null));
  }

  /** The three parts of an offset's tail. */
  List<Filter> parts(Offset offset) {
    return List.of(
        axis.isBefore(offset.floor(), offset.edge())
            ? between(offset.floor(), offset.edge())
            : NOTHING,
        between(offset.edge(), null),
        cursor.nullable() ? new Filter.Nulls(List.of(cursor.name())) : NOTHING);
  }

  @Override
  public List<Digest> digests(Snapshot snapshot, Offset offset, Filter range) {
    return parts(offset).stream()
        .map(part -> digest(snapshot, part, Filter.both(range, released(offset)), true))
        .toList();
  }

  /** The digest of a part, or only its count where there is nothing to compare the hash with. */
  Digest digest(Snapshot snapshot, Filter part, Filter within, boolean hashed) {
    if (part.equals(NOTHING)) {
      return Digest.EMPTY;
    }
    Selection selection = rows.where(part).where(within).selection();
    return snapshot.digest(hashed ? selection : selection.select(List.of()), seed);
  }

  @Override
  public Filter released(Offset offset) {
    return holdsBack()
        ? orUndated(offset.edge() == null ? NOTHING : between(null, offset.edge()))
        : Filter.ALL;
  }

  @Override
  public Optional<Filter> held(Offset offset) {
    return holdsBack() ? Optional.of(between(offset.edge(), null)) : Optional.empty();
  }

  Filter between(@Nullable String from, @Nullable String until) {
    return Span.between(cursor.name(), from, until);
  }

  private boolean holdsBack() {
    return stopsOnGap || !delay.isZero();
  }

  private Filter orUndated(Filter dated) {
    return cursor.nullable()
        ? Filter.anyOf(List.of(dated, new Filter.Nulls(List.of(cursor.name()))))
        : dated;
  }

  private Offset next(Snapshot snapshot, Probe probe, Offset from) {
    String lowest = from.highest();
    String limit = null;
    if (axis instanceof Axis.Clock clock) {
      Instant now = snapshot.now();
      lowest = axis.later(lowest, clock.dawn());
      // What was present once stays so, even in the hour that the clocks repeat.
      limit =
          axis.later(
              delay.isZero() ? clock.after(clock.at(now)) : clock.earliestFrom(now.minus(delay)),
              from.edge());
    }
    Optional<Snapshot.Extent> extent =
        snapshot.extent(rows.where(between(lowest, limit)).selection(), cursor.name());
    if (extent.isEmpty() && from.highest() != null) {
      return next(snapshot, probe, Offset.NONE);
    }
    Optional<String> seen = extent.map(Snapshot.Extent::highest);
    Offset next = from.advance(axis, seen, snapshot::now, Offset.safe(probe, lookback));
    if (!stopsOnGap || extent.isEmpty()) {
      return next;
    }
    String start = axis.later(next.floor(), from.edge());
    if (start == null) {
      // The extent above begins at the highest id that an earlier poll saw.
      String first = snapshot.extent(rows.selection(), cursor.name()).orElse(extent.get()).lowest();
      // Ids below the first are missing only if something is open that could hold them.
      boolean open = probe.oldestOpen().isPresent() && axis.isBefore("1", first);
      return next.withEdge(open ? null : firstGap(snapshot, first, requireNonNull(next.edge())));
    }
    return next.withEdge(firstGap(snapshot, start, requireNonNull(next.edge())));
  }

  /** The first missing id, found by counting: a run without gaps has as many rows as ids. */
  private String firstGap(Snapshot snapshot, String start, String end) {
    BigInteger whole = axis.position(start);
    BigInteger broken = axis.position(end).add(BigInteger.ONE);
    BigInteger trial = axis.position(end);
    while (trial.compareTo(whole) > 0) {
      long found = rows.where(between(axis.value(whole), axis.value(trial))).count(snapshot);
      if (BigInteger.valueOf(found).compareTo(trial.subtract(whole)) >= 0) {
        whole = trial;
      } else {
        broken = trial;
      }
      trial = whole.add(broken).shiftRight(1);
    }
    return axis.value(whole);
  }
}
