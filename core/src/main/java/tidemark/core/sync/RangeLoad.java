package tidemark.core.sync;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tidemark.core.checkpoint.Checkpoint;
import tidemark.core.checkpoint.Due;
import tidemark.core.checkpoint.Load;
import tidemark.core.mode.Reading;
import tidemark.core.offset.Offset;
import tidemark.core.offset.Span;
import tidemark.core.reconcile.Ledger;
import tidemark.ports.destination.Deletes;
import tidemark.ports.failure.Failure;
import tidemark.ports.filter.Filter;
import tidemark.ports.source.Digest;
import tidemark.ports.source.Snapshot;
import tidemark.ports.source.SourceTable;
import tidemark.ports.work.Workers;

/** A first load, a fill or a large tail, copied in parallel ranges that each commit alone. */
final class RangeLoad {
  private final Pass pass;
  private final Route route;
  private final Replica replica;
  private final @Nullable Due due;
  private final LedgerBook book;

  RangeLoad(Pass pass) {
    this.pass = pass;
    this.route = pass.route();
    this.replica = route.replica();
    this.due = route.checkpoint().due();
    this.book = new LedgerBook(route);
  }

  /** Plans the load of the whole table that is due. */
  void plan() {
    Tracker.Lookahead ahead = route.tracker().probe();
    try (Snapshot snapshot = route.snapshot()) {
      pass.checkSize(snapshot);
      Offset next = ahead.next(snapshot, route.checkpoint().offset());
      plan(
          snapshot,
          next,
          route.policy().keyless() && !isFirst() ? pass.guardedDeletes(snapshot) : Deletes.IGNORE);
    }
  }

  /** Fixes the ranges, and the offset that holds once all of them have been copied. */
  void plan(Snapshot snapshot, Offset next, Deletes deletes) {
    Sizes sizes = route.context().sizes();
    SourceTable table = route.subject().table();
    long size = pass.canHandOut() ? sizes.rowsPerSharedRange(table) : sizes.rowsPerRange(table);
    Load load =
        new Load(new Splitter(route).spans(snapshot, rows(), size), List.of(), deletes, next);
    replica.note(checkpoint -> checkpoint.with(load));
    if (isFirst()) {
      String token = replica.freshToken();
      replica.note(
          checkpoint ->
              checkpoint.with(
                  checkpoint
                      .passes()
                      .completed(route.context().startedAt(), true)
                      .withLedger(token)));
    }
  }

  /** Copies the ranges that remain. If the source cuts one short, the next try has smaller ones. */
  void run() {
    try {
      copyRemaining();
    } catch (Failure failure) {
      Load load = route.checkpoint().load();
      if (failure.isCutShort() && load != null) {
        Load finer = new Splitter(route).finer(load, rows());
        replica.note(checkpoint -> checkpoint.with(finer));
        replica.reshape();
        replica.save();
      }
      throw failure;
    }
  }

  /** The plan is saved with a new table, or with the first range. */
  private void copyRemaining() {
    Load load = requireNonNull(route.checkpoint().load());
    List<Integer> remaining = load.remaining();
    long expected = due == null ? 0 : route.subject().table().estimatedRows();
    pass.tally()
        .begin(
            due == null ? "catching up" : due.phase(),
            expected * remaining.size() / load.spans().size());
    if (surveys() && !book.open()) {
      book.begin(load.spans().size() == 1 ? List.of(Span.WHOLE, Span.NULLS) : load.spans());
    }
    if (load.spans().size() == 1 && inserts() && replica.canArriveWhole()) {
      copy(load, 0);
      return;
    }
    replica.reshape();
    if (pass.canHandOut() && load.spans().size() > 1 && !remaining.isEmpty()) {
      if (surveys()) {
        book.record(Map.of(), false);
      }
      pass.handOut(remaining, null);
      return;
    }
    List<Workers.Unit> units =
        remaining.stream()
            .map(range -> new Workers.Unit(route.name(), replica.epoch(), range))
            .toList();
    route.context().ports().workers().eachUnit(units, unit -> copy(load, unit.range()));
    conclude();
  }

  /** Copies one range while other processes copy others, unless it has been copied already. */
  void copyShared(Handout handout, int range) {
    replica.share(
        handout,
        checkpoint ->
            Optional.ofNullable(checkpoint.load())
                .map(load -> List.of(load.spans(), load.done().contains(range))));
    try {
      if (remaining().contains(range)) {
        Load load = requireNonNull(route.checkpoint().load());
        copy(load, range);
      }
    } catch (Failure failure) {
      if (failure.isCutShort()) {
        // It fences the other units too, whose ranges are as long.
        replica.commit(
            checkpoint ->
                checkpoint.with(
                    new Splitter(route).finer(requireNonNull(checkpoint.load()), rows())));
      }
      // A process that was given up for lost may have got there first.
      if (failure.kind() != Failure.Kind.FENCED || remaining().contains(range)) {
        throw failure;
      }
    }
  }

  /** Ends a load whose ranges have all been copied. */
  void conclude() {
    if (!remaining().isEmpty()) {
      throw replica.superseded();
    }
    replica.index();
    replica.note(this::completed);
  }

  private List<Integer> remaining() {
    return Optional.ofNullable(route.checkpoint().load())
        .orElseThrow(replica::superseded)
        .remaining();
  }

  private Checkpoint completed(Checkpoint checkpoint) {
    Checkpoint loaded = checkpoint.loaded(requireNonNull(checkpoint.load()).next());
    return isFirst() && route.strategy().reading() != Reading.EVERYTHING
        ? loaded.with(loaded.passes().completed(route.context().ports().clock().instant(), true))
        : loaded;
  }

  /** Where the table is yet to be made, this is its only range, and its commit does all of it. */
  private void copy(Load load, int index) {
    boolean creates = !replica.exists();
    boolean alone = load.spans().size() == 1;
    Span span = load.spans().get(index);
    Filter range = alone ? Filter.ALL : span.filter(route.strategy().order());
    Filter released = route.tracker().released(load.next());
    Transfer transfer = pass.transfer();
    Map<Span, List<Ledger.Entry>> surveyed = new HashMap<>();
    try (Snapshot snapshot = route.snapshot()) {
      List<Digest> tail = route.tracker().digests(snapshot, load.next(), range);
      if (surveys()) {
        long rows =
            Math.max(
                route.subject().table().estimatedRows(),
                (load.spans().size() - 1) * route.context().sizes().rangeRows());
        Survey survey = new Survey(route, released, rows);
        (alone ? List.of(Span.WHOLE, Span.NULLS) : List.of(span))
            .forEach(piece -> surveyed.put(piece, survey.entries(snapshot, piece)));
      }
      Feed fresh = route.extract().rows().where(range).where(released);
      Transfer.Order order =
          inserts()
              ? (creates ? Transfer.Order.create(fresh) : Transfer.Order.insert(fresh))
              : transfer.mirror(Filter.both(rows(), range), load.next(), load.deletes());
      transfer.run(
          snapshot,
          order,
          checkpoint -> {
            Checkpoint next =
                checkpoint.with(requireNonNull(checkpoint.load()).finish(index, tail));
            return new Editions(pass).naming(creates ? completed(next) : next);
          });
    }
    if (surveys()) {
      book.recordInTurn(surveyed, true);
    }
  }

  private Filter rows() {
    return due == null && route.tracker() instanceof Tail tail
        ? tail.from(route.checkpoint().offset())
        : Filter.ALL;
  }

  private boolean isFirst() {
    return due != null && due.kind() == Due.Kind.FIRST_LOAD;
  }

  private boolean inserts() {
    return isFirst() && route.policy().distinct();
  }

  private boolean surveys() {
    return isFirst() && pass.surveys();
  }
}
