package tidemark.core.sync;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tidemark.core.checkpoint.Checkpoint;
import tidemark.core.checkpoint.Transition;
import tidemark.core.dedup.WritePolicy;
import tidemark.core.mode.Strategy;
import tidemark.core.mode.Withheld;
import tidemark.core.offset.Axis;
import tidemark.core.reconcile.MassDelete;
import tidemark.core.schema.Evolution;
import tidemark.core.schema.Schema;
import tidemark.core.settings.TableOption;
import tidemark.core.settings.Wish;
import tidemark.ports.filter.Filter;
import tidemark.ports.source.Snapshot;

/**
 * One table, opened at both ends. Opening writes nothing.
 *
 * @param changes how the destination table is about to change, for people
 */
record Route(
    Context context,
    Subject subject,
    Extract extract,
    String destinationTable,
    Replica replica,
    List<String> changes) {

  static Route open(Context context, Wish wish) {
    return open(context, Subject.describe(context, wish), false);
  }

  /** With {@code adopting}, it also opens a table that was loaded from another source. */
  static Route open(Context context, Subject described, boolean adopting) {
    Placement.Place place = context.placement().find(described.wish(), adopting);
    Checkpoint stored = place.checkpoint();
    Subject subject = SettledTypes.apply(context, described, stored);
    Schema before = stored == null ? null : stored.schema();
    Withheld withheld =
        before == null
            ? Withheld.NONE
            : Withheld.of(subject.wish(), subject.table(), before.sources());
    Evolution evolution =
        Evolution.of(before, subject.strategy(), withheld, context.placement().names());
    Checkpoint checkpoint =
        stored == null
            ? Transition.first(
                place.owner(),
                subject.definition(),
                evolution.schema(),
                origin(context, subject),
                context.startedAt())
            : Transition.from(
                stored,
                requireNonNull(place.stored()).intact(),
                place.owner(),
                subject.definition(),
                evolution,
                withheld);
    if (stored != null) {
      subject
          .strategy()
          .policy()
          .requireKeepsIgnoredDeletes(subject.wish(), stored.definition().write());
    }
    context.strayColumns().guard(context.ports().source(), subject);
    // Only a load of the whole table can expose more than the last sync did.
    if (checkpoint.due() != null) {
      context.strays().guard(subject);
    }
    return new Route(
        context,
        subject,
        Extract.of(context, subject, checkpoint),
        place.name(),
        new Replica(context.ports(), place, checkpoint),
        evolution.changes());
  }

  private static @Nullable String origin(Context context, Subject subject) {
    String cursor = subject.strategy().cursor();
    if (cursor == null || subject.wish().get(TableOption.HISTORICAL)) {
      return null;
    }
    try (Snapshot snapshot = context.ports().source().snapshot()) {
      return Tail.origin(
          snapshot, subject.rows(subject.table()), cursor, requireNonNull(subject.axis()));
    }
  }

  String name() {
    return subject.wish().name();
  }

  Strategy strategy() {
    return subject.strategy();
  }

  WritePolicy policy() {
    return strategy().policy();
  }

  Tracker tracker() {
    return extract.tracker();
  }

  Checkpoint checkpoint() {
    return replica.checkpoint();
  }

  Snapshot snapshot() {
    return context.ports().source().snapshot();
  }

  /**
   * Whether the destination holds the columns' own values, so that ranges of them mean the same.
   */
  boolean comparesAlike(List<String> columns) {
    if (columns.size() != 1) {
      return false;
    }
    return strategy().columns().stream()
            .anyMatch(
                pick ->
                    pick.name().equals(columns.get(0))
                        && pick.unaltered()
                        && Axis.exists(pick.wanted()))
        && Axis.exists(checkpoint().schema().column(columns.get(0)).type());
  }

  /** The deletes to hold back because the source shows too few rows. */
  long massDelete(Snapshot snapshot) {
    return MassDelete.held(replica.count(Filter.ALL), () -> extract.rows().count(snapshot));
  }
}
