package tidemark.app.work;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import tidemark.ports.batch.Batch;
import tidemark.ports.failure.Failure;
import tidemark.ports.work.Workers;

/**
 * Runs a daemon's jobs, each in one of a few turns. Long jobs never get the last turn, so short
 * ones always get through. A job gives up its turn while it waits for its units or for a retry.
 */
public final class Lanes implements Workers {
  /** The lane of the job on this thread. */
  private static final ThreadLocal<Lane> CURRENT = new ThreadLocal<>();

  private final int width;
  private final Semaphore turns;
  private final Lane quick;
  private final Lane slow;
  private final Predicate<String> held;
  private final ExecutorService threads = Executors.newCachedThreadPool(Background.threads("job"));
  private final AtomicInteger running = new AtomicInteger();
  private final CountDownLatch closing = new CountDownLatch(1);
  private volatile boolean abandoned;
  private volatile Runnable afterEachJob = () -> {};

  /** Jobs wait at the gate, in order, so that no job has a thread before it has a turn. */
  private record Lane(ExecutorService gate, List<Semaphore> permits) {
    Lane(Semaphore... permits) {
      this(Executors.newSingleThreadExecutor(Background.threads("gate")), List.of(permits));
    }

    void enter() {
      permits.forEach(Semaphore::acquireUninterruptibly);
    }

    void leave() {
      permits.forEach(Semaphore::release);
    }
  }

  /**
   * At most {@code width} jobs and units work at once.
   *
   * @param sourceTurns the {@link #slowTurns} of the source, which other pipelines may share
   * @param held whether a table is to start no more units
   */
  public Lanes(int width, Semaphore sourceTurns, Predicate<String> held) {
    this.width = width;
    this.turns = new Semaphore(width, true);
    this.quick = new Lane(turns);
    this.slow = new Lane(slowTurns(width), sourceTurns, turns);
    this.held = held;
  }

  /** The share of so many connections that long jobs may have. */
  public static Semaphore slowTurns(int connections) {
    return new Semaphore(Math.max(1, connections - 1), true);
  }

  /** Queues a job, which throws nothing. */
  public void submit(boolean isLong, Runnable job) {
    Lane lane = isLong ? slow : quick;
    lane.gate()
        .execute(
            () -> {
              lane.enter();
              running.incrementAndGet();
              threads.execute(() -> run(lane, job));
            });
  }

  private void run(Lane lane, Runnable job) {
    CURRENT.set(lane);
    try {
      if (!isClosing()) {
        job.run();
      }
    } finally {
      afterEachJob.run();
      lane.leave();
      running.decrementAndGet();
    }
  }

  /** Has each job end with this, on its own thread and within its turn. It throws nothing. */
  public void afterEachJob(Runnable tidy) {
    afterEachJob = tidy;
  }

  /** Whether the caller's thread is at a long job. */
  public boolean isAtLongJob() {
    return slow.equals(CURRENT.get());
  }

  public int busy() {
    return width - turns.availablePermits();
  }

  public boolean isIdle() {
    return running.get() == 0;
  }

  /** From now on no job, unit or retry starts. Those under way may still commit. */
  public void close() {
    closing.countDown();
    // The pool's threads end by themselves, and a gate may still need one to give its turn back.
    quick.gate().shutdown();
    slow.gate().shutdown();
  }

  public boolean isClosing() {
    return closing.getCount() == 0;
  }

  /** From now on a read fails at its next batch. */
  public void abandon() {
    abandoned = true;
  }

  @Override
  public <T, R> List<R> eachTable(List<T> tables, Function<T, R> task) {
    return tables.stream().map(task).toList();
  }

  @Override
  public void eachUnit(List<Unit> units, Consumer<Unit> task) {
    Queue<Unit> left = new ConcurrentLinkedQueue<>(units);
    FirstFailure failure = new FirstFailure();
    Runnable work =
        () -> {
          for (Unit unit; !failure.happened() && (unit = left.poll()) != null; ) {
            runUnit(unit, task, failure);
          }
        };
    withoutTurn(() -> Background.together(Math.min(width - 1, units.size()), work));
    failure.rethrow();
  }

  private void runUnit(Unit unit, Consumer<Unit> task, FirstFailure failure) {
    slow.enter();
    failure.guard(
        () -> {
          stopIf(isClosing() || failure.happened() || held.test(unit.table()));
          task.accept(unit);
        });
    slow.leave();
  }

  @Override
  public void pipe(Consumer<Consumer<Batch>> reader, Consumer<Batch> writer) {
    new BatchPipe(
            batch -> {
              stopIf(abandoned);
              writer.accept(batch);
            })
        .run(reader);
  }

  @Override
  public void pause(Duration duration) {
    withoutTurn(
        () -> {
          var unused = Uninterruptibles.awaitUninterruptibly(closing, duration);
        });
    stopIf(isClosing());
  }

  private void withoutTurn(Runnable wait) {
    Lane lane = requireNonNull(CURRENT.get());
    lane.leave();
    try {
      wait.run();
    } finally {
      lane.enter();
    }
  }

  /** Ends a load that is no longer wanted, as a failure that its table does not count. */
  public static void stopIf(boolean stopped) {
    if (stopped) {
      throw Failure.refused("The load was stopped.", "It goes on from its last commit.");
    }
  }
}
