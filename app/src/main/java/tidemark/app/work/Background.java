package tidemark.app.work;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.stream.IntStream;

/** Starts threads that never keep the process alive. */
public final class Background {
  private Background() {}

  public static Thread start(String name, Runnable work) {
    Thread thread = threads(name).newThread(work);
    thread.start();
    return thread;
  }

  /** Runs the work on so many threads, the caller's among them, and waits for all. */
  static void together(int threads, Runnable work) {
    List<Thread> others =
        IntStream.range(1, threads).mapToObj(unused -> start("worker", work)).toList();
    work.run();
    others.forEach(Uninterruptibles::joinUninterruptibly);
  }

  /** Waits for them to end, within one limit for all, and says whether they have. */
  public static boolean await(Collection<Thread> threads, Duration limit) {
    long deadline = System.nanoTime() + limit.toNanos();
    for (Thread thread : threads) {
      Uninterruptibles.joinUninterruptibly(thread, Duration.ofNanos(deadline - System.nanoTime()));
    }
    return threads.stream().noneMatch(Thread::isAlive);
  }

  static ThreadFactory threads(String name) {
    return work -> {
      Thread thread = new Thread(work, "tidemark-" + name);
      thread.setDaemon(true);
      return thread;
    };
  }
}
