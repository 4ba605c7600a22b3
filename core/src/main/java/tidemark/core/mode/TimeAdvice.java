package tidemark.core.mode;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import tidemark.ports.failure.Finding;
import tidemark.ports.source.Column.Quirk;

/** Says beforehand what a table's times will arrive without. */
public final class TimeAdvice {
  private TimeAdvice() {}

  public static List<Finding> of(String table, Strategy strategy) {
    List<Finding> advice = new ArrayList<>();
    List<String> cut =
        names(
            strategy,
            pick ->
                pick.column().has(Quirk.FINE)
                    && !pick.column().has(Quirk.CUT_ACCEPTED)
                    && pick.wanted().fitsLong());
    if (!cut.isEmpty()) {
      boolean pinned =
          strategy.policy().keyless() && cut.stream().anyMatch(strategy.order()::contains);
      advice.add(
          Finding.warning(
              "Times in %s (%s) are cut to microseconds. Each that loses digits also goes whole to _tm_rejects."
                  .formatted(table, String.join(", ", cut)),
              "Keep every digit with types: {%s: text}%s, or accept the cut with the source's option fine_times: cut."
                  .formatted(
                      String.join(": text, ", cut),
                      pinned ? " and a `key` or mode: full_load" : "")));
    }
    List<String> zoned = names(strategy, pick -> pick.column().has(Quirk.OFFSET) && !pick.hashed());
    if (!zoned.isEmpty()) {
      advice.add(
          new Finding(
              Finding.Severity.NOTE,
              "Times in %s (%s) arrive as the same instants, in UTC."
                  .formatted(table, String.join(", ", zoned)),
              "If you need the offsets that they were written with, select them as text in a `query`."));
    }
    return advice;
  }

  private static List<String> names(Strategy strategy, Predicate<Pick> chosen) {
    return strategy.columns().stream().filter(chosen).map(Pick::name).toList();
  }
}
