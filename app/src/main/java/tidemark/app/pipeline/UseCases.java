package tidemark.app.pipeline;

import static java.util.Objects.requireNonNull;

import jakarta.inject.Inject;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.app.config.Configuration;
import tidemark.app.fleet.WorkerStatus;
import tidemark.app.pipeline.PipelineRunner.Access;
import tidemark.app.store.Hold;
import tidemark.app.store.Overrides;
import tidemark.core.report.Balance;
import tidemark.core.report.SyncReport;
import tidemark.core.report.TablePlan;
import tidemark.core.report.TableStatus;
import tidemark.core.report.Verification;
import tidemark.core.settings.Roster;
import tidemark.core.settings.Sum;
import tidemark.core.sync.SyncRequest;
import tidemark.ports.failure.Failure;
import tidemark.ports.failure.Finding;

/** The core's use cases, over every pipeline of a configuration. Failures are in the answers. */
public final class UseCases {
  private final PipelineRunner runner;
  private final Clerk clerk;
  private final Fleets fleets;
  private final InstantSource clock;

  @Inject
  UseCases(PipelineRunner runner, Clerk clerk, Fleets fleets, InstantSource clock) {
    this.clerk = clerk;
    this.fleets = fleets;
    this.runner = runner;
    this.clock = clock;
  }

  public List<Answer<SyncReport>> sync(Configuration configuration, SyncRequest request) {
    return runner.each(
        configuration,
        Access.SYNC,
        request.tables().isEmpty() ? Set.of(Hold.PAUSED, Hold.SKIPPED) : Set.of(),
        pipeline -> {
          List<SyncReport> reports = pipeline.core().sync(request);
          clerk.record(configuration, pipeline.route(), reports);
          return reports.stream()
              .map(
                  report -> new Answer<>(pipeline.name(), report.table(), report, report.failure()))
              .toList();
        });
  }

  public List<Answer<TablePlan>> plan(Configuration configuration, List<String> tables) {
    return runner.each(
        configuration,
        Access.READ,
        pipeline ->
            pipeline.core().plan(tables).stream()
                .map(outcome -> planned(pipeline.overrides(), Answer.of(pipeline.name(), outcome)))
                .toList());
  }

  private static Answer<TablePlan> planned(Overrides overrides, Answer<TablePlan> answer) {
    TablePlan plan = answer.value();
    return answer.showing(
        plan == null ? null : overrides.of(answer.table()).explain(plan), overrides);
  }

  public List<Answer<Verification>> verify(
      Configuration configuration, List<String> tables, boolean repair) {
    return runner.each(
        configuration,
        repair ? Access.WRITE : Access.READ,
        tables.isEmpty() ? Set.of(Hold.SKIPPED) : Set.of(),
        pipeline -> {
          List<Answer<Verification>> answers =
              pipeline.core().verify(tables, repair).stream()
                  .map(outcome -> Answer.of(pipeline.name(), outcome))
                  .toList();
          clerk.verified(configuration, pipeline.route(), answers);
          return answers;
        });
  }

  /** Compares the sums of these names or globs, or all. Pipelines that have none are not opened. */
  public List<Answer<Balance>> balance(Configuration configuration, List<String> asked) {
    Map<String, List<Sum>> sums = new HashMap<>();
    for (Configuration.Route route : configuration.routes()) {
      List<String> chosen = Roster.chosen(route.sums().stream().map(Sum::name).toList(), asked);
      sums.put(
          route.name(), route.sums().stream().filter(sum -> chosen.contains(sum.name())).toList());
    }
    List<Configuration.Route> routes =
        configuration.routes().stream()
            .filter(route -> !requireNonNull(sums.get(route.name())).isEmpty())
            .toList();
    return runner.each(
        configuration.withRoutes(routes),
        Access.READ,
        pipeline ->
            pipeline.core().balance(requireNonNull(sums.get(pipeline.name()))).stream()
                .map(outcome -> Answer.of(pipeline.name(), outcome))
                .toList());
  }

  public List<Answer<String>> reset(
      Configuration configuration, List<String> tables, @Nullable String offset, boolean dryRun) {
    return runner.each(
        configuration,
        dryRun ? Access.READ : Access.WRITE,
        pipeline ->
            pipeline.core().reset(tables, offset, dryRun).stream()
                .map(outcome -> Answer.of(pipeline.name(), outcome))
                .toList());
  }

  /** One answer for each pipeline. */
  public List<Answer<List<Finding>>> check(Configuration configuration, List<String> tables) {
    return runner.each(
        configuration,
        Access.READ,
        pipeline ->
            List.of(
                new Answer<>(
                    pipeline.name(),
                    Answer.EVERY_TABLE,
                    Stream.concat(
                            pipeline.core().check(tables).stream(),
                            fleets.check(configuration.sharing(), pipeline.route()).stream())
                        .toList(),
                    null)));
  }

  /**
   * Each pipeline's workers, if there is an engine. One whose workers cannot be listed is left out.
   */
  public Map<String, List<WorkerStatus>> workers(Configuration configuration) {
    Map<String, List<WorkerStatus>> workers = new LinkedHashMap<>();
    for (Configuration.Route route : configuration.routes()) {
      try {
        fleets
            .station(configuration.sharing())
            .ifPresent(station -> workers.put(route.name(), fleets.workers(station, route)));
      } catch (Failure reported) {
        // By the pipeline if it is a plugin's, and as a warning if it is the store's.
      }
    }
    return workers;
  }

  public List<Answer<Standing>> status(Configuration configuration, List<String> tables) {
    return runner.each(
        configuration,
        Access.STATUS,
        pipeline ->
            pipeline.core().status(tables).stream()
                .map(outcome -> standing(pipeline, Answer.of(pipeline.name(), outcome)))
                .toList());
  }

  private Answer<Standing> standing(OpenPipeline pipeline, Answer<TableStatus> answer) {
    Standing standing =
        answer.value() == null
            ? null
            : Standing.of(answer.value(), pipeline.results().of(answer.table()), clock.instant());
    return answer.showing(standing, pipeline.overrides());
  }
}
