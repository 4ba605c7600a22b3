package tidemark.core.sync;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import tidemark.core.checkpoint.Checkpoint;
import tidemark.core.offset.Offset;
import tidemark.core.reconcile.Depth;
import tidemark.ports.destination.Stage;
import tidemark.ports.source.ChangeWindow;
import tidemark.ports.source.Digest;
import tidemark.ports.source.Snapshot;

/** Delivers the changes that the source names by key, deletes included. */
record KeyPoll(Pass pass) {
  /** With polls at least this often, an idle version is saved before half its retention is over. */
  private static final int SAVES_PER_RETENTION = 4;

  /** Returns false, having done nothing, if the source no longer knows all changes since. */
  boolean changes(ChangeTrail trail) {
    Route route = pass.route();
    Offset from = route.checkpoint().offset();
    long since = ChangeTrail.version(from);
    try (Snapshot snapshot = route.snapshot()) {
      ChangeWindow window = trail.window(snapshot);
      if (!window.has(since)) {
        return false;
      }
      Touched touched = trail.since(from);
      long rows = snapshot.digest(touched.listed().select(List.of()), 0).rows();
      Instant now = snapshot.now();
      Instant saved = from.safe();
      boolean due =
          saved == null
              || Duration.between(saved, now)
                      .multipliedBy(SAVES_PER_RETENTION)
                      .compareTo(window.retention())
                  > 0;
      if (rows == 0 && !due) {
        // Without snapshot isolation, a clean-up may have run since the first look.
        boolean known = trail.window(snapshot).oldest() <= since;
        route
            .replica()
            .note(
                checkpoint ->
                    known ? checkpoint.with(ChangeTrail.reached(window, saved)) : checkpoint);
        return known;
      }
      pass.tally().begin("changes", rows);
      Transfer.Order order = touched.mirror(route);
      String token = new LedgerBook(route).forgetValues(snapshot, order.rows());
      try (Stage stage =
          route.replica().stage(order.apply(), route.context().ports().clock().instant())) {
        pass.transfer().fill(stage, snapshot, order);
        if (trail.window(snapshot).oldest() > since) {
          return false;
        }
        pass.transfer()
            .commit(
                stage,
                checkpoint ->
                    checkpoint
                        .with(ChangeTrail.reached(window, now))
                        .with(checkpoint.passes().withLedger(token)));
      }
    }
    return true;
  }

  /** Replaces the lines of each parent in the tail, if anything there has changed. */
  void lines(KeyTrail parents) {
    Route route = pass.route();
    Offset from = route.checkpoint().offset();
    Tracker.Lookahead ahead = parents.probe();
    Offset planned;
    try (Snapshot snapshot = route.snapshot()) {
      planned = ahead.next(snapshot, from);
      if (!parents.wentBack(from, planned)) {
        follow(
            snapshot, parents, from, planned, parents.since(from).mirror(route), Checkpoint::with);
        return;
      }
    }
    pass.tally().note("The source no longer has its newest parents, so all lines were compared.");
    new Reconciliation(pass).run(Depth.VALUES);
    route.replica().note(checkpoint -> checkpoint.with(planned));
  }

  /** Before a first load: what was deleted earlier will not be loaded. */
  void skip(KeyTrail log) {
    Tracker.Lookahead ahead = log.probe();
    try (Snapshot snapshot = pass.route().snapshot()) {
      Offset start = ahead.next(snapshot, Offset.NONE);
      pass.route().replica().note(checkpoint -> withLog(checkpoint, start));
    }
  }

  /** In place of a first load: only what changes from now on is wanted. */
  void skip(ChangeTrail trail) {
    try (Snapshot snapshot = pass.route().snapshot()) {
      Offset start = trail.probe().next(snapshot, Offset.NONE);
      pass.route().replica().note(checkpoint -> checkpoint.loaded(start));
    }
  }

  /** Deletes the rows that the log lists and the source no longer has. */
  void deletions(KeyTrail log) {
    Route route = pass.route();
    Offset from = route.checkpoint().passes().deletionLog();
    Tracker.Lookahead ahead = log.probe();
    try (Snapshot snapshot = route.snapshot()) {
      follow(
          snapshot,
          log,
          from,
          ahead.next(snapshot, from),
          log.since(from).prune(route),
          KeyPoll::withLog);
    }
  }

  /** The new digests come first, so that even a source without snapshots loses nothing. */
  private void follow(
      Snapshot snapshot,
      KeyTrail trail,
      Offset from,
      Offset planned,
      Transfer.Order order,
      BiFunction<Checkpoint, Offset, Checkpoint> keep) {
    List<Digest> fresh = trail.window(snapshot, planned);
    List<Digest> seen =
        Objects.equals(from.floor(), planned.floor()) ? fresh : trail.window(snapshot, from);
    UnaryOperator<Checkpoint> arrive =
        checkpoint -> keep.apply(checkpoint, from.movedTo(planned.plus(fresh)));
    if (KeyTrail.isDelivered(seen, from)) {
      pass.route().replica().note(arrive);
    } else {
      pass.tally().begin("changes", seen.get(seen.size() - 1).rows());
      new Poll(pass).deliver(snapshot, order, arrive);
    }
  }

  private static Checkpoint withLog(Checkpoint checkpoint, Offset offset) {
    return checkpoint.with(checkpoint.passes().withDeletionLog(offset));
  }
}
