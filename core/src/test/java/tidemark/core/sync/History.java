package tidemark.core.sync;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import tidemark.core.report.SyncReport;
import tidemark.core.settings.Mode;
import tidemark.core.settings.PipelineSettings;
import tidemark.ports.failure.Failure;

/** One seeded history: writers, syncs and faults in any order, judged by reading both ends. */
final class History {
  private final Host host;
  private final Random random;
  private final Scenario scenario;
  private final Writers writers;
  private final PipelineSettings settings;
  private final Referee referee;
  private Runnable restoreSource = () -> {};
  private int running;

  /** What to take out, to show that the simulation notices. */
  enum Without {
    NOTHING,
    PROBE,
    LOOKBACK,
    FENCE
  }

  /** Like kill -9, it is not an exception that the core could handle. */
  private static final class Killed extends Error {
    private static final long serialVersionUID = 1;

    Killed() {
      super(null, null, false, false);
    }
  }

  History(long seed, Without without) {
    host = new Host(spread(seed));
    random = host.random;
    scenario = Scenario.draw(random);
    host.now =
        Scenario.any(
            random,
            Scenario.BEFORE_AUTUMN,
            Scenario.BEFORE_AUTUMN,
            Scenario.BEFORE_SPRING,
            Scenario.BEFORE_MIDNIGHT);
    writers = new Writers(host, scenario);
    host.source.oldestOpen =
        () -> writers.oldestOpen().filter(start -> !scenario.blind() && without != Without.PROBE);
    host.destination.checksFence = without != Without.FENCE;
    referee = new Referee(host, scenario);
    settings =
        new PipelineSettings(
            "p",
            scenario.settings(without == Without.LOOKBACK ? Duration.ZERO : Scenario.LOOKBACK),
            Map.of(),
            null,
            Set.of());
  }

  static Scenario scenarioOf(long seed) {
    return Scenario.draw(new Random(spread(seed)));
  }

  /** Neighbouring seeds would give {@link Random} much the same first numbers. */
  private static long spread(long seed) {
    return new SplittableRandom(seed).nextLong();
  }

  void run() {
    IntStream.range(0, random.nextInt(25)).forEach(i -> activity());
    host.onStep = this::interfere;
    for (int round = 0; round < 12; round++) {
      IntStream.range(0, random.nextInt(random.nextInt(8) == 0 ? 25 : 5)).forEach(i -> activity());
      pass(Duration.ofSeconds(random.nextInt(random.nextBoolean() ? 20 : 900)));
      mishap();
      syncAmidFaults();
    }

    host.onStep = () -> {};
    // An integer mark needs one poll to be seen and a later one to settle.
    for (int i = 0; i < (scenario.stopOnGap() ? 3 : 1); i++) {
      pass(Duration.ofDays(2));
      assertThat(sync(scenario.unruly()).failure()).isNull();
    }
    referee.assertEndsEqual();

    SyncReport idle = sync(false);
    assertThat(idle.rowsLoaded() + idle.rowsDeleted()).as("changes by an idle pass").isZero();
    if (scenario.mode() != Mode.FULL_LOAD && scenario.mode() != Mode.AUDIT) {
      assertThat(sync(false).rowsRead()).as("rows read by an idle pass").isZero();
    }
  }

  private void activity() {
    pass(Duration.ofMillis(1 + (random.nextInt(3) == 0 ? 0 : random.nextInt(40_000))));
    writers.write();
  }

  private void pass(Duration time) {
    host.pass(time);
    writers.settle();
  }

  private void interfere() {
    writers.settle();
    int dice = random.nextInt(400);
    if (dice < 4) {
      throw new Killed();
    } else if (dice < 8) {
      throw new Failure(Failure.Kind.TRANSIENT, "The connection was cut.", "Try again.");
    } else if (dice < 12 && running == 1) {
      // This writer freezes, and another does a whole pass before it wakes.
      IntStream.range(0, 4).forEach(i -> activity());
      syncAmidFaults();
    } else if (dice < 36) {
      activity();
    }
  }

  private void mishap() {
    switch (random.nextInt(40)) {
      case 0, 1 -> host.cache.clear();
      case 2 -> writers.addColumn();
      case 3, 4, 5 -> referee.backUpDestination();
      case 6, 7 -> referee.restoreDestination();
      case 8 -> amidFaults(() -> host.pipeline(settings).reset(List.of(), null, false));
      case 9 -> amidFaults(() -> host.pipeline(settings).verify(List.of(), scenario.unruly()));
      case 10, 11, 12 -> restoreSource = writers.backUp();
      case 13, 14 -> {
        if (scenario.unruly()) {
          restoreSource.run();
          referee.sourceRestored = true;
        }
      }
      case 15, 16 -> host.source.oldestVersion = host.source.changes.size();
      default -> {}
    }
  }

  private void syncAmidFaults() {
    amidFaults(
        () -> {
          Failure failure = sync(scenario.unruly() && random.nextInt(5) == 0).failure();
          if (failure != null
              && failure.kind() != Failure.Kind.FENCED
              && failure.kind() != Failure.Kind.TRANSIENT) {
            throw new AssertionError(failure.getMessage(), failure);
          }
        });
  }

  private void amidFaults(Runnable command) {
    running++;
    try {
      command.run();
    } catch (Killed expected) {
      // The next run starts from what the destination holds.
    } finally {
      running--;
    }
  }

  private SyncReport sync(boolean reconcile) {
    return host.pipeline(settings).sync(new SyncRequest(List.of(), reconcile, false)).get(0);
  }
}
