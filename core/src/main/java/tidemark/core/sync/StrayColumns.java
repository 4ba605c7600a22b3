package tidemark.core.sync;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import tidemark.core.settings.Spelling;
import tidemark.core.settings.Wish;
import tidemark.ports.failure.Failure;
import tidemark.ports.failure.Finding;
import tidemark.ports.source.Source;
import tidemark.ports.source.SourceTable;

/**
 * A column to exclude or hash that none of its tables has is either yet to come or misspelt. A
 * table that would copy a column of nearly that name waits for the user.
 */
final class StrayColumns {
  private final List<Wish> wishes;

  /** The answers for as long as the listing lasts, since one may take a look at every table. */
  private final Map<String, Boolean> stray = new ConcurrentHashMap<>();

  StrayColumns(List<Wish> wishes) {
    this.wishes = wishes;
  }

  void guard(Source source, Subject subject) {
    for (String name : lacking(subject).toList()) {
      Optional<String> meant = Spelling.near(subject.strategy().readable(), name);
      if (meant.isPresent() && isStray(source, name)) {
        throw Failure.refused(
            "%s It may mean %s, so %s was not loaded."
                .formatted(finding(name), meant.get(), subject.wish().name()),
            "Correct or remove the name. To load the table as it is, give it `exclude: []` or `hash: []`.");
      }
    }
  }

  List<Finding> warnings(Source source, Subject subject) {
    return lacking(subject)
        .filter(name -> isStray(source, name))
        .map(
            name ->
                Finding.warning(finding(name), "Check the spelling: as it is, it hides nothing."))
        .toList();
  }

  private static String finding(String name) {
    return "`exclude` or `hash` names the column " + name + ", which none of its tables has.";
  }

  private static Stream<String> lacking(Subject subject) {
    return subject.wish().settings().hidden().filter(name -> !has(subject.table(), name));
  }

  private boolean isStray(Source source, String name) {
    return stray.computeIfAbsent(
        name,
        unknown ->
            wishes.stream()
                .filter(wish -> wish.settings().hidden().anyMatch(name::equalsIgnoreCase))
                .noneMatch(wish -> isKnownToHave(source, wish, name)));
  }

  private static boolean isKnownToHave(Source source, Wish wish, String name) {
    try {
      return has(source.describe(wish.relation()), name);
    } catch (Failure failure) {
      return switch (failure.kind()) {
        case MISSING, DENIED, REFUSED, OTHER -> false;
        case TRANSIENT, UNREACHABLE, FENCED -> throw failure;
      };
    }
  }

  private static boolean has(SourceTable table, String name) {
    return table.columns().stream().anyMatch(column -> column.name().equalsIgnoreCase(name));
  }
}
