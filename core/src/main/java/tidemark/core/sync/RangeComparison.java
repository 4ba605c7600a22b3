package tidemark.core.sync;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.core.checkpoint.Passes;
import tidemark.core.offset.Offset;
import tidemark.core.offset.Span;
import tidemark.core.reconcile.Depth;
import tidemark.core.reconcile.Ledger;
import tidemark.ports.destination.Apply;
import tidemark.ports.destination.Deletes;
import tidemark.ports.filter.Filter;
import tidemark.ports.source.Digest;
import tidemark.ports.source.Snapshot;

/** Compares a pass's ranges with the ledger, and mends those that differ. */
final class RangeComparison {
  /** A range is cut again once it has grown to this many times the usual size. */
  private static final int OVERGROWN = 8;

  /** It bounds how long one snapshot stays open. */
  private static final int SLICES_PER_TURN = 10;

  private final Pass pass;
  private final Route route;
  private final LedgerBook book;
  private final Round round;
  private final @Nullable Integer unit;
  private final List<String> order;

  /** Whether the destination can find a range's rows, so that a range can infer its own deletes. */
  private final boolean rangesDelete;

  private Offset offset;
  private Deletes deletes;
  private boolean guardAsked;
  private long deletesHeld;

  /** The unit is its number among those of a shared pass, if it is one. */
  RangeComparison(Pass pass, LedgerBook book, Round round, @Nullable Integer unit) {
    this.pass = pass;
    this.route = pass.route();
    this.book = book;
    this.round = round;
    this.unit = unit;
    this.order = route.strategy().order();
    this.rangesDelete = route.policy().keyless() || route.comparesAlike(order);
    this.offset = round.offset();
    this.deletes = round.deletes();
    this.guardAsked = unit != null;
  }

  /** The round's offset, with the digests of the tail that were taken on the way. */
  Offset offset() {
    return offset;
  }

  /** The round's, unless they came to be held. */
  Deletes deletes() {
    return deletes;
  }

  long deletesHeld() {
    return deletesHeld;
  }

  /** The guard counts the whole table, so it is asked once for all the units of a shared pass. */
  void guardForUnits() {
    if (rangesDelete && deletes != Deletes.IGNORE) {
      try (Snapshot snapshot = route.snapshot()) {
        if (round.counts() || route.extract().rows().count(snapshot) < round.tableRows()) {
          guard(snapshot);
        }
      }
    }
  }

  /** Takes in what another process found in its unit. */
  void add(Round.Found found) {
    offset = round.takesTail() ? offset.plus(found.tail()) : offset;
    deletes = found.deletesHeld() > 0 ? Deletes.IGNORE : deletes;
  }

  void compare(List<Ledger.Entry> entries) {
    Survey survey = survey(round.tableRows());
    long perTurn = perTurn();
    int step = (int) Math.max(1, Math.min(Survey.MOST_SPANS, perTurn));
    for (int from = 0; from < entries.size(); ) {
      // A warehouse rations loads, so slices with few changes share a snapshot and a commit.
      Map<Span, List<Ledger.Entry>> stale = new LinkedHashMap<>();
      int limit = Math.min(entries.size(), from + SLICES_PER_TURN * step);
      try (Snapshot snapshot = route.snapshot()) {
        do {
          List<Ledger.Entry> slice = entries.subList(from, Math.min(limit, from + step));
          from += slice.size();
          if (round.takesTail()) {
            offset = offset.plus(route.tracker().digests(snapshot, offset, filter(slice)));
          }
          stale.putAll(stale(snapshot, survey, slice));
        } while (from < limit
            && stale.size() < perTurn
            && Span.joined(List.copyOf(stale.keySet())).size() < Survey.MOST_SPANS / 2);
        refresh(snapshot, stale);
      }
    }
  }

  private Survey survey(long tableRows) {
    return new Survey(route, route.tracker().released(offset), tableRows);
  }

  /** How many ranges one commit should take. */
  long perTurn() {
    return route.subject().orderIsIndexed()
        ? 2
            * route.context().sizes().rowsPerRange(route.subject().table())
            / survey(round.tableRows()).rowsPerEntry()
        : Survey.MOST_SPANS;
  }

  private void guard(Snapshot snapshot) {
    guardAsked = true;
    deletes = pass.guardedDeletes(snapshot);
    deletesHeld = route.checkpoint().passes().deletesHeld();
  }

  /** Those of some neighbouring ranges that must be read again, with their new digests. */
  private Map<Span, List<Ledger.Entry>> stale(
      Snapshot snapshot, Survey survey, List<Ledger.Entry> slice) {
    boolean counts = round.counts();
    Depth depth = round.depth();
    List<Span> spans = spans(slice);
    List<Digest> digests = survey.digests(snapshot, spans, depth);
    Set<Span> stale = new HashSet<>();
    IntStream.range(0, spans.size())
        .filter(i -> !digests.get(i).equals(slice.get(i).digest(depth)))
        .forEach(i -> stale.add(spans.get(i)));
    if (rangesDelete && deletes != Deletes.IGNORE && (counts || !stale.isEmpty())) {
      long live = route.replica().count(filter(slice));
      long rows = digests.stream().mapToLong(Digest::rows).sum();
      // Asked once, and again where a slice looks as if sight was lost since.
      if (live > rows && (!guardAsked || live > 2 * rows)) {
        guard(snapshot);
      }
      if (counts && deletes != Deletes.IGNORE && (live != rows || !stale.isEmpty())) {
        stale.addAll(
            spans(
                miscounted(
                    slice.stream().filter(entry -> !stale.contains(entry.span())).toList())));
      }
    }
    if (stale.isEmpty()) {
      return Map.of();
    }

    Map<Span, List<Ledger.Entry>> surveyed = new LinkedHashMap<>();
    for (Ledger.Entry entry : survey.entries(snapshot, spans, depth, digests)) {
      if (stale.contains(entry.span())) {
        surveyed.put(
            entry.span(),
            entry.rows() > OVERGROWN * survey.rowsPerEntry()
                ? survey.entries(snapshot, entry.span())
                : List.of(entry));
      }
    }
    return surveyed;
  }

  private void refresh(Snapshot snapshot, Map<Span, List<Ledger.Entry>> surveyed) {
    if (surveyed.isEmpty()) {
      return;
    }
    List<Span> read = List.copyOf(surveyed.keySet());
    commit(
        snapshot,
        read,
        pass.transfer()
            .mirror(Span.filter(read, order), offset, rangesDelete ? deletes : Deletes.IGNORE));
    book.recordInTurn(surveyed, false);
  }

  /** The ranges in which the destination has another number of rows, found by halving. */
  private List<Ledger.Entry> miscounted(List<Ledger.Entry> entries) {
    if (entries.isEmpty()
        || route.replica().count(filter(entries))
            == entries.stream().mapToLong(Ledger.Entry::rows).sum()) {
      return List.of();
    }
    int half = entries.size() / 2;
    return half == 0
        ? entries
        : Stream.concat(
                miscounted(entries.subList(0, half)).stream(),
                miscounted(entries.subList(half, entries.size())).stream())
            .toList();
  }

  /** The two ends may sort such keys differently, so only the whole key set can infer a delete. */
  void sweepKeys() {
    if (rangesDelete
        || deletes == Deletes.IGNORE
        || (!round.counts() && book.ledger().balanced())
        || route.replica().count(Filter.ALL) == book.ledger().rows()) {
      return;
    }
    try (Snapshot snapshot = route.snapshot()) {
      guard(snapshot);
      if (deletes != Deletes.IGNORE) {
        // A key that went after its range was read must not be taken for known if it returns.
        List<Span> moved = moved(snapshot);
        commit(
            snapshot,
            moved,
            new Transfer.Order(
                new Apply.Merge(Filter.ALL, deletes), List.of(), List.of(route.extract().keys())));
      }
    }
  }

  /** The ranges whose number of rows is no longer the ledger's. */
  private List<Span> moved(Snapshot snapshot) {
    Survey survey = survey(0);
    List<Span> moved = new ArrayList<>();
    for (List<Ledger.Entry> slice : Survey.slices(book.ledger().entries())) {
      List<Digest> now = survey.digests(snapshot, spans(slice), Depth.KEYS);
      IntStream.range(0, slice.size())
          .filter(i -> !slice.get(i).hasKeys(now.get(i)))
          .forEach(i -> moved.add(slice.get(i).span()));
    }
    return moved;
  }

  private void commit(Snapshot snapshot, List<Span> changing, Transfer.Order order) {
    pass.transfer()
        .run(
            snapshot,
            order,
            checkpoint -> {
              // Only now is it known what other units have made of the checkpoint and the ledger.
              String token = route.replica().freshToken();
              book.forget(changing, token);
              Passes passes = checkpoint.passes().withLedger(token);
              return checkpoint.with(unit == null ? passes : passes.withCommitOf(unit));
            });
  }

  private Filter filter(List<Ledger.Entry> entries) {
    return Span.filter(spans(entries), order);
  }

  private static List<Span> spans(List<Ledger.Entry> entries) {
    return entries.stream().map(Ledger.Entry::span).toList();
  }
}
