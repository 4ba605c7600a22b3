package tidemark.adapters.destination.merge;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import tidemark.adapters.destination.staging.Column;
import tidemark.adapters.destination.staging.Substitution;
import tidemark.adapters.destination.vendor.Commit.Count;
import tidemark.adapters.destination.vendor.Dialect;
import tidemark.ports.destination.Scrub;

/** Erases or replaces columns' values in every row, whether it is live or not. */
public final class Scrubber {
  private final Target target;
  private final Dialect dialect;
  private final boolean stamps;
  private final List<Column> columns = new ArrayList<>();
  private final List<String> statements = new ArrayList<>();

  /** It stages the replacements at once. */
  public Scrubber(Target target, Scrub scrub, Substitution substitution) {
    this.target = target;
    this.dialect = target.dialect();
    this.stamps = scrub.stamps();
    List<Column> all = Column.of(target.layout(), dialect);
    erase(all.stream().filter(column -> scrub.erased().contains(column.field().name())).toList());
    replace(all, scrub.replaced(), substitution);
  }

  /** The names of the fields that it scrubs. */
  public List<String> fields() {
    return columns.stream().map(column -> column.field().name()).toList();
  }

  public void addTo(Script script, String loadedAt) {
    if (stamps) {
      String changing = target.live() + " AND " + anySet(columns);
      script.add(
          dialect.update(target.sql(), "_tm_loaded_at = " + loadedAt, changing),
          Count.LOADED,
          Count.STAMPED);
    }
    script.addAll(statements);
  }

  private void erase(List<Column> erased) {
    if (!erased.isEmpty()) {
      columns.addAll(erased);
      String nulls = Column.list(erased, column -> dialect.assigned(column.name()) + " = NULL");
      statements.add(dialect.update(target.sql(), nulls, anySet(erased)));
    }
  }

  private void replace(
      List<Column> all, Map<String, UnaryOperator<String>> replaced, Substitution substitution) {
    Map<String, String> substitutes = new LinkedHashMap<>();
    for (Column column : all) {
      UnaryOperator<String> function = replaced.get(column.field().name());
      if (function != null) {
        columns.add(column);
        substitutes.put(column.name(), substitution.stage(column, function));
      }
    }
    if (!substitutes.isEmpty()) {
      statements.addAll(dialect.substitute(target.sql(), substitutes));
    }
  }

  private static String anySet(List<Column> columns) {
    return columns.stream()
        .map(column -> "t." + column.name() + " IS NOT NULL")
        .collect(joining(" OR ", "(", ")"));
  }
}
