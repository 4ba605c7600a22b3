package tidemark.app.pipeline;

import jakarta.inject.Inject;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tidemark.app.config.Configuration;
import tidemark.app.config.Configuration.Route;
import tidemark.app.store.Change;
import tidemark.app.store.Counts;
import tidemark.app.store.Event;
import tidemark.app.store.Flow;
import tidemark.app.store.Overrides;
import tidemark.app.store.PipelineKey;
import tidemark.app.store.Store;
import tidemark.app.store.Verdict;
import tidemark.core.report.SyncReport;
import tidemark.core.report.Verification;
import tidemark.core.settings.Roster;
import tidemark.ports.failure.Failure;

/** The store as a command uses it: it follows the overrides, and adds to the history. */
public final class Clerk {
  private final StateFolder states;
  private final InstantSource clock;

  @Inject
  Clerk(StateFolder states, InstantSource clock) {
    this.states = states;
    this.clock = clock;
  }

  /** A command goes on without them if the store cannot be read. */
  Overrides overrides(Configuration configuration, Route route) {
    PipelineKey key = PipelineKey.of(configuration, route);
    try {
      return states.store(configuration).overridesOf(key);
    } catch (Failure failure) {
      states.warnOfStore(failure, "Changes made through the API are not applied.");
      return Overrides.NONE;
    }
  }

  /**
   * For a command that writes. A server that is down for a moment must not have it resume paused
   * tables and reload overridden ones, so then it fails.
   */
  Overrides overridesToWriteBy(Configuration configuration, Route route) {
    return configuration.sharing().store() == null
        ? overrides(configuration, route)
        : states.store(configuration).overridesOf(PipelineKey.of(configuration, route));
  }

  /** Adds a command's syncs to the history, where a daemon has begun one. */
  void record(Configuration configuration, Route route, List<SyncReport> reports) {
    Instant now = clock.instant();
    Store store = states.store(configuration);
    if (!store.exists()) {
      return;
    }
    List<Event> events = new ArrayList<>();
    List<Flow> flows = new ArrayList<>();
    for (SyncReport report : reports) {
      Event.ofSync(report, now).ifPresent(events::add);
      if (report.failure() != null) {
        events.add(Event.ofFailure(report.table(), report.failure(), now));
      }
      if (Counts.of(report).moved()) {
        flows.add(new Flow(report.table(), now, Counts.of(report)));
      }
    }
    try {
      if (!events.isEmpty()) {
        store.record(PipelineKey.of(configuration, route), events, flows);
      }
    } catch (Failure failure) {
      states.warnOfStore(failure, "This run is not added to the history.");
    }
  }

  /** Likewise with what a command's verify found. */
  void verified(Configuration configuration, Route route, List<Answer<Verification>> answers) {
    List<Verdict> verdicts = new ArrayList<>();
    for (Answer<Verification> answer : answers) {
      if (answer.value() != null) {
        verdicts.add(Verdict.of(answer.table(), answer.value(), clock.instant()));
      }
    }
    Store store = states.store(configuration);
    try {
      if (!verdicts.isEmpty() && store.exists()) {
        store.verified(PipelineKey.of(configuration, route), verdicts);
      }
    } catch (Failure failure) {
      states.warnOfStore(failure, "This verify is not added to the history.");
    }
  }

  /** Whether any table or pipeline is paused or skipped. */
  public boolean holdsAny(Configuration configuration) {
    return configuration.routes().stream()
        .flatMap(route -> overrides(configuration, route).changes().values().stream())
        .anyMatch(change -> change.hold() != null);
  }

  /**
   * Drops what was changed through the API of these tables or, with none, of the whole pipelines.
   * Each answer is a sentence that says so. It connects to neither end.
   */
  public List<Answer<String>> dropOverrides(
      Configuration configuration, List<String> tables, boolean dryRun) {
    Store store = states.store(configuration);
    List<Answer<String>> answers = new ArrayList<>();
    for (Configuration.Route route : configuration.routes()) {
      PipelineKey key = PipelineKey.of(configuration, route);
      Overrides overrides = store.overridesOf(key);
      Map<String, Change> dropped = new HashMap<>();
      List<Event> events = new ArrayList<>();
      List<String> changed =
          overrides.changes().keySet().stream()
              .filter(table -> tables.isEmpty() || !table.equals(Overrides.WHOLE_PIPELINE))
              .toList();
      for (String table : Roster.chosen(changed, tables)) {
        Change change = overrides.of(table);
        String effect =
            "The file applies again, in place of "
                + Change.inOneLine(change.describe())
                + "."
                + (change.queryMode() == null
                    ? ""
                    : " If it has another mode or cursor, the table is reloaded.");
        dropped.put(table, Change.NONE);
        events.add(Event.ofChange(table, effect, clock.instant()));
        answers.add(
            new Answer<>(
                route.name(),
                table.equals(Overrides.WHOLE_PIPELINE) ? Answer.EVERY_TABLE : table,
                effect,
                null));
      }
      if (!dryRun && !dropped.isEmpty()) {
        store.change(key, dropped, events);
      }
    }
    return answers;
  }
}
