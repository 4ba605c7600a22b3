package tidemark.core.sync;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tidemark.core.report.Balance;
import tidemark.core.report.Outcome;
import tidemark.core.report.SyncReport;
import tidemark.core.report.TablePlan;
import tidemark.core.report.TableStatus;
import tidemark.core.report.Verification;
import tidemark.core.settings.PipelineSettings;
import tidemark.core.settings.Sum;
import tidemark.core.settings.Wish;
import tidemark.ports.failure.Failure;
import tidemark.ports.failure.Finding;

/**
 * The use cases of one pipeline. Each takes the names or globs of the tables to work on, or none
 * for all. A table's failure is part of the answer. Only a failure of the whole pipeline, such as
 * an unreachable server, is thrown.
 */
public final class Pipeline {
  private final PipelineSettings settings;
  private final Ports ports;
  private final Sizes sizes;

  public Pipeline(PipelineSettings settings, Ports ports) {
    this(settings, ports, Sizes.STANDARD);
  }

  Pipeline(PipelineSettings settings, Ports ports, Sizes sizes) {
    this.settings = settings;
    this.ports = ports;
    this.sizes = sizes;
  }

  /** Brings each table up to date. */
  public List<SyncReport> sync(SyncRequest request) {
    return eachTable(
        list(request.tables()),
        (context, wish) -> Dispatch.sync(context, wish, request, null).report());
  }

  /** Begins to keep the tables up to date one at a time, for a caller that stays running. */
  public Watch watch() {
    return new Watch(settings, ports, sizes);
  }

  /** Says what a sync would do. It writes nothing. */
  public List<Outcome<TablePlan>> plan(List<String> tables) {
    return attemptEach(
        list(tables), (context, wish) -> new Planner(Route.open(context, wish)).plan());
  }

  /** Checks both ends and each table. It writes nothing, and throws nothing. */
  public List<Finding> check(List<String> tables) {
    Set<Finding> findings = new LinkedHashSet<>(findings(ports.source()::check));
    findings.addAll(findings(ports.destination()::check));
    if (findings.stream().noneMatch(finding -> finding.severity() == Finding.Severity.ERROR)) {
      findings.addAll(findings(() -> concerns(tables)));
    }
    return List.copyOf(findings);
  }

  /** Reads the checkpoints. It writes nothing, and answers even while the source is down. */
  public List<Outcome<TableStatus>> status(List<String> tables) {
    try {
      return attemptEach(
          list(tables),
          (context, wish) -> {
            Placement.Place place = context.placement().find(wish, false);
            return Statuses.of(place.name(), place.stored(), place.checkpoint());
          });
    } catch (Failure failure) {
      List<Outcome<TableStatus>> known = Statuses.withoutSource(settings.name(), ports, tables);
      if (known.isEmpty()) {
        throw failure;
      }
      return known;
    }
  }

  /** Compares the values at both ends, and mends what differs if asked to. */
  public List<Outcome<Verification>> verify(List<String> tables, boolean repair) {
    return attemptEach(
        list(tables), (context, wish) -> new Verifier(Route.open(context, wish)).run(repair));
  }

  /** Compares sums by group at both ends. */
  public List<Outcome<Balance>> balance(List<Sum> sums) {
    return ports
        .workers()
        .eachTable(
            sums, sum -> new Attempts(ports).at(sum.name(), () -> new Balancer(ports, sum).run()));
  }

  /**
   * Has the next sync reload each table or, given an offset, go on from there. The answer is a
   * sentence that says so. With {@code dryRun} nothing is changed.
   */
  public List<Outcome<String>> reset(List<String> tables, @Nullable String offset, boolean dryRun) {
    return attemptEach(
        list(tables),
        (context, wish) ->
            new Reset(Route.open(context, Subject.describe(context, wish), true), "--to")
                .run(offset, !dryRun));
  }

  private List<Finding> concerns(List<String> tables) {
    Listing listing = list(tables);
    List<Finding> concerns = new ArrayList<>(listing.strays().warnings());
    attemptEach(listing, (context, wish) -> new Planner(Route.open(context, wish)).concerns())
        .forEach(outcome -> concerns.addAll(findings(outcome)));
    return concerns;
  }

  private <T> List<Outcome<T>> attemptEach(Listing listing, BiFunction<Context, Wish, T> work) {
    return eachTable(
        listing,
        (context, wish) -> new Attempts(ports).at(wish.name(), () -> work.apply(context, wish)));
  }

  private <T> List<T> eachTable(Listing listing, BiFunction<Context, Wish, T> work) {
    Context context = listing.context(settings, ports, sizes, listing.census().takenAt());
    return ports.workers().eachTable(listing.chosen(), wish -> work.apply(context, wish));
  }

  private Listing list(List<String> asked) {
    // Both ends connect at once, which is much of a short run.
    List<Outcome<List<String>>> listed =
        ports
            .workers()
            .eachTable(
                List.<Supplier<List<String>>>of(
                    ports.source()::tables, ports.destination()::ownTables),
                names -> new Attempts(ports).at(settings.name(), names));
    return Listing.of(settings, ports, valueOf(listed.get(0)), valueOf(listed.get(1)), asked);
  }

  private static <T> T valueOf(Outcome<T> outcome) {
    if (outcome instanceof Outcome.Done<T> done) {
      return done.value();
    }
    throw ((Outcome.Failed<T>) outcome).failure();
  }

  private static List<Finding> findings(Outcome<List<Finding>> outcome) {
    if (outcome instanceof Outcome.Failed<List<Finding>> failed) {
      return List.of(
          new Finding(
              Finding.Severity.ERROR,
              failed.table() + ": " + failed.failure().getMessage(),
              failed.failure().remedy()));
    }
    return valueOf(outcome);
  }

  private static List<Finding> findings(Supplier<List<Finding>> check) {
    try {
      return check.get();
    } catch (Failure failure) {
      return List.of(Finding.of(failure));
    }
  }
}
