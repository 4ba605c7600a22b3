package tidemark.app.pipeline;

import com.google.inject.Singleton;
import com.google.inject.name.Named;
import jakarta.inject.Inject;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.sql.DataSource;
import tidemark.app.config.Configuration.Route;
import tidemark.app.config.Sharing;
import tidemark.app.config.UnreadEnd;
import tidemark.app.fleet.Engine;
import tidemark.app.fleet.Engines;
import tidemark.app.fleet.Muster;
import tidemark.app.fleet.Station;
import tidemark.app.fleet.Terms;
import tidemark.app.fleet.WorkerStatus;
import tidemark.app.plugin.Plugins;
import tidemark.app.store.SharedStore;
import tidemark.app.terminal.Screen;
import tidemark.core.sync.Codec;
import tidemark.ports.connector.DestinationConnector;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.failure.Failure;
import tidemark.ports.failure.Finding;

/** Opens what a configuration shares with other machines. */
@Singleton
public final class Fleets {
  private final Plugins plugins;
  private final Codec codec;
  private final Screen screen;
  private final String version;
  private final Map<Endpoint, SharedStore> stores = new HashMap<>();

  @Inject
  Fleets(Plugins plugins, Codec codec, Screen screen, @Named("version") String version) {
    this.plugins = plugins;
    this.codec = codec;
    this.screen = screen;
    this.version = version;
  }

  /** Empty without an engine. It connects to nothing yet. */
  public Optional<Station> station(Sharing sharing) {
    Endpoint engine = sharing.engine();
    Endpoint store = sharing.store();
    return engine == null || store == null
        ? Optional.empty()
        : Optional.of(
            new Station(
                ManagementFactory.getRuntimeMXBean().getName(),
                version,
                engine,
                store(store),
                codec,
                screen));
  }

  public Terms terms(Station station, Route route) {
    Connectors connectors = Connectors.of(route, plugins);
    return Terms.of(
        route, connectors.source(), connectors.destination(), station.store().place(), version);
  }

  public List<WorkerStatus> workers(Station station, Route route) {
    return WorkerStatus.of(terms(station, route), station.store().members());
  }

  /** What would keep the pipeline from being shared. It writes nothing. */
  List<Finding> check(Sharing sharing, Route route) {
    List<Finding> findings = new ArrayList<>();
    Optional<Station> station = station(sharing);
    if (station.isEmpty()) {
      return sharing.store() == null ? findings : checkAlone(sharing.store(), route);
    }
    try (Engine engine = Engines.open(station.get().engine(), station.get().name())) {
      engine.check();
    } catch (Failure failure) {
      findings.add(Finding.of(failure));
    }
    try {
      List<WorkerStatus> workers = workers(station.get(), route);
      workers.stream()
          .filter(worker -> worker.state() == WorkerStatus.State.MISMATCHED)
          .forEach(
              worker -> findings.add(Finding.warning(Muster.mismatch(worker), Muster.SAME_FILE)));
      if (workers.stream().allMatch(worker -> worker.state() == WorkerStatus.State.SILENT)) {
        Failure nobody = Muster.nobodyAmong(workers);
        findings.add(Finding.warning(nobody.getMessage(), nobody.remedy()));
      }
    } catch (Failure failure) {
      findings.add(Finding.of(failure));
    }
    return findings;
  }

  /** Even without an engine, a command that writes fails unless the store answers. */
  private List<Finding> checkAlone(Endpoint store, Route route) {
    try {
      var unused = store(store).members().of(route.name());
      return List.of();
    } catch (Failure failure) {
      return List.of(Finding.of(failure));
    }
  }

  /** One for each endpoint. The pool of one that an edit has replaced drains by itself. */
  synchronized SharedStore store(Endpoint endpoint) {
    return stores.computeIfAbsent(endpoint, this::openStore);
  }

  private SharedStore openStore(Endpoint endpoint) {
    DestinationConnector connector =
        plugins.connector(DestinationConnector.class, endpoint.scheme());
    UnreadEnd.refuse(endpoint);
    return new SharedStore(
        endpoint,
        connector
            .access(endpoint, DataSource.class)
            .orElseThrow(
                () ->
                    Failure.refused(
                        "The plugin for " + endpoint.scheme() + " cannot keep a store.",
                        "Use the one that came with Tidemark.")));
  }
}
