package tidemark.app.pipeline;

import jakarta.inject.Inject;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import tidemark.app.config.Configuration;
import tidemark.app.config.Configuration.Route;
import tidemark.app.config.Sharing;
import tidemark.app.fleet.Allowance;
import tidemark.app.fleet.Foreman;
import tidemark.app.fleet.Station;
import tidemark.app.plugin.Plugins;
import tidemark.app.state.Baton;
import tidemark.app.state.PipelineState;
import tidemark.app.store.Hold;
import tidemark.app.store.Overrides;
import tidemark.app.terminal.Screen;
import tidemark.app.terminal.Words;
import tidemark.app.work.ThreadWorkers;
import tidemark.core.sync.Codec;
import tidemark.core.sync.Pipeline;
import tidemark.core.sync.Ports;
import tidemark.ports.destination.Destination;
import tidemark.ports.failure.Failure;
import tidemark.ports.source.Source;
import tidemark.ports.work.Workers;

/** Opens one pipeline after another, so that memory does not grow with their number. */
final class PipelineRunner {
  private final Plugins plugins;
  private final Screen screen;
  private final StateFolder states;
  private final Clerk clerk;
  private final Fleets fleets;
  private final Codec codec;
  private final InstantSource clock;

  /** What a use case does to the destination. */
  enum Access {
    READ,
    /** It reads, and needs the results that a daemon has only in memory. */
    STATUS,
    WRITE,
    /** It writes, and {@code status} is to hear if the whole pipeline fails. */
    SYNC
  }

  @Inject
  PipelineRunner(
      Plugins plugins,
      Screen screen,
      StateFolder states,
      Clerk clerk,
      Fleets fleets,
      Codec codec,
      InstantSource clock) {
    this.plugins = plugins;
    this.screen = screen;
    this.states = states;
    this.clerk = clerk;
    this.fleets = fleets;
    this.codec = codec;
    this.clock = clock;
  }

  /** Runs a use case on each pipeline. One that fails as a whole gives a single answer. */
  <T> List<Answer<T>> each(
      Configuration configuration, Access access, Function<OpenPipeline, List<Answer<T>>> useCase) {
    return each(configuration, access, Set.of(), useCase);
  }

  /** Likewise, without the tables and pipelines under one of these holds. */
  <T> List<Answer<T>> each(
      Configuration configuration,
      Access access,
      Set<Hold> leftOut,
      Function<OpenPipeline, List<Answer<T>>> useCase) {
    List<Answer<T>> answers = new ArrayList<>();
    for (Route route : configuration.routes()) {
      Overrides overrides;
      try {
        overrides =
            access == Access.SYNC || access == Access.WRITE
                ? clerk.overridesToWriteBy(configuration, route)
                : clerk.overrides(configuration, route);
      } catch (Failure failure) {
        answers.add(new Answer<>(route.name(), Answer.EVERY_TABLE, null, failure));
        continue;
      }
      if (overrides.isPaused() && leftOut.contains(Hold.PAUSED)) {
        sayLeftOut(route.name(), Hold.PAUSED);
        continue;
      }
      overrides
          .changes()
          .forEach(
              (table, change) -> {
                if (change.hold() != null && leftOut.contains(change.hold())) {
                  sayLeftOut(route.name() + "." + table, change.hold());
                }
              });
      PipelineState state = states.of(configuration.stateFolder(), configuration.sharing(), route);
      List<Baton> batons = borrow(route, state, access);
      try {
        run(
            route,
            configuration.sharing(),
            access == Access.SYNC,
            state,
            overrides,
            leftOut,
            pipeline -> answers.addAll(useCase.apply(pipeline)));
      } catch (RuntimeException e) {
        Failure failure = Failure.of(e);
        answers.add(new Answer<>(route.name(), Answer.EVERY_TABLE, null, failure));
        if (access == Access.SYNC) {
          state.results().pipelineFailed(failure);
        }
      } finally {
        batons.forEach(Baton::close);
      }
    }
    return answers;
  }

  private void sayLeftOut(String subject, Hold hold) {
    screen.log(
        Words.name(subject)
            + ": "
            + Words.label(hold)
            + " through the API, so left out unless --table asks for it");
  }

  /** A daemon would fence a writer, and keeps even a reader out of a file. */
  private List<Baton> borrow(Route route, PipelineState state, Access access) {
    boolean file = route.destination().host().isEmpty();
    if (access == Access.STATUS && !file) {
      state.askForResults();
      return List.of();
    }
    if (access == Access.READ && !file) {
      return List.of();
    }
    return state.borrowBatons(
        file,
        Duration.ofSeconds(file ? 60 : 10),
        () -> screen.log(Words.name(route.name()) + ": waiting for the daemon to finish a load"));
  }

  private void run(
      Route route,
      Sharing sharing,
      boolean syncing,
      PipelineState state,
      Overrides overrides,
      Set<Hold> leftOut,
      Consumer<OpenPipeline> useCase) {
    // The other use cases are small, or compare in one snapshot, and so run here.
    Optional<Station> station = syncing ? fleets.station(sharing) : Optional.empty();
    Connectors connectors = Connectors.of(route, plugins);
    try (Destination destination = connectors.destination().open(route.destination());
        Vigil vigil = new Vigil(route.name(), screen, Vigil.PATIENCE);
        TableProgress progress =
            new TableProgress(route.name(), screen, state.results(), vigil, syncing)) {
      Workers threads = vigil.over(new ThreadWorkers(connectors.width()));
      BiConsumer<Source, Workers> work =
          (source, workers) -> {
            Ports ports =
                new Ports(source, destination, workers, codec, state.cache(), progress, clock);
            Pipeline core = new Pipeline(overrides.applyTo(route.settings(), leftOut), ports);
            useCase.accept(new OpenPipeline(route, core, state.results(), overrides));
          };
      if (station.isEmpty()) {
        try (Source source = connectors.source().open(route.source())) {
          work.accept(source, threads);
        }
        return;
      }
      try (Allowance allowance = new Allowance(connectors.source(), route.source());
          Foreman foreman =
              new Foreman(
                  station.get(),
                  fleets.terms(station.get(), route),
                  allowance,
                  () -> overrides,
                  progress)) {
        // After Ctrl-C, the workers must not carry on.
        Runtime.getRuntime().addShutdownHook(new Thread(foreman::close, "tidemark-stop"));
        work.accept(allowance, foreman.around(threads, () -> false));
      }
    }
  }
}
