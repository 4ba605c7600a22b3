package tidemark.core.sync;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import tidemark.core.checkpoint.Checkpoint;
import tidemark.core.checkpoint.Due;
import tidemark.core.report.Verification;
import tidemark.core.settings.Write;
import tidemark.ports.destination.Apply;
import tidemark.ports.destination.Comparison;
import tidemark.ports.destination.Deletes;
import tidemark.ports.destination.Stage;
import tidemark.ports.failure.Failure;
import tidemark.ports.filter.Filter;
import tidemark.ports.source.Snapshot;

/** Compares the values at both ends. No digest takes part in the comparison. */
record Verifier(Route route) {
  private static final int SAMPLES = 10;

  Verification run(boolean repair) {
    Checkpoint checkpoint = route.checkpoint();
    // A repair would load hashes that the scrub then hashes again.
    Optional<String> owed =
        Optional.ofNullable(checkpoint.due()).map(Due::reason).or(new Scrubbing(route)::intention);
    if (owed.isPresent() || checkpoint.load() != null || !route.replica().ddl().isEmpty()) {
      String reason = owed.map(" "::concat).orElse("");
      throw Failure.refused(
          route.name() + " has a load to finish before it can be compared." + reason,
          "Run `tidemark sync` first.");
    }
    if (route.subject().skipsUntracked()) {
      throw Failure.refused(
          route.name()
              + " has only the rows that changed since it began, and the source cannot say which those are.",
          "Remove `historical: false` to load the others.");
    }
    Ports ports = route.context().ports();
    Tally tally = new Tally(route.name(), ports.progress());
    tally.begin("verifying", route.subject().table().estimatedRows());
    Transfer transfer = new Transfer(route, tally);
    Deletes deletes = route.policy().deletes();
    Instant readAt = ports.clock().instant();
    try (Snapshot snapshot = route.snapshot()) {
      if (repair
          && deletes != Deletes.IGNORE
          && route.policy().write() != Write.REPLACE
          && route.massDelete(snapshot) > 0) {
        throw Failure.refused(
            "The source shows fewer than half the rows of "
                + route.name()
                + ", so a repair would be a mass delete.",
            "Check that the source role still sees every row. If it does, run `tidemark sync --reconcile --allow-deletes`.");
      }
      InFlight flight = InFlight.of(route, snapshot);
      Feed pending = route.extract().keys().where(Filter.anyOf(flight.pending()));
      long rowsInFlight = flight.pending().isEmpty() ? 0 : pending.count(snapshot);
      boolean shielded =
          rowsInFlight > 0
              && flight.scope().equals(Filter.ALL)
              && flight.deletes() != Deletes.IGNORE;
      Transfer.Order order =
          new Transfer.Order(
              new Apply.Merge(checkpoint.schema().translate(flight.scope()), flight.deletes())
                  .sparingFlagged(route.policy().sparesFlagged()),
              List.of(route.extract().rows().where(flight.settled())),
              shielded ? List.of(pending) : List.of());
      List<Comparison> undelivered = new Undelivered(route, snapshot).find(transfer, readAt);
      long rowsUndelivered =
          undelivered.stream().mapToLong(some -> some.missing() + some.different()).sum();
      long readBefore = tally.rowsRead();
      try (Stage stage = route.replica().stage(order.apply(), readAt)) {
        transfer.fill(stage, snapshot, order);
        Comparison found = undelivered.stream().reduce(stage.compare(SAMPLES), Undelivered::less);
        boolean mends = repair && found.missing() + found.extra() + found.different() > 0;
        if (mends) {
          transfer.commit(stage, mended -> mended.with(mended.passes().withLedger(null)));
        }
        return new Verification(
            route.strategy().mode(),
            Math.max(0, tally.rowsRead() - readBefore - rowsUndelivered),
            rowsInFlight + rowsUndelivered,
            found,
            mends);
      }
    }
  }
}
