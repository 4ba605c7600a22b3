package tidemark.core.sync;

import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import tidemark.core.offset.Axis;
import tidemark.core.offset.Offset;
import tidemark.core.offset.Span;
import tidemark.core.settings.TableOption;
import tidemark.core.settings.Wish;
import tidemark.ports.source.Digest;
import tidemark.ports.source.Snapshot;
import tidemark.ports.source.Source;
import tidemark.ports.type.Times;

/** A timestamp cursor whose tail the user's audit queries select. */
final class AuditTrail implements Tracker {
  private final Source source;
  private final AuditQueries audit;
  private final List<Feed> feeds;
  private final Axis.Clock axis;
  private final Wish wish;
  private final long seed;

  AuditTrail(
      Source source, AuditQueries audit, List<Feed> feeds, Axis.Clock axis, Wish wish, long seed) {
    this.source = source;
    this.audit = audit;
    this.feeds = feeds;
    this.axis = axis;
    this.wish = wish;
    this.seed = seed;
  }

  @Override
  public Lookahead probe() {
    Instant safe = Offset.safe(source.probe(), wish.get(TableOption.LOOKBACK));
    return (snapshot, from) -> {
      Instant now = snapshot.now();
      // A query that ignores the window's end must not move the floor past it.
      String limit = axis.after(axis.at(end(now)));
      String highest = null;
      for (Feed feed : window(from, now)) {
        String time = feed.selection().columns().get(feed.rank());
        highest =
            axis.later(
                highest,
                snapshot
                    .extent(feed.where(Span.between(time, axis.dawn(), limit)).selection(), time)
                    .map(Snapshot.Extent::highest)
                    .orElse(null));
      }
      Instant settled = Collections.min(List.of(safe, end(now)));
      return from.advance(axis, Optional.ofNullable(highest), snapshot::now, settled);
    };
  }

  /** The queries, bound to run from an offset up to now. */
  List<Feed> window(Offset from, Instant now) {
    return between(from, end(now));
  }

  /** The same, with the changes that are still held back. */
  List<Feed> undelivered(Offset from, Instant now) {
    return between(from, now);
  }

  private List<Feed> between(Offset from, Instant until) {
    // One microsecond early, so that a query may compare with > as well as with >=.
    String start =
        from.floor() == null
            ? AuditQueries.DAWN
            : Times.sixDigits(
                Times.wallClock(axis.position(from.floor()).longValueExact() - 1)
                    .minus(wish.get(TableOption.START_OFFSET)));
    String end = Times.sixDigits(Times.wallClock(axis.microsAt(until)));
    return IntStream.range(0, feeds.size())
        .mapToObj(i -> feeds.get(i).from(audit.queries().get(i).between(start, end)))
        .toList();
  }

  List<Digest> digests(Snapshot snapshot, List<Feed> window) {
    return window.stream().map(feed -> snapshot.digest(feed.selection(), seed)).toList();
  }

  private Instant end(Instant now) {
    return now.minus(wish.get(TableOption.END_OFFSET)).minus(wish.get(TableOption.DELAY));
  }
}
