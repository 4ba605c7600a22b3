package tidemark.app.store;

import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;
import tidemark.app.terminal.Words;
import tidemark.core.report.Verification;
import tidemark.ports.destination.Comparison;

/**
 * What a table's latest {@code verify} found.
 *
 * @param at when it ended
 * @param inFlight rows that the next poll was to read, and that were not compared
 */
public record Verdict(
    String table,
    Instant at,
    long compared,
    long inFlight,
    long missing,
    long extra,
    long different,
    boolean repaired,
    List<Sample> samples) {

  /**
   * One wrong row.
   *
   * @param key "id = 7"
   * @param columns those that differ
   */
  public record Sample(Comparison.Kind kind, String key, List<String> columns) {}

  public static Verdict of(String table, Verification found, Instant at) {
    Comparison wrong = found.differences();
    return new Verdict(
        table,
        at,
        found.rowsCompared(),
        found.rowsInFlight(),
        wrong.missing(),
        wrong.extra(),
        wrong.different(),
        found.repaired(),
        wrong.samples().stream()
            .map(sample -> new Sample(sample.kind(), Words.pairs(sample.key()), sample.columns()))
            .toList());
  }

  public long wrongRows() {
    return missing + extra + different;
  }

  /** Whether it left the copy unlike its source. */
  public boolean differs() {
    return wrongRows() > 0 && !repaired;
  }

  public String sentence() {
    return Words.count(compared, "row")
        + " compared: "
        + (wrongRows() == 0
            ? "every value is equal."
            : Words.count(wrongRows(), "difference") + (repaired ? " repaired." : "."));
  }

  Verdict withKeys(UnaryOperator<String> edit) {
    List<Sample> edited =
        samples.stream()
            .map(sample -> new Sample(sample.kind(), edit.apply(sample.key()), sample.columns()))
            .toList();
    return new Verdict(table, at, compared, inFlight, missing, extra, different, repaired, edited);
  }
}
