package tidemark.app.report;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import tidemark.app.pipeline.Answer;
import tidemark.app.terminal.Screen;
import tidemark.app.terminal.Span;
import tidemark.app.terminal.Style;
import tidemark.app.terminal.Words;
import tidemark.ports.failure.Finding;

/** What several views have in common. */
final class Cells {
  static final Span FAILED = Style.BAD.of("failed");

  private Cells() {}

  /** A count whose column appears only if some table has any. */
  static Object ifAny(long count) {
    return count == 0 ? "" : Style.WARNING.of(Words.number(count));
  }

  /** A pipeline's name is worth a column only beside another's. */
  static boolean manyPipelines(List<? extends Answer<?>> answers) {
    return answers.stream().map(Answer::pipeline).distinct().count() > 1;
  }

  static void show(Finding finding, Screen screen) {
    Span label =
        switch (finding.severity()) {
          case ERROR -> Style.BAD.of("  error     ");
          case WARNING -> Style.WARNING.of("  warning   ");
          case NOTE -> Style.FAINT.of("  note      ");
        };
    screen.print(label, Style.PLAIN.of(indented(finding.message())));
    if (!finding.remedy().isEmpty()) {
      screen.print(Style.FAINT.of("  remedy    "), Style.PLAIN.of(indented(finding.remedy())));
    }
  }

  /** Text whose later lines stay clear of the labels. */
  static String indented(String text) {
    return text.strip().replace("\n", "\n" + " ".repeat(12));
  }

  static void describe(List<Finding> findings, ObjectNode json, String field) {
    var array = json.putArray(field);
    for (Finding finding : findings) {
      array
          .addObject()
          .put("severity", Words.label(finding.severity()))
          .put("message", finding.message())
          .put("remedy", finding.remedy());
    }
  }

  static void describeTexts(List<String> texts, ObjectNode json, String field) {
    texts.forEach(json.putArray(field)::add);
  }

  static void warnOfHeldDeletes(String subject, long held, Screen screen) {
    if (held > 0) {
      screen.warning(
          subject
              + ": "
              + Words.count(held, "delete")
              + " HELD. Most of the table's rows seem to be gone, which is also how a lost privilege looks.",
          "The destination keeps them for now. If they really were deleted, run: tidemark sync --allow-deletes --table NAME");
    }
  }
}
