package tidemark.app.pipeline;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import tidemark.app.terminal.Screen;
import tidemark.app.terminal.Words;
import tidemark.app.work.Background;
import tidemark.core.settings.Wish;
import tidemark.ports.batch.Batch;
import tidemark.ports.work.Workers;

/**
 * Says what a command is waiting for once its pipeline has fallen silent. A statement may wait for
 * a lock for an hour before it fails, which would look like a hang.
 */
final class Vigil implements AutoCloseable {
  static final Duration PATIENCE = Duration.ofSeconds(10);

  private final String pipeline;
  private final Screen screen;
  private final Set<String> underWay = new ConcurrentSkipListSet<>();
  private final AtomicInteger pausing = new AtomicInteger();
  private final CountDownLatch closed = new CountDownLatch(1);
  private volatile long lastHeard = System.nanoTime();

  Vigil(String pipeline, Screen screen, Duration patience) {
    this.pipeline = pipeline;
    this.screen = screen;
    Background.start("vigil", () -> watch(patience));
  }

  /** Something has moved. */
  void heard() {
    lastHeard = System.nanoTime();
  }

  /** The same workers, whose tables it then knows. */
  Workers over(Workers threads) {
    return new Watched(threads);
  }

  /** It speaks again each time that the silence has doubled. */
  private void watch(Duration patience) {
    long since = lastHeard;
    Duration due = patience;
    while (!Uninterruptibles.awaitUninterruptibly(closed, patience.dividedBy(10))) {
      if (lastHeard != since) {
        since = lastHeard;
        due = patience;
      }
      // A pause before a retry has been announced already.
      if (pausing.get() == 0 && System.nanoTime() - since >= due.toNanos()) {
        say(due);
        due = due.multipliedBy(2);
      }
    }
  }

  private void say(Duration silence) {
    String tables = String.join(", ", underWay);
    screen.log(
        "%s: waiting for %s, silent for %s. A server may be slow, or a table locked."
            .formatted(
                Words.name(pipeline),
                tables.isEmpty() ? "a database" : Words.name(tables),
                Words.duration(silence)));
  }

  @Override
  public void close() {
    closed.countDown();
  }

  private final class Watched implements Workers {
    private final Workers threads;

    Watched(Workers threads) {
      this.threads = threads;
    }

    @Override
    public <T, R> List<R> eachTable(List<T> tables, Function<T, R> task) {
      return threads.eachTable(
          tables,
          table -> {
            // The core also runs its listings and sums in this way.
            List<String> name = table instanceof Wish wish ? List.of(wish.name()) : List.of();
            underWay.addAll(name);
            try {
              return task.apply(table);
            } finally {
              heard();
              name.forEach(underWay::remove);
            }
          });
    }

    @Override
    public void eachUnit(List<Unit> units, Consumer<Unit> task) {
      threads.eachUnit(units, task.andThen(done -> heard()));
    }

    @Override
    public void pipe(Consumer<Consumer<Batch>> reader, Consumer<Batch> writer) {
      threads.pipe(reader, writer);
    }

    @Override
    public void pause(Duration duration) {
      pausing.incrementAndGet();
      threads.pause(duration);
      heard();
      pausing.decrementAndGet();
    }
  }
}
