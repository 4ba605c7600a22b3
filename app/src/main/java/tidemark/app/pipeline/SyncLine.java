package tidemark.app.pipeline;

import java.time.Duration;
import tidemark.app.terminal.Words;
import tidemark.core.report.SyncReport;
import tidemark.ports.failure.Failure;

/** One table's sync, or a failed attempt at it, as a line of the log. */
public final class SyncLine {
  private SyncLine() {}

  public static String tryingAgain(String subject, Failure failure, Duration wait) {
    return "%s: %s Trying again in %s."
        .formatted(Words.name(subject), failure.getMessage(), Words.duration(wait));
  }

  public static String of(String pipeline, SyncReport report, long bytesRead) {
    StringBuilder line = new StringBuilder(Words.name(pipeline + "." + report.table()));
    line.append(report.failure() == null ? ": ok in " : ": failed after ")
        .append(Words.duration(report.elapsed()));
    line.append(", read ").append(Words.count(report.rowsRead(), "row"));
    if (report.rowsRead() > 0) {
      long rate = report.rowsRead() * 1000 / Math.max(1, report.elapsed().toMillis());
      line.append(" (").append(Words.bytes(bytesRead));
      line.append(", ").append(Words.number(rate)).append(" rows/s)");
    }
    line.append(", loaded ").append(Words.number(report.rowsLoaded()));
    line.append(", deleted ").append(Words.number(report.rowsDeleted()));
    return report.offset().isEmpty()
        ? line.toString()
        : line + ", offset " + Words.name(report.offset());
  }
}
