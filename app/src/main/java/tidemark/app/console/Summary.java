package tidemark.app.console;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import tidemark.app.control.PipelineView;
import tidemark.app.control.TableView.State;
import tidemark.app.fleet.WorkerStatus;
import tidemark.app.store.Verdict;
import tidemark.app.terminal.Words;

/**
 * The answer to one of the overview's two questions. Skipped tables take no part in either.
 *
 * @param tone its class in the style sheet
 */
public record Summary(String tone, String headline, String detail) {

  static Summary ofFreshness(List<PipelineView> pipelines, List<Line> all, Phrases say) {
    List<Line> lines = expected(all);
    Map<Status, Long> counts =
        lines.stream().collect(groupingBy(Summary::freshness, TreeMap::new, counting()));
    String detail =
        counts.entrySet().stream()
            .map(
                count ->
                    Words.number(count.getValue())
                        + " "
                        + count.getKey().label().toLowerCase(Locale.ROOT))
            .collect(joining(", ", "", counts.isEmpty() ? "" : "."));
    long down = pipelines.stream().filter(one -> one.trouble() != null && !one.paused()).count();
    if (down > 0) {
      return new Summary("bad", are(down, "pipeline") + " failing", detail);
    }
    long unstaffed = pipelines.stream().filter(one -> lacksWorkers(one) && !one.paused()).count();
    if (unstaffed > 0) {
      return new Summary("bad", are(unstaffed, "pipeline") + " without a ready worker", detail);
    }
    if (lines.isEmpty()) {
      return new Summary("idle", "No tables yet", "There is nothing to keep fresh.");
    }
    Status worst = counts.keySet().iterator().next();
    if (worst != Status.CURRENT) {
      String word = worst.label().toLowerCase(Locale.ROOT);
      return new Summary(
          worst.tone(), are(counts.getOrDefault(worst, 0L), "table") + " " + word, detail);
    }
    String stalest =
        lines.stream()
            .flatMap(line -> Stream.ofNullable(line.table().currentAt()))
            .min(Comparator.naturalOrder())
            .map(at -> "The stalest was current " + say.ago(at) + ".")
            .orElse("");
    return new Summary("good", every(lines.size()) + " current", stalest);
  }

  static Summary ofRightness(List<Line> all, boolean verdictsKnown, Phrases say) {
    List<Line> lines = expected(all);
    List<Verdict> verdicts =
        lines.stream().flatMap(line -> Stream.ofNullable(line.verdict())).toList();
    long differing = verdicts.stream().filter(Verdict::differs).count();
    long holding = lines.stream().filter(line -> line.table().deletesHeld() > 0).count();
    long running = lines.stream().filter(line -> line.table().verifying().phase() != null).count();
    long unverified = lines.size() - (long) verdicts.size();
    String rest =
        running > 0
            ? " " + Words.number(running) + " still to verify."
            : unverified > 0 ? " " + Words.number(unverified) + " never verified." : "";
    String detail =
        verdicts.stream()
            .map(Verdict::at)
            .min(Comparator.<Instant>naturalOrder())
            .map(at -> "The oldest verdict is from " + say.ago(at) + "." + rest)
            .orElse("A verify compares both ends, value by value.");
    if (differing > 0) {
      return new Summary(
          "bad",
          Words.count(differing, "table") + (differing == 1 ? " differs" : " differ"),
          detail);
    }
    if (holding > 0) {
      return new Summary(
          "warn",
          are(holding, "table") + " holding deletes",
          "Most rows seem gone from the source. The copy keeps them.");
    }
    if (!verdictsKnown) {
      return new Summary("idle", "Unknown", "The verdicts are in the store, which cannot be read.");
    }
    if (verdicts.isEmpty()) {
      return running > 0
          ? new Summary("busy", "Verifying", detail)
          : new Summary("idle", "Not verified yet", detail);
    }
    return unverified == 0
        ? new Summary("good", every(lines.size()) + " verified equal", detail)
        : new Summary(
            running > 0 ? "busy" : "idle",
            Words.number(verdicts.size())
                + " of "
                + Words.count(lines.size(), "table")
                + " verified equal",
            detail);
  }

  private static boolean lacksWorkers(PipelineView pipeline) {
    return pipeline.workers() != null
        && pipeline.workers().stream().noneMatch(one -> one.state() == WorkerStatus.State.READY);
  }

  private static List<Line> expected(List<Line> lines) {
    return lines.stream().filter(line -> line.status() != Status.SKIPPED).toList();
  }

  /** Its status, leaving aside whether it is right. */
  private static Status freshness(Line line) {
    if (line.table().state() != State.CURRENT) {
      return line.status();
    }
    return line.late() ? Status.LATE : Status.CURRENT;
  }

  private static String are(long count, String noun) {
    return Words.count(count, noun) + (count == 1 ? " is" : " are");
  }

  private static String every(long tables) {
    return tables == 1 ? "The table is" : "All " + are(tables, "table");
  }
}
