package tidemark.core.sync;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import tidemark.core.reconcile.Depth;
import tidemark.core.report.SyncReport;
import tidemark.core.settings.PipelineSettings;
import tidemark.core.settings.Wish;
import tidemark.ports.failure.Failure;

/** One seeded history of a fleet, whose workers race, die, freeze and wake at any step. */
final class FleetHistory {
  final Scenario scenario;
  final MemoryFleet fleet;
  private final Host host;
  private final Random random;
  private final Writers writers;
  private final PipelineSettings settings;
  private final Referee referee;

  /** Null where each sync is a command of its own. */
  private final Watch watch;

  private boolean calm;

  FleetHistory(long seed, boolean checksFence) {
    host = new Host(new SplittableRandom(seed).nextLong());
    random = host.random;
    scenario = Scenario.draw(random);
    host.sizes = new Sizes(4, 2);
    writers = new Writers(host, scenario);
    host.source.oldestOpen = () -> writers.oldestOpen().filter(start -> !scenario.blind());
    host.destination.checksFence = checksFence;
    referee = new Referee(host, scenario);
    settings =
        new PipelineSettings("p", scenario.settings(Scenario.LOOKBACK), Map.of(), null, Set.of());
    fleet = new MemoryFleet(host, settings);
    watch = random.nextBoolean() ? fleet.pipeline().watch() : null;
  }

  void run() {
    IntStream.range(0, 20 + random.nextInt(30)).forEach(i -> activity());
    host.onStep = this::interfere;
    try {
      for (int round = 0; round < 6; round++) {
        IntStream.range(0, random.nextInt(random.nextInt(4) == 0 ? 30 : 6))
            .forEach(i -> activity());
        pass(Duration.ofSeconds(random.nextInt(900)));
        mishap();
        syncAmidFaults();
      }
    } finally {
      calm = true;
      fleet.fibers.join();
    }
    // A worker that woke late may have moved the checkpoint behind a daemon's back.
    for (int i = 0; i < (scenario.stopOnGap() ? 3 : 1); i++) {
      pass(Duration.ofDays(2));
      sync(scenario.unruly());
    }
    fleet.fibers.join();
    referee.assertEndsEqual();
    SyncReport idle = sync(false);
    assertThat(idle.rowsLoaded() + idle.rowsDeleted()).as("changes by an idle pass").isZero();
  }

  private void activity() {
    pass(Duration.ofMillis(1 + random.nextInt(20_000)));
    writers.write();
  }

  private void pass(Duration time) {
    host.pass(time);
    writers.settle();
  }

  private void interfere() {
    writers.settle();
    int dice = random.nextInt(1000);
    if (dice < 50) {
      fleet.fibers.await(() -> true);
    } else if (calm) {
      return;
    } else if (dice < 100) {
      activity();
    } else if (dice < 102) {
      throw new Failure(Failure.Kind.TRANSIENT, "The connection was cut.", "Try again.");
    } else if (dice < 105 && fleet.isAtWork()) {
      throw new MemoryFleet.Killed();
    } else if (dice < 130 && fleet.isAtWork()) {
      int until = fleet.done + random.nextInt(random.nextBoolean() ? 4 : 40);
      IntStream.range(0, 3).forEach(i -> activity());
      fleet.freezeUntil(() -> calm || fleet.done >= until);
    } else if (dice == 130 && fleet.isAtWork()) {
      mishap();
    }
  }

  private void mishap() {
    switch (random.nextInt(16)) {
      case 0 -> host.cache.clear();
      case 1 -> writers.addColumn();
      case 2, 3, 4 -> referee.backUpDestination();
      case 5 -> referee.restoreDestination();
      default -> {}
    }
  }

  private void syncAmidFaults() {
    try {
      sync(scenario.unruly() && random.nextBoolean());
    } catch (Failure failure) {
      if (failure.kind() != Failure.Kind.FENCED && failure.kind() != Failure.Kind.TRANSIENT) {
        throw new AssertionError(failure.getMessage(), failure);
      }
    }
  }

  private SyncReport sync(boolean reconcile) {
    if (watch != null) {
      Wish table = watch.list(List.of()).get(0);
      if (watch.lastBearing("t").isEmpty()) {
        watch.look(table);
      }
      return watch.sync(table, reconcile ? Optional.of(Depth.VALUES) : Optional.empty()).report();
    }
    SyncReport report = fleet.pipeline().sync(new SyncRequest(List.of(), reconcile, false)).get(0);
    if (report.failure() != null) {
      throw report.failure();
    }
    return report;
  }
}
