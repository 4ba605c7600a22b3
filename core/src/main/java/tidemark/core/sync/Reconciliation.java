package tidemark.core.sync;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tidemark.core.checkpoint.Passes;
import tidemark.core.mode.Reading;
import tidemark.core.offset.Offset;
import tidemark.core.offset.Span;
import tidemark.core.reconcile.Depth;
import tidemark.core.reconcile.Ledger;
import tidemark.ports.destination.Deletes;
import tidemark.ports.source.Snapshot;

/**
 * Finds what a cursor cannot see. It compares the source's digest of each range with the one that
 * the source gave before, and reads only the ranges that differ.
 */
final class Reconciliation {
  /** Each unit of a shared pass that finds a change costs the destination a load. */
  private static final int MOST_UNITS = 64;

  private final Pass pass;
  private final Route route;
  private final LedgerBook book;

  Reconciliation(Pass pass) {
    this.pass = pass;
    this.route = pass.route();
    this.book = new LedgerBook(route);
  }

  void run(Depth depth) {
    pass.tally().begin("comparing", 0);
    pass.reconsiderDeletes();
    Round round = plan(depth);
    RangeComparison comparison = new RangeComparison(pass, book, round, null);
    List<Ledger.Entry> entries = book.ledger().entries();
    // A unit has at least as many rows as a range of a load.
    long size = Math.max(comparison.perTurn() / 2, (entries.size() + MOST_UNITS - 1) / MOST_UNITS);
    if (pass.canHandOut() && route.subject().orderIsIndexed() && entries.size() > size + 1) {
      comparison.guardForUnits();
      handOut(round, comparison.deletes(), (int) size);
    } else {
      comparison.compare(entries);
      conclude(round, comparison);
    }
  }

  /**
   * Compares one unit's ranges while other processes compare the others'.
   *
   * @param repeated whether another process may hold an older read of them
   */
  Round.Found compareShared(Handout handout, Round round, int number, boolean repeated) {
    Replica replica = route.replica();
    replica.share(handout, checkpoint -> checkpoint.passes().commitsOf(number));
    if (repeated) {
      replica.commit(checkpoint -> checkpoint.with(checkpoint.passes().withCommitOf(number)));
    }
    if (!book.open() && !replica.inTurn(book::open)) {
      throw LedgerBook.lost();
    }
    RangeComparison comparison = new RangeComparison(pass, book, round, number);
    comparison.compare(round.entriesOf(number, book.ledger().entries()));
    return new Round.Found(
        number,
        route.checkpoint().passes().commitsOf(number),
        round.takesTail() ? comparison.offset().delivered() : List.of(),
        comparison.deletesHeld(),
        round.counts() || replica.hasMovedIn(handout));
  }

  /** Ends a pass whose units are all done. */
  void concludeShared(Round round, List<Round.Found> found) {
    if (!book.open()) {
      throw LedgerBook.lost();
    }
    RangeComparison comparison = new RangeComparison(pass, book, round, null);
    for (Round.Found some : found) {
      // The destination may have been restored to an earlier moment of this pass.
      if (route.checkpoint().passes().commitsOf(some.unit()) < some.commits()) {
        throw route.replica().superseded();
      }
      comparison.add(some);
      if (some.deletesHeld() > 0) {
        note(passes -> passes.holding(some.deletesHeld()));
      }
    }
    conclude(round, comparison);
  }

  private Round plan(Depth depth) {
    Offset offset = route.checkpoint().offset();
    // A pass over values delivers all that a poll would, and so it moves the offset as well.
    boolean takesTail = depth == Depth.VALUES && route.tracker() instanceof Tail;
    if (takesTail) {
      Tracker.Lookahead ahead = route.tracker().probe();
      try (Snapshot snapshot = route.snapshot()) {
        offset = ahead.next(snapshot, offset);
      }
    }
    boolean known = book.open();
    long rows = book.ledger().rows();
    if (!known) {
      try (Snapshot snapshot = route.snapshot()) {
        rows = route.extract().rows().count(snapshot);
        book.begin(
            Stream.concat(
                    new Survey(route, route.tracker().released(offset), rows)
                        .cut(snapshot, Span.WHOLE).stream(),
                    Stream.of(Span.NULLS))
                .toList());
      }
    }
    // A row that came, was polled and went again leaves its digest as it was. Only counts show it.
    boolean counts = route.tracker() != Tracker.NONE || !book.ledger().balanced();
    return new Round(
        known ? depth : Depth.VALUES,
        offset,
        takesTail,
        counts,
        rows,
        route.policy().deletes(),
        List.of());
  }

  private void handOut(Round round, Deletes deletes, int size) {
    List<Ledger.Entry> entries = book.ledger().entries();
    if (book.ledger().tokens().isEmpty()) {
      String token = route.replica().freshToken();
      note(passes -> passes.withLedger(token));
      book.record(Map.of(), false);
    }
    // The NULLs, which come last, go with the range before them.
    List<Span> starts =
        IntStream.iterate(0, i -> i < entries.size() - 1, i -> i + size)
            .mapToObj(i -> entries.get(i).span())
            .toList();
    pass.handOut(IntStream.range(0, starts.size()).boxed().toList(), round.cutAt(starts, deletes));
  }

  private void conclude(Round round, RangeComparison comparison) {
    comparison.sweepKeys();
    book.record(Map.of(), comparison.deletes() != Deletes.IGNORE);
    note(Passes::withoutUnits);
    if (round.takesTail() && route.tracker() instanceof Tail tail) {
      Offset from = route.checkpoint().offset();
      Offset offset = comparison.offset();
      if (tail.wentBack(from, offset)) {
        pass.tally()
            .note("The source no longer has its newest rows, so the whole table was compared.");
      }
      route.replica().note(checkpoint -> checkpoint.with(from.movedTo(offset)));
    }
    // Where each sync is a pass anyway, noting the time would make an idle one write.
    Reading reading = route.strategy().reading();
    Depth depth = round.depth();
    if (reading != Reading.CHANGED_RANGES
        && (reading != Reading.NEW_KEYS || depth == Depth.VALUES)) {
      note(passes -> passes.completed(route.context().startedAt(), depth == Depth.VALUES));
    }
  }

  private void note(UnaryOperator<Passes> change) {
    route.replica().note(checkpoint -> checkpoint.with(change.apply(checkpoint.passes())));
  }
}
