package tidemark.app.worker;

import com.google.common.util.concurrent.Uninterruptibles;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import tidemark.app.fleet.Engine;
import tidemark.app.fleet.Engines;
import tidemark.app.fleet.Station;
import tidemark.app.fleet.Terms;
import tidemark.app.fleet.WorkerStatus;
import tidemark.app.store.Members;
import tidemark.app.terminal.Screen;
import tidemark.app.terminal.Words;
import tidemark.ports.failure.Failure;

/**
 * Takes one pipeline's jobs under one configuration, and says so in the store, until it retires.
 */
final class Post implements Runnable {
  private final Station station;
  private final Terms terms;
  private final Bench bench;
  private final int slots;
  private final Screen screen;
  private final CountDownLatch retired = new CountDownLatch(1);
  private volatile boolean succeeded;
  private @Nullable Engine engine;
  private @Nullable String said;

  Post(Station station, Terms terms, Bench bench, int slots) {
    this.station = station;
    this.terms = terms;
    this.bench = bench;
    this.slots = slots;
    this.screen = station.screen().about(terms.pipeline(), null);
  }

  /**
   * Takes no more jobs. Those under way go on.
   *
   * @param bySuccessor whether another post of this process now speaks for the pipeline
   */
  void retire(boolean bySuccessor) {
    succeeded = bySuccessor;
    retired.countDown();
  }

  void giveUp() {
    bench.giveUp();
  }

  /** Returns once it has retired and its last job has ended. */
  @Override
  public void run() {
    do {
      report();
    } while (!Uninterruptibles.awaitUninterruptibly(retired, WorkerStatus.BETWEEN_REPORTS));
    if (engine != null) {
      try (Engine open = engine) {
        open.drain();
        if (!succeeded) {
          station.store().members().leave(terms.pipeline(), station.name());
        }
      } catch (Failure failure) {
        screen.trace(failure); // It is taken for silent soon enough.
      }
    }
  }

  private void report() {
    try {
      if (engine == null) {
        // A worker that cannot reach the store would only spoil jobs.
        station.store().members().leave(terms.pipeline(), station.name());
        engine = connect();
      }
      engine.check();
      station
          .store()
          .members()
          .announce(
              terms.pipeline(),
              new Members.Member(
                  station.name(), terms.fingerprint(), station.version(), slots, bench.busy()));
      if (isNews("")) {
        screen.log(Words.name(terms.pipeline()) + ": ready for work");
      }
    } catch (RuntimeException | Error thrown) {
      Failure failure = Failure.of(thrown);
      if (isNews(failure.remedy())) {
        screen.error(
            Words.name(terms.pipeline()) + ": " + failure.getMessage() + " Trying again.",
            failure.remedy());
        screen.trace(failure);
      }
    }
  }

  private Engine connect() {
    Engine opened = Engines.open(station.engine(), station.name());
    try {
      opened.check();
      opened.serve(terms.activityQueue(false), slots, bench);
      opened.serve(terms.activityQueue(true), slots, bench);
      return opened;
    } catch (RuntimeException e) {
      opened.close();
      throw e;
    }
  }

  private boolean isNews(String state) {
    boolean news = !state.equals(said);
    said = state;
    return news;
  }
}
