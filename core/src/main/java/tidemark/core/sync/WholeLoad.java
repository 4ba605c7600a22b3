package tidemark.core.sync;

import java.util.ArrayList;
import java.util.List;
import tidemark.core.checkpoint.Due;
import tidemark.core.checkpoint.Passes;
import tidemark.core.offset.Offset;
import tidemark.core.offset.Span;
import tidemark.core.reconcile.Ledger;
import tidemark.core.settings.Write;
import tidemark.ports.destination.Apply;
import tidemark.ports.destination.Deletes;
import tidemark.ports.filter.Filter;
import tidemark.ports.source.Snapshot;

/** A reload, or a run of {@code full_load}: every row, applied in one transaction. */
record WholeLoad(Pass pass) {
  void run() {
    Route route = pass.route();
    Due due = route.checkpoint().due();
    boolean reload = due != null && due.kind() == Due.Kind.RELOAD;
    long expected = route.subject().table().estimatedRows();
    pass.tally().begin(reload ? "reload" : "full load", expected);
    pass.reconsiderDeletes();
    Tracker.Lookahead ahead = route.tracker().probe();
    Transfer transfer = pass.transfer();
    String token = route.replica().freshToken();
    List<Ledger.Entry> entries = new ArrayList<>();
    try (Snapshot snapshot = route.snapshot()) {
      pass.checkSize(snapshot);
      Offset planned = ahead.next(snapshot, Offset.NONE);
      Offset next = planned.plus(route.tracker().digests(snapshot, planned, Filter.ALL));
      if (pass.surveys()) {
        Survey survey =
            new Survey(
                route, route.tracker().released(next), route.extract().rows().count(snapshot));
        List.of(Span.WHOLE, Span.NULLS)
            .forEach(span -> entries.addAll(survey.entries(snapshot, span)));
      }
      // What was asked for as a reload or a replacement does not infer its deletes.
      Deletes deletes =
          (reload && due != null && !due.guarded()) || route.policy().write() == Write.REPLACE
              ? route.policy().deletes()
              : pass.guardedDeletes(snapshot);
      Transfer.Order order =
          route.policy().accumulates()
              ? append(route.extract().rows(), reload)
              : transfer.mirror(Filter.ALL, next, deletes);
      transfer.run(
          snapshot,
          order,
          checkpoint -> {
            Passes passes = checkpoint.passes().completed(route.context().startedAt(), true);
            return new Editions(pass)
                .naming(checkpoint.loaded(next).with(passes.withLedger(token)));
          });
    }
    if (pass.surveys()) {
      new LedgerBook(route).write(new Ledger(List.of(token), false, entries));
    }
    if (reload) {
      route.replica().index();
    }
  }

  /** Only a merge can declare a restored table whole again. With nothing in scope, it only adds. */
  private static Transfer.Order append(Feed rows, boolean reload) {
    return reload
        ? new Transfer.Order(
            new Apply.Merge(Tail.NOTHING, Deletes.IGNORE, List.of(), true),
            List.of(rows),
            List.of())
        : Transfer.Order.insert(rows);
  }
}
