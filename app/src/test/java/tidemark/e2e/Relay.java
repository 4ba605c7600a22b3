package tidemark.e2e;

import java.io.IOException;
import java.net.Socket;
import java.util.concurrent.atomic.AtomicLong;
import tidemark.app.tunnel.Line;

/**
 * Stands between Tidemark and a project's source, and counts the rows that cross the wire by the
 * {@link #MARK} in each. It can stall after so many, which stops a load at a known point.
 */
final class Relay implements AutoCloseable {
  static final String MARK = "ROW#";

  private static final int MARK_BYTES = 'R' << 24 | 'O' << 16 | 'W' << 8 | '#';

  private final AtomicLong rows = new AtomicLong();
  private final Line line;
  private volatile long limit = Long.MAX_VALUE;

  Relay(Project project) throws IOException {
    int port = project.source.scratch().server().address().getPort();
    line = new Line(port, client -> client, Counter::new);
    project.sourceUrl = project.source.url().replace(":" + port + "/", ":" + line.port() + "/");
  }

  /** Drops what is connected, counts from zero, and passes on rows up to the limit. */
  void restart(long limit) throws IOException {
    line.cut();
    rows.set(0);
    this.limit = limit;
  }

  long rows() {
    return rows.get();
  }

  boolean stalled() {
    return rows.get() >= limit;
  }

  private final class Counter implements Line.Tap {
    private int window;

    @Override
    public void pass(byte[] bytes, int length, Socket to) throws IOException, InterruptedException {
      int marks = 0;
      for (int i = 0; i < length; i++) {
        window = window << 8 | (bytes[i] & 0xff);
        marks += window == MARK_BYTES ? 1 : 0;
      }
      boolean hasRows = marks > 0;
      Line.trickle(bytes, length, to, () -> hasRows && stalled());
      rows.addAndGet(marks);
    }
  }

  @Override
  public void close() throws IOException {
    line.close();
  }
}
