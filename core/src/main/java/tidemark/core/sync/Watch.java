package tidemark.core.sync;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import tidemark.core.checkpoint.Checkpoint;
import tidemark.core.checkpoint.Due;
import tidemark.core.checkpoint.Passes;
import tidemark.core.reconcile.Depth;
import tidemark.core.report.Bearing;
import tidemark.core.report.Outlook;
import tidemark.core.report.SyncReport;
import tidemark.core.report.TablePlan;
import tidemark.core.report.Verification;
import tidemark.core.settings.PipelineSettings;
import tidemark.core.settings.ReconcileEvery;
import tidemark.core.settings.Wish;
import tidemark.ports.destination.Reject;
import tidemark.ports.source.SourceTable;

/**
 * A pipeline that stays open. It remembers the checkpoints, so an idle sync sends the destination
 * nothing. The caller decides what runs when, on any threads, but one look, sync or reset at a time
 * for a table. Failures are thrown.
 */
public final class Watch {
  private final RememberedDestination destination;
  private final Ports ports;
  private final Sizes sizes;
  private final Map<String, Bearing> bearings = new ConcurrentHashMap<>();
  private volatile PipelineSettings settings;
  private volatile @Nullable Listing listing;

  /** A sync that left the table current. */
  public record Synced(SyncReport report, Outlook outlook) {}

  Watch(PipelineSettings settings, Ports real, Sizes sizes) {
    this.settings = settings;
    this.destination = new RememberedDestination(real.destination(), real.clock());
    this.ports = real.writingTo(destination);
    this.sizes = sizes;
  }

  /** Other tables and options, from the next {@link #list} on. The name and hash key must stay. */
  public void follow(PipelineSettings edited) {
    settings = edited;
  }

  /** The tables as the source has them now. It comes before any other call. */
  public List<Wish> list(List<String> asked) {
    Listing latest =
        Listing.of(settings, ports, ports.source().tables(), destination.ownTables(), asked);
    listing = latest;
    bearings.keySet().retainAll(latest.chosen().stream().map(Wish::name).collect(toSet()));
    return latest.chosen();
  }

  /** Opens a table at both ends, and writes nothing. */
  public Outlook look(Wish wish) {
    Route route = Route.open(context(), wish);
    destination.table(route.destinationTable()).rest();
    bearings.put(wish.name(), bearing(route));
    return outlook(route.checkpoint());
  }

  /** What the table's last look or sync found. */
  public Optional<Bearing> lastBearing(String table) {
    return Optional.ofNullable(bearings.get(table));
  }

  /** Finds that out anew, or refuses the wish. It may run beside a sync, and writes nothing. */
  public Bearing bearing(Wish wish) {
    return bearing(Route.open(context(), wish));
  }

  /** Says what a sync would do, or refuses the wish. It may run beside one, and writes nothing. */
  public TablePlan plan(Wish wish) {
    return new Planner(Route.open(context(), wish)).plan();
  }

  /** Whether a {@link #plan} of the table would ask the destination nothing. */
  public boolean isAtRest(String table) {
    return lastBearing(table)
        .filter(known -> destination.table(known.destinationTable()).isAtRest())
        .isPresent();
  }

  /**
   * Compares the values at both ends, and writes nothing. It may run beside a sync, but may then
   * report a row that the sync removes for good as missing.
   *
   * @param progress hears of this alone
   */
  public Verification verify(Wish wish, Progress progress) {
    return new Verifier(Route.open(context(ports.reportingTo(progress)), wish)).run(false);
  }

  /** The latest values that the destination could not hold. It may run beside a sync. */
  public List<Reject> rejects(Wish wish, int most) {
    return destination.table(context().placement().find(wish, false).name()).rejects(most);
  }

  /** The table as the source has it now. */
  public SourceTable describe(Wish wish) {
    return ports.source().describe(wish.relation());
  }

  /**
   * Has the next sync reload the table or, given an offset, go on from there. A dry run only
   * refuses what would be refused, and may run beside a sync.
   */
  public void reset(Wish wish, @Nullable String offset, boolean dryRun) {
    Route route = Route.open(context(), wish);
    if (offset == null && !route.replica().exists()) {
      return; // Its first load starts from the beginning anyway.
    }
    new Reset(route, "`position`").run(offset, !dryRun);
    if (!dryRun) {
      // Unlike idle progress, this must not wait in memory.
      destination.table(route.destinationTable()).save();
    }
  }

  /** Brings a table up to date. It reconciles to the given depth, whatever the table's settings. */
  public Synced sync(Wish wish, Optional<Depth> depth) {
    ReconcileEvery now =
        new ReconcileEvery(
            depth.map(any -> Duration.ZERO),
            depth.filter(Depth.VALUES::equals).map(values -> Duration.ZERO));
    Context context = context();
    Bearing known = bearings.get(wish.name());
    Stand.Reported done =
        Dispatch.sync(
            context,
            wish.reconciling(now),
            new SyncRequest(List.of(), false, false),
            known == null ? null : destination.table(known.destinationTable()));
    SyncReport report = done.report();
    if (report.failure() != null) {
      throw report.failure();
    }
    Placement.Place place = context.placement().find(wish, false);
    destination.table(place.name()).rest();
    Checkpoint reached = place.checkpoint();
    if (reached == null || known == null || !known.definition().equals(reached.definition())) {
      return new Synced(report, look(wish));
    }
    bearings.put(wish.name(), known.at(reached, done.stand().estimatedRows()));
    return new Synced(report, outlook(reached));
  }

  /**
   * One save for each table whose idle progress is only in memory. Leaving one out loses no row.
   */
  public List<Runnable> saves() {
    return destination.unsaved().stream().<Runnable>map(table -> table::save).toList();
  }

  private Context context() {
    return context(ports);
  }

  private Context context(Ports through) {
    return requireNonNull(listing).context(settings, through, sizes, ports.clock().instant());
  }

  private static Bearing bearing(Route route) {
    Checkpoint checkpoint = route.checkpoint();
    return new Bearing(
        route.destinationTable(),
        route.subject().wish().settings(),
        checkpoint.definition(),
        route.policy().key(),
        route.strategy().cursor(),
        route.subject().axis(),
        checkpoint.offset().floor(),
        checkpoint.position(),
        route.subject().table().estimatedRows());
  }

  private static Outlook outlook(Checkpoint checkpoint) {
    Due due = checkpoint.due();
    Outlook.Debt debt = Outlook.Debt.OTHER_LOAD;
    if (due == null && checkpoint.load() == null) {
      debt = Outlook.Debt.NONE;
    } else if (due != null && due.kind() == Due.Kind.FIRST_LOAD) {
      debt = Outlook.Debt.FIRST_LOAD;
    }
    Passes passes = checkpoint.passes();
    return new Outlook(
        checkpoint.definition().mode(),
        debt,
        passes.keysAt(),
        passes.valuesAt(),
        passes.deletesHeld());
  }
}
