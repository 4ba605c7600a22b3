package tidemark.core.settings;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tidemark.ports.filter.Filter;
import tidemark.ports.source.Relation;

/**
 * One table that the user wants.
 *
 * @param settings everything that applies to it
 * @param own the part that was written for this table alone. An inherited option that does not suit
 *     the table is passed over, while one of its own is an error
 * @param file the table as the file has it, where its mode is overridden
 */
public record Wish(String name, TableSettings settings, TableSettings own, @Nullable Wish file) {
  public Wish(String name, TableSettings settings, TableSettings own) {
    this(name, settings, own, null);
  }

  public <T> T get(TableOption<T> option) {
    return settings.get(option);
  }

  public <T> Optional<T> given(TableOption<T> option) {
    return settings.given(option);
  }

  /** Whether the option names that column in the table's own entry. */
  public boolean owns(TableOption<?> option, String column) {
    return own.given(option)
        .filter(value -> !(value instanceof List<?> columns) || columns.contains(column))
        .isPresent();
  }

  /**
   * With options that outweigh the file's. Another mode leaves the file's cursor behind, and passes
   * over the options that only tuned the earlier one. Those that withhold rows must still suit it.
   */
  public Wish overriddenBy(TableSettings other) {
    boolean otherMode = other.given(TableOption.MODE).isPresent();
    TableSettings all = otherMode ? settings.without(TableOption.CURSOR) : settings;
    TableSettings mine =
        otherMode
            ? own.without(
                TableOption.CURSOR,
                TableOption.DELAY,
                TableOption.STOP_ON_GAP,
                TableOption.MAX_ROWS)
            : own;
    return new Wish(
        name, all.overriddenBy(other), mine.overriddenBy(other), otherMode ? this : file);
  }

  /** With these intervals between reconciliation passes, whatever the file says. */
  public Wish reconciling(ReconcileEvery every) {
    return new Wish(name, settings.with(TableOption.RECONCILE_EVERY, every), own, file);
  }

  /** The user's condition on its rows. */
  public Filter condition() {
    return given(TableOption.WHERE).<Filter>map(Filter.Sql::new).orElse(Filter.ALL);
  }

  public Relation relation() {
    return given(TableOption.QUERY)
        .<Relation>map(sql -> new Relation.Query(sql, Map.of()))
        .orElseGet(() -> new Relation.Table(name));
  }
}
