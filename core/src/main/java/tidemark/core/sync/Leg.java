package tidemark.core.sync;

import org.jspecify.annotations.Nullable;

/**
 * The part of a table's sync that one {@link JobOrder} asks for.
 *
 * @param repeated whether some process has begun this order before, and may still be at it
 * @param remembered the destination table, if the order came with a memory of it
 */
record Leg(TableSync sync, JobOrder order, boolean repeated, @Nullable RememberedTable remembered) {

  /** Gives what it found, if it is a unit of a reconciliation. */
  Round.@Nullable Found run() {
    Handout handout = order.handout();
    Integer unit = order.unit();
    Pass pass = sync.open(unit == null);
    if (handout != null && unit != null) {
      return share(pass, handout, unit);
    }
    if (handout != null) {
      sync.resume(pass, handout, order.found());
    } else {
      Replica replica = pass.route().replica();
      // The other process must not commit its older read, even if this one finds nothing to load.
      if (repeated && replica.exists()) {
        replica.claim();
      }
      sync.begin(pass);
    }
    Handout next = sync.handout();
    // The ranges of a load find their plan in the destination.
    if (next != null && next.round() == null && remembered != null) {
      remembered.save();
    }
    return null;
  }

  private Round.@Nullable Found share(Pass pass, Handout handout, int unit) {
    if (remembered != null) {
      // From here on the other units move the fence, and that is no surprise.
      remembered.lend();
    }
    Round round = handout.round();
    if (round != null) {
      return new Reconciliation(pass).compareShared(handout, round, unit, repeated);
    }
    new RangeLoad(pass).copyShared(handout, unit);
    return null;
  }
}
