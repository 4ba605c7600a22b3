package tidemark.app.fleet;

import com.google.common.base.Stopwatch;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import tidemark.app.work.Lanes;
import tidemark.core.sync.Progress;
import tidemark.ports.failure.Failure;

/** Follows one job, and tells the progress what its worker reports. It is for one thread. */
final class JobMonitor {
  private static final Duration GLANCE = Duration.ofSeconds(1);

  /** An engine that restarts within this time keeps its jobs. */
  private static final Duration OUTAGE = Duration.ofMinutes(1);

  private final String table;
  private final Progress progress;
  private final BooleanSupplier abandoned;
  private Pulse told = Pulse.NONE;

  JobMonitor(String table, Progress progress, BooleanSupplier abandoned) {
    this.table = table;
    this.progress = progress;
    this.abandoned = abandoned;
  }

  /**
   * Waits for its end. It is cancelled if it is no longer wanted, or waits in vain.
   *
   * @param staffed whether any worker could take it up
   */
  Engine.Ending follow(Engine.Flight flight, BooleanSupplier staffed) {
    Stopwatch unanswered = Stopwatch.createStarted();
    boolean cancelled = false;
    while (true) {
      Optional<Engine.Ending> ending = flight.await(GLANCE);
      if (ending.isPresent()) {
        return cancelled ? Engine.Ending.UNCLAIMED : ending.get();
      }
      try {
        Optional<Pulse> pulse = flight.pulse();
        boolean goesOn = tell(pulse.orElse(told)) && (pulse.isPresent() || staffed.getAsBoolean());
        if (!goesOn && !cancelled) {
          flight.cancel();
          cancelled = true;
        }
        unanswered.reset().start();
      } catch (Failure outage) {
        if (unanswered.elapsed().compareTo(OUTAGE) > 0 || !tell(told)) {
          throw outage;
        }
      }
    }
  }

  /** A job that is done counts, even if it is no longer wanted. */
  void ended(Pulse last) {
    tell(last);
  }

  void stopIfWanted() {
    Lanes.stopIf(!tell(told));
  }

  /** Says whether the job is still wanted. */
  private boolean tell(Pulse pulse) {
    if (!pulse.phase().isEmpty() && !pulse.phase().equals(told.phase())) {
      progress.began(table, pulse.phase(), pulse.expectedRows());
    }
    // Another attempt counts from nothing, and reads the same rows again.
    long rows = Math.max(0, pulse.rows() - told.rows());
    long bytes = Math.max(0, pulse.bytes() - told.bytes());
    told =
        new Pulse(
            pulse.phase().isEmpty() ? told.phase() : pulse.phase(),
            0,
            told.rows() + rows,
            told.bytes() + bytes);
    try {
      progress.read(table, rows, bytes);
      return !abandoned.getAsBoolean();
    } catch (Failure stopped) {
      return false; // That is how a daemon stops a table's read.
    }
  }
}
