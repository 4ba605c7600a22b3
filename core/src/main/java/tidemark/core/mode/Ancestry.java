package tidemark.core.mode;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import tidemark.core.offset.Axis;
import tidemark.core.settings.TableOption;
import tidemark.core.settings.Wish;
import tidemark.ports.failure.Failure;
import tidemark.ports.filter.Filter;
import tidemark.ports.source.Column;
import tidemark.ports.source.Relation;
import tidemark.ports.source.Selection;
import tidemark.ports.source.SourceTable;
import tidemark.ports.source.Traits;

/**
 * A table whose rows are the lines of another's.
 *
 * @param columns those of the lines that hold the parent's key, in its order
 * @param cursor the parent's, which moves whenever one of its lines changes or goes
 */
public record Ancestry(SourceTable parent, List<String> columns, String cursor) {
  /** The parent that the user named, else the one that the source knows. */
  static Optional<String> parentName(Wish wish, Traits traits) {
    return wish.given(TableOption.PARENT).or(() -> traits.parent().map(Traits.Parent::table));
  }

  public static Ancestry of(
      Wish wish, SourceTable lines, Traits traits, Function<String, SourceTable> describe) {
    String name = parentName(wish, traits).orElseThrow();
    SourceTable parent = describe.apply(name);
    List<String> columns =
        wish.given(TableOption.PARENT_KEY)
            .or(() -> traits.parent().map(Traits.Parent::columns))
            .map(typed -> new ColumnChoice(lines, wish).resolve(TableOption.PARENT_KEY, typed))
            .orElse(List.of());
    if (parent.key().isEmpty() || columns.size() != parent.key().size()) {
      throw Failure.refused(
          parent.key().isEmpty()
              ? "The parent " + name + " has no key, so its lines cannot be found."
              : "The parent %s has the key (%s), and `parent_key` does not say which columns of %s hold it."
                  .formatted(name, String.join(", ", parent.key()), wish.name()),
          "Name a parent that has a key, and in `parent_key` one column for each of its parts.");
    }
    String cursor =
        wish.given(TableOption.PARENT_CURSOR)
            .flatMap(
                typed ->
                    new ColumnChoice(parent, wish)
                        .resolve(TableOption.PARENT_CURSOR, List.of(typed)).stream().findFirst())
            .or(() -> Stamps.rowVersion(parent.columns()).map(Column::name))
            .or(() -> Stamps.lastModified(parent.columns()).map(Column::name))
            .filter(column -> Axis.exists(parent.column(column).type()))
            .orElseThrow(
                () ->
                    Failure.refused(
                        "The parent " + name + " has no last-modified column that Tidemark knows.",
                        "Name a date, timestamp or integer column of it in `parent_cursor`."));
    return new Ancestry(parent, columns, cursor);
  }

  /**
   * A fine time in a key is read as text, with all its digits. The lines' column must be too, or it
   * would name no parent, or several.
   */
  public Column asParentKey(Column column) {
    int part = columns.indexOf(column.name());
    if (part < 0 || !column.has(Column.Quirk.FINE)) {
      return column;
    }
    Column key = parent.column(parent.key().get(part));
    return key.declared().equals(column.declared()) ? column.as(key.type()) : column;
  }

  /** Lines are found in the destination by their parent's key. */
  public void requireCopied(Strategy strategy) {
    if (!strategy.columns().stream().map(Pick::name).toList().containsAll(columns)) {
      throw Failure.refused(
          "`columns` or `exclude` leaves out the parent's key ("
              + String.join(", ", columns)
              + ").",
          "Copy it, with `hash` if it is sensitive.");
    }
  }

  /** What gives the offset its meaning. */
  public String summary() {
    return ((Relation.Table) parent.relation()).name()
        + "."
        + cursor
        + " by "
        + String.join(", ", columns);
  }

  public Column cursorColumn() {
    return parent.column(cursor);
  }

  /** Every parent, as its key. */
  public Selection keys() {
    return new Selection(parent, parent.key(), Filter.ALL);
  }
}
