package tidemark.app.report;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Ascii;
import com.google.common.collect.Maps;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import tidemark.app.pipeline.Answer;
import tidemark.app.terminal.Grid;
import tidemark.app.terminal.Screen;
import tidemark.app.terminal.Span;
import tidemark.app.terminal.Style;
import tidemark.app.terminal.Words;
import tidemark.core.report.Verification;
import tidemark.ports.destination.Comparison;

/** How each table compares with its source. */
public final class VerifyView implements View<Verification> {
  private static final int LONGEST_VALUE = 60;

  @Override
  public void show(List<Answer<Verification>> answers, Screen screen) {
    boolean many = Cells.manyPipelines(answers);
    Grid grid =
        new Grid(
            "",
            "PIPELINE",
            "TABLE",
            ">COMPARED",
            ">IN FLIGHT",
            ">MISSING",
            ">EXTRA",
            ">DIFFERENT",
            "RESULT");
    for (Answer<Verification> answer : answers) {
      String pipeline = many ? answer.pipeline() : "";
      Verification result = answer.value();
      if (result == null) {
        grid.row(pipeline, answer.table(), "", "", "", "", "", Cells.FAILED);
      } else {
        Comparison wrong = result.differences();
        grid.row(
            pipeline,
            Style.STRONG.of(answer.table()),
            result.rowsCompared(),
            Cells.ifAny(result.rowsInFlight()),
            wrong.missing(),
            wrong.extra(),
            wrong.different(),
            verdict(result));
      }
    }
    screen.print(grid);
    for (Answer<Verification> answer : answers) {
      if (answer.value() != null && wrongRows(answer.value()) > 0) {
        screen.print("");
        screen.print(
            Style.STRONG.of(Words.name(many ? answer.subject() : answer.table())),
            Style.FAINT.of(", for example:"));
        answer.value().differences().samples().forEach(sample -> show(sample, screen));
      }
    }
    screen.print("");
    conclude(answers, screen);
  }

  private static void show(Comparison.Sample sample, Screen screen) {
    String key =
        Words.pairs(
            Maps.transformValues(
                sample.key(),
                value -> Ascii.truncate(Objects.toString(value, "NULL"), LONGEST_VALUE, "...")));
    String columns =
        sample.columns().isEmpty() ? "" : "  in " + String.join(", ", sample.columns());
    screen.print(
        Style.WARNING.of(String.format("  %-10s", Words.label(sample.kind()))),
        Style.PLAIN.of(Words.name(key)),
        Style.CODE.of(Words.name(columns)));
  }

  private void conclude(List<Answer<Verification>> answers, Screen screen) {
    List<Verification> results =
        answers.stream().map(Answer::value).filter(Objects::nonNull).toList();
    long wrong = results.stream().mapToLong(VerifyView::wrongRows).sum();
    long inFlight = results.stream().mapToLong(Verification::rowsInFlight).sum();
    String compared =
        Words.count(results.stream().mapToLong(Verification::rowsCompared).sum(), "row")
            + " in "
            + Words.count(results.size(), "table")
            + " compared: ";
    if (!results.stream().allMatch(this::isWell)) {
      screen.print(Style.PLAIN.of(compared), Style.BAD.of(Words.count(wrong, "difference") + "."));
      screen.print(
          "Recent deletes and edits may be yet to arrive: 'tidemark sync --reconcile' fetches them.");
      screen.print("'tidemark verify --repair' mends whatever differs.");
    } else if (!results.isEmpty()) {
      screen.print(
          Style.PLAIN.of(compared),
          Style.GOOD.of(
              wrong == 0
                  ? "every value is equal."
                  : Words.count(wrong, "difference") + " repaired."));
    }
    answers.stream()
        .filter(answer -> answer.value() == null)
        .collect(
            groupingBy(
                answer -> answer.isWholePipeline() ? "pipeline" : "table",
                TreeMap::new,
                counting()))
        .forEach(
            (noun, count) ->
                screen.print(
                    Style.BAD.of("Not compared: " + Words.count(count, noun) + " that failed.")));
    if (inFlight > 0) {
      screen.print(
          "Not compared: "
              + Words.count(inFlight, "row")
              + " in flight, which the next sync will read.");
    }
  }

  private static Span verdict(Verification result) {
    if (wrongRows(result) == 0) {
      return Style.GOOD.of("equal");
    }
    return result.repaired() ? Style.GOOD.of("repaired") : Style.BAD.of("differs");
  }

  private static long wrongRows(Verification result) {
    Comparison wrong = result.differences();
    return wrong.missing() + wrong.extra() + wrong.different();
  }

  @Override
  public void describe(Verification result, ObjectNode json) {
    Comparison wrong = result.differences();
    json.put("status", isWell(result) ? "ok" : "failed")
        .put("mode", result.mode().toString())
        .put("rows_compared", result.rowsCompared())
        .put("rows_in_flight", result.rowsInFlight())
        .put("missing", wrong.missing())
        .put("extra", wrong.extra())
        .put("different", wrong.different())
        .put("repaired", result.repaired());
    if (!isWell(result)) {
      json.put(
          "error",
          "The table differs from its source in " + Words.count(wrongRows(result), "row") + ".");
    }
    ArrayNode samples = json.putArray("samples");
    for (Comparison.Sample sample : wrong.samples()) {
      ObjectNode described = samples.addObject().put("kind", Words.label(sample.kind()));
      sample.key().forEach(described.putObject("key")::put);
      Cells.describeTexts(sample.columns(), described, "columns");
    }
  }

  @Override
  public boolean isWell(Verification result) {
    return result.repaired() || wrongRows(result) == 0;
  }
}
