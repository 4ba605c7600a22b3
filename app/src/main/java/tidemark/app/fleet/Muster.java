package tidemark.app.fleet;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import tidemark.app.store.Members;
import tidemark.app.terminal.Screen;
import tidemark.app.terminal.Words;
import tidemark.app.work.Background;
import tidemark.ports.failure.Failure;

/** Keeps an eye on a pipeline's workers. It decides nothing but whether to wait for one. */
public final class Muster implements AutoCloseable {
  public static final String SAME_FILE =
      "Give it the same configuration and release as the others.";

  private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(1);

  /** So long do jobs wait for a first worker, or for the workers to take up an edit. */
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final Members members;
  private final Supplier<Terms> terms;
  private final Screen screen;
  private final CountDownLatch closed = new CountDownLatch(1);
  private final Set<String> mismatched = new HashSet<>();
  private final Stopwatch unstaffed = Stopwatch.createUnstarted();
  private volatile List<Members.Sighting> sightings;

  /** Fails if the store cannot be read. */
  Muster(Members members, Supplier<Terms> terms, Screen screen) {
    this.members = members;
    this.terms = terms;
    this.screen = screen;
    this.sightings = members.of(terms.get().pipeline());
    warnOfMismatches();
    Background.start("muster", this::watch);
  }

  List<WorkerStatus> workers() {
    return WorkerStatus.of(terms.get(), sightings);
  }

  boolean hasWorkerFor(Terms wanted) {
    return WorkerStatus.of(wanted, sightings).stream()
        .anyMatch(worker -> worker.state() == WorkerStatus.State.READY);
  }

  /** Whether a job can be handed out now. It fails once there has long been nobody to take one. */
  synchronized boolean isStaffed() {
    if (hasWorkerFor(terms.get())) {
      unstaffed.reset();
      return true;
    }
    if (!unstaffed.isRunning()) {
      unstaffed.start();
      screen.log(Words.name(terms.get().pipeline()) + ": waiting for a worker");
    }
    if (unstaffed.elapsed().compareTo(PATIENCE) > 0) {
      throw nobodyAmong(workers());
    }
    return false;
  }

  /** Why none of these workers can be given a job. */
  public static Failure nobodyAmong(List<WorkerStatus> workers) {
    String others =
        workers.stream()
            .filter(worker -> worker.state() == WorkerStatus.State.MISMATCHED)
            .map(worker -> Words.name(worker.name()))
            .collect(joining(", "));
    return others.isEmpty()
        ? Failure.refused(
            "No worker is running.",
            "Start `tidemark worker` with this configuration, on any machine.")
        : Failure.refused(
            "Every worker has other settings for this pipeline, or is of another release: "
                + others
                + ".",
            "Give all machines the same configuration and release.");
  }

  public static String mismatch(WorkerStatus worker) {
    return "The worker %s (release %s) has other settings for this pipeline or is of another release, so it gets no work."
        .formatted(Words.name(worker.name()), worker.version());
  }

  private void watch() {
    while (!Uninterruptibles.awaitUninterruptibly(closed, BETWEEN_LOOKS)) {
      try {
        sightings = members.of(terms.get().pipeline());
        warnOfMismatches();
      } catch (RuntimeException e) {
        screen.trace(e); // Each job reports it.
      }
    }
  }

  private void warnOfMismatches() {
    Set<String> before = Set.copyOf(mismatched);
    mismatched.clear();
    for (WorkerStatus worker : workers()) {
      if (worker.state() == WorkerStatus.State.MISMATCHED
          && mismatched.add(worker.name())
          && !before.contains(worker.name())) {
        screen.warning(Words.name(terms.get().pipeline()) + ": " + mismatch(worker), SAME_FILE);
      }
    }
  }

  @Override
  public void close() {
    closed.countDown();
  }
}
