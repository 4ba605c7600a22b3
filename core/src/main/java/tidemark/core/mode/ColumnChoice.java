package tidemark.core.mode;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tidemark.core.settings.Spelling;
import tidemark.core.settings.TableOption;
import tidemark.core.settings.Wish;
import tidemark.ports.failure.Failure;
import tidemark.ports.source.Column;
import tidemark.ports.source.SourceTable;
import tidemark.ports.type.Type;

/** Resolves the column names in a table's options. */
record ColumnChoice(SourceTable table, Wish wish) {

  /** The columns to copy, in the source's order. */
  List<Pick> picks() {
    List<String> only =
        wish.given(TableOption.COLUMNS)
            .map(names -> resolve(TableOption.COLUMNS, names))
            .orElse(names());
    List<String> excluded = resolve(TableOption.EXCLUDE, wish.get(TableOption.EXCLUDE));
    List<String> hashed = resolve(TableOption.HASH, wish.get(TableOption.HASH));
    Map<String, Type> types = new HashMap<>();
    wish.get(TableOption.TYPES)
        .forEach(
            (typed, type) ->
                resolve(TableOption.TYPES, List.of(typed)).forEach(name -> types.put(name, type)));
    hashed.forEach(name -> types.put(name, Pick.HASH));
    List<Pick> picks =
        table.columns().stream()
            .filter(column -> only.contains(column.name()) && !excluded.contains(column.name()))
            .map(
                column ->
                    new Pick(
                        column,
                        types.getOrDefault(column.name(), column.type()),
                        hashed.contains(column.name())))
            .toList();
    if (picks.isEmpty()) {
      throw Failure.refused(
          "No column of " + wish.name() + " is left to copy.",
          "Change `columns` or `exclude`, or set enabled: false.");
    }
    return picks;
  }

  /** The key that the user named, if the table has all of it. */
  Optional<List<String>> key() {
    return wish.given(TableOption.KEY)
        .flatMap(
            typed ->
                Optional.of(resolve(TableOption.KEY, typed))
                    .filter(key -> key.size() == typed.size()));
  }

  /** The cursor that the user named, if the table has it. */
  Optional<Column> cursor() {
    return wish.given(TableOption.CURSOR)
        .flatMap(typed -> resolve(TableOption.CURSOR, List.of(typed)).stream().findFirst())
        .map(table::column);
  }

  /** A misspelt name is an error rather than ignored: in `exclude` or `hash` it would be a leak. */
  List<String> resolve(TableOption<?> option, List<String> typedNames) {
    List<String> names = names();
    Set<String> found = new LinkedHashSet<>();
    for (String typed : typedNames) {
      List<String> meant = Spelling.all(names, typed);
      if (meant.isEmpty() && wish.owns(option, typed)) {
        throw Failure.refused(
            "`"
                + option.name()
                + "` names the column "
                + typed
                + ", which "
                + (option.equals(TableOption.PARENT_CURSOR) ? "the parent of " : "")
                + wish.name()
                + " does not have.",
            Spelling.near(names, typed)
                .map(Spelling::question)
                .orElseGet(() -> "Use one of: " + String.join(", ", names) + "."));
      }
      found.addAll(meant);
    }
    return List.copyOf(found);
  }

  private List<String> names() {
    return table.columns().stream().map(Column::name).toList();
  }
}
