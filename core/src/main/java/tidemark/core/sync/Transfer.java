package tidemark.core.sync;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import tidemark.core.checkpoint.Checkpoint;
import tidemark.core.checkpoint.Due;
import tidemark.core.offset.Offset;
import tidemark.ports.destination.Apply;
import tidemark.ports.destination.Deletes;
import tidemark.ports.destination.Stage;
import tidemark.ports.filter.Filter;
import tidemark.ports.source.Snapshot;
import tidemark.ports.work.Workers;

/** The way of a row: read, converted, staged, and committed with its checkpoint. */
final class Transfer {
  private final Route route;
  private final Tally tally;

  /** What to read, and how to apply it. */
  record Order(Apply apply, List<Feed> rows, List<Feed> keys, List<Feed> scope) {
    Order(Apply apply, List<Feed> rows, List<Feed> keys) {
      this(apply, rows, keys, List.of());
    }

    static Order insert(Feed rows) {
      return new Order(new Apply.Insert(), List.of(rows), List.of());
    }

    static Order create(Feed rows) {
      return new Order(new Apply.Create(), List.of(rows), List.of());
    }
  }

  Transfer(Route route, Tally tally) {
    this.route = route;
    this.tally = tally;
  }

  /**
   * The order that makes a range of the destination agree with the source.
   *
   * @param range one that the destination understands, unless rows have keys and none is deleted
   * @param offset it says which rows are held back. Those are neither loaded nor deleted
   */
  Order mirror(Filter range, Offset offset, Deletes deletes) {
    Checkpoint checkpoint = route.checkpoint();
    Filter released = Filter.both(range, route.tracker().released(offset));
    boolean keyless = route.policy().keyless();
    boolean byKeyAlone = !keyless && deletes == Deletes.IGNORE;
    Filter scope =
        checkpoint.schema().translate(keyless ? released : byKeyAlone ? Filter.ALL : range);
    boolean rebuild = checkpoint.due() != null && checkpoint.due().kind() == Due.Kind.RELOAD;
    Optional<Feed> heldKeys =
        keyless || byKeyAlone
            ? Optional.empty()
            : route
                .tracker()
                .held(offset)
                .map(held -> route.extract().keys().where(range).where(held));
    return new Order(
        new Apply.Merge(scope, deletes, checkpoint.schema().names(checkpoint.unfilled()), rebuild)
            .sparingFlagged(route.policy().sparesFlagged()),
        List.of(route.extract().rows().where(released)),
        heldKeys.stream().toList());
  }

  /** Carries out an order. The change is made to the checkpoint as it stands at the commit. */
  void run(Snapshot snapshot, Order order, UnaryOperator<Checkpoint> change) {
    try (Stage stage =
        route.replica().stage(order.apply(), route.context().ports().clock().instant())) {
      fill(stage, snapshot, order);
      commit(stage, change);
    }
  }

  void fill(Stage stage, Snapshot snapshot, Order order) {
    Workers workers = route.context().ports().workers();
    // The scope comes first. Without a snapshot, one read later could name rows that were not read.
    for (Feed feed : order.scope()) {
      workers.pipe(
          queue -> snapshot.read(feed.selection(), queue),
          batch -> stage.addScope(feed.convert(batch)));
    }
    for (Feed feed : order.rows()) {
      workers.pipe(
          queue -> snapshot.read(feed.selection(), queue),
          batch -> {
            feed.addTo(stage, batch);
            tally.read(batch);
          });
    }
    for (Feed feed : order.keys()) {
      workers.pipe(
          queue -> snapshot.read(feed.selection(), queue),
          batch -> stage.addKeys(feed.convert(batch)));
    }
  }

  void commit(Stage stage, UnaryOperator<Checkpoint> change) {
    tally.applied(route.replica().commit(stage, change));
  }
}
