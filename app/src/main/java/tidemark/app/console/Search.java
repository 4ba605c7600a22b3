package tidemark.app.console;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import tidemark.app.terminal.Words;

/**
 * The part of the overview that was asked for.
 *
 * @param words each must be in a table's pipeline, name or mode
 * @param pipeline empty for all
 * @param group the label of a {@link Status.Group}, or empty for all
 * @param page from 1
 */
public record Search(String words, String pipeline, String group, int page) {

  static Search of(Visit visit) {
    return new Search(
        visit.text("q"),
        visit.text("in"),
        visit.text("show"),
        Math.max(1, requireNonNullElse(Ints.tryParse(visit.text("page")), 1)));
  }

  public Link link() {
    return Link.OVERVIEW
        .with("q", words)
        .with("in", pipeline)
        .with("show", group)
        .with("page", page == 1 ? "" : String.valueOf(page));
  }

  Search onPage(int other) {
    return new Search(words, pipeline, group, other);
  }

  /** Whatever the group, so that each group can be counted. */
  Predicate<Line> finder() {
    List<String> wanted =
        Splitter.on(' ').omitEmptyStrings().splitToList(words.toLowerCase(Locale.ROOT));
    return line -> {
      String text =
          (line.pipeline().name() + "." + line.table().name() + " " + line.table().mode())
              .toLowerCase(Locale.ROOT);
      return (pipeline.isEmpty() || pipeline.equals(line.pipeline().name()))
          && wanted.stream().allMatch(text::contains);
    };
  }

  boolean shows(Line line) {
    return group.isEmpty() || group.equals(Words.label(line.status().group()));
  }
}
