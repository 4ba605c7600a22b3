package tidemark.core.sync;

import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import tidemark.core.report.Outcome;
import tidemark.ports.failure.Failure;

/** Repeats work that failed for a passing reason, and keeps any other failure to its own table. */
record Attempts(Ports ports) {
  private static final List<Duration> WAITS =
      LongStream.of(1, 2, 4, 8, 15).mapToObj(Duration::ofSeconds).toList();

  <T> Outcome<T> at(String table, Supplier<T> work) {
    for (int attempt = 0; ; attempt++) {
      try {
        return new Outcome.Done<>(table, work.get());
      } catch (Failure failure) {
        if (attempt == WAITS.size() || !mayPass(failure, attempt > 0)) {
          return new Outcome.Failed<>(table, failure);
        }
        ports.progress().retrying(table, failure, WAITS.get(attempt));
        ports.workers().pause(WAITS.get(attempt));
      } catch (RuntimeException e) {
        return new Outcome.Failed<>(table, Failure.of(e));
      }
    }
  }

  /**
   * After a cut connection the server may be restarting, or our own commit may have landed late.
   */
  private static boolean mayPass(Failure failure, boolean afterAnother) {
    return switch (failure.kind()) {
      case TRANSIENT -> true;
      case UNREACHABLE, FENCED -> afterAnother;
      case DENIED, MISSING, REFUSED, OTHER -> false;
    };
  }
}
