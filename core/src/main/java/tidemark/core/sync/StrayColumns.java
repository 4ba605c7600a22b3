package tidemark.core.sync;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import tidemark.core.settings.Spelling;
import tidemark.core.settings.TableOption;
import tidemark.core.settings.TableSettings;
import tidemark.core.settings.Wish;
import tidemark.ports.failure.Failure;
import tidemark.ports.failure.Finding;
import tidemark.ports.source.Source;
import tidemark.ports.source.SourceTable;

/**
 * A column that an option names and none of its tables has is either yet to come or misspelt. If it
 * is to be hidden, a table that would copy a column of nearly that name waits for the user.
 */
final class StrayColumns {
  /** Options that name columns, and what follows from a name that fits none. */
  private record Use(String options, Function<TableSettings, Stream<String>> names, String effect) {
    String finding(String name) {
      return options + " names the column " + name + ", which none of its tables has.";
    }
  }

  private static final Use HIDING =
      new Use("`exclude` or `hash`", TableSettings::hidden, "it hides nothing");

  private static final List<Use> USES =
      List.of(
          HIDING,
          passedOver(TableOption.CURSOR, Stream::of),
          passedOver(TableOption.KEY, List::stream),
          passedOver(TableOption.COLUMNS, List::stream),
          passedOver(TableOption.TYPES, types -> types.keySet().stream()));

  private final List<Wish> wishes;

  /** The answers for as long as the listing lasts, since one may take a look at every table. */
  private final Map<Map.Entry<Use, String>, Boolean> stray = new ConcurrentHashMap<>();

  /** By table, the names in its options that it has. One look at it serves for all of them. */
  private final Map<String, List<String>> present = new ConcurrentHashMap<>();

  StrayColumns(List<Wish> wishes) {
    this.wishes = wishes;
  }

  private static <T> Use passedOver(TableOption<T> option, Function<T, Stream<String>> names) {
    return new Use(
        "`" + option.name() + "`",
        settings -> settings.given(option).stream().flatMap(names),
        "it is passed over");
  }

  void guard(Source source, Subject subject) {
    for (String name : lacking(HIDING, subject).toList()) {
      Optional<String> meant = Spelling.near(subject.strategy().readable(), name);
      if (meant.isPresent() && isStray(source, HIDING, name)) {
        throw Failure.refused(
            "%s It may mean %s, so %s was not loaded."
                .formatted(HIDING.finding(name), meant.get(), subject.wish().name()),
            "Correct or remove the name. If it must stay, `exclude: []` or `hash: []` in the table's own entry lifts it, with every other name that the table inherits there.");
      }
    }
  }

  List<Finding> warnings(Source source, Subject subject) {
    List<Finding> warnings = new ArrayList<>();
    for (Use use : USES) {
      String remedy = "Check the spelling: as it is, " + use.effect() + ".";
      lacking(use, subject)
          .filter(name -> isStray(source, use, name))
          .forEach(name -> warnings.add(Finding.warning(use.finding(name), remedy)));
    }
    return warnings;
  }

  private static Stream<String> lacking(Use use, Subject subject) {
    return use.names().apply(subject.wish().settings()).filter(name -> !has(subject.table(), name));
  }

  private boolean isStray(Source source, Use use, String name) {
    return stray.computeIfAbsent(
        Map.entry(use, name),
        unknown ->
            wishes.stream()
                .filter(wish -> use.names().apply(wish.settings()).anyMatch(name::equalsIgnoreCase))
                .map(wish -> present.computeIfAbsent(wish.name(), table -> lookUp(source, wish)))
                .noneMatch(names -> names.stream().anyMatch(name::equalsIgnoreCase)));
  }

  private static List<String> lookUp(Source source, Wish wish) {
    try {
      SourceTable table = source.describe(wish.relation());
      return USES.stream()
          .flatMap(use -> use.names().apply(wish.settings()))
          .filter(name -> has(table, name))
          .toList();
    } catch (Failure failure) {
      return switch (failure.kind()) {
        case MISSING, DENIED, REFUSED, OTHER -> List.of();
        case TRANSIENT, UNREACHABLE, FENCED -> throw failure;
      };
    }
  }

  private static boolean has(SourceTable table, String name) {
    return table.columns().stream().anyMatch(column -> column.name().equalsIgnoreCase(name));
  }
}
