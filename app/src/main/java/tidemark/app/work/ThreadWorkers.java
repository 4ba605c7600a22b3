package tidemark.app.work;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import tidemark.ports.batch.Batch;
import tidemark.ports.work.Workers;

/**
 * Runs tables and their units on threads. Each needs one of a few turns, which bounds the readers,
 * and so the memory, whatever the number of tables. A table gives up its turn while it waits for
 * its units, so nobody who holds a turn waits for one.
 */
public final class ThreadWorkers implements Workers {
  private final int width;
  private final Semaphore turns;

  /** At most so many tables and units work at once. */
  public ThreadWorkers(int width) {
    this.width = width;
    this.turns = new Semaphore(width, true);
  }

  @Override
  public <T, R> List<R> eachTable(List<T> tables, Function<T, R> task) {
    AtomicReferenceArray<R> results = new AtomicReferenceArray<>(tables.size());
    FirstFailure failure = new FirstFailure();
    share(
        tables.size(),
        index -> failure.guard(() -> results.set(index, task.apply(tables.get(index)))));
    failure.rethrow();
    return IntStream.range(0, tables.size()).mapToObj(results::get).toList();
  }

  @Override
  public void eachUnit(List<Unit> units, Consumer<Unit> task) {
    FirstFailure failure = new FirstFailure();
    turns.release();
    try {
      share(
          units.size(),
          index -> {
            if (!failure.happened()) {
              failure.guard(() -> task.accept(units.get(index)));
            }
          });
    } finally {
      turns.acquireUninterruptibly();
    }
    failure.rethrow();
  }

  /** Runs each index in a turn, on this thread and a few more. The task does not throw. */
  private void share(int count, IntConsumer task) {
    AtomicInteger next = new AtomicInteger();
    Runnable work =
        () -> {
          for (int index = next.getAndIncrement(); index < count; index = next.getAndIncrement()) {
            turns.acquireUninterruptibly();
            try {
              task.accept(index);
            } finally {
              turns.release();
            }
          }
        };
    Background.together(Math.min(width, count), work);
  }

  @Override
  public void pipe(Consumer<Consumer<Batch>> reader, Consumer<Batch> writer) {
    new BatchPipe(writer).run(reader);
  }

  @Override
  public void pause(Duration duration) {
    Uninterruptibles.sleepUninterruptibly(duration);
  }
}
