package tidemark.core.sync;

import static tidemark.core.settings.TableOption.COLUMNS;
import static tidemark.core.settings.TableOption.ENABLED;
import static tidemark.core.settings.TableOption.WHERE;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tidemark.core.settings.Roster;
import tidemark.core.settings.TableNames;
import tidemark.core.settings.TableSettings;
import tidemark.ports.failure.Failure;
import tidemark.ports.failure.Finding;
import tidemark.ports.source.Relation;
import tidemark.ports.source.Source;
import tidemark.ports.source.SourceTable;

/**
 * An entry that names no table was misspelt, or its table was renamed. If it withholds data, a glob
 * would now copy that table whole, so the tables that it may mean wait for the user.
 */
record StrayEntries(Source source, Roster roster) {
  private static final Pattern NOT_A_WORD = Pattern.compile("[^\\p{L}\\p{N}_$]+");

  /** Describes a table, or fails with the name that was probably meant. */
  SourceTable describe(Relation relation) {
    try {
      return source.describe(relation);
    } catch (Failure failure) {
      boolean denied = failure.kind() == Failure.Kind.DENIED;
      if (relation instanceof Relation.Table table
          && (denied || failure.kind() == Failure.Kind.MISSING)) {
        throw roster
            .suggestion(table.name())
            .map(question -> denied ? question + " " + failure.remedy() : question)
            .map(remedy -> new Failure(failure.kind(), failure.getMessage(), remedy, failure))
            .orElse(failure);
      }
      throw failure;
    }
  }

  /** Of the entries that switch off no table. Any other stray entry fails as a table. */
  List<Finding> warnings() {
    return roster.unlisted().entrySet().stream()
        .filter(entry -> !entry.getValue().get(ENABLED))
        .map(Map.Entry::getKey)
        .filter(this::isKnownToBeMissing)
        .map(
            name ->
                Finding.warning(
                    "The entry "
                        + name
                        + " fits no table that can be read, so it switches nothing off.",
                    roster.suggestion(name).orElse("Correct or remove the entry.")))
        .toList();
  }

  /** Refuses a table that only a glob chose, if a stray entry may have been meant for it. */
  void guard(Subject subject) {
    String table = subject.wish().name();
    if (roster.names(table)) {
      return;
    }
    Set<String> exposed = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    exposed.addAll(subject.strategy().readable());
    roster
        .unlisted()
        .forEach(
            (name, entry) -> {
              if (mayMean(name, entry, table, exposed) && isMissing(name)) {
                throw refusal(name, table);
              }
            });
    // A glob may be waiting for its first table, so only a column that it would hide counts.
    roster
        .idleGlobs()
        .forEach(
            (glob, entry) -> {
              if (entry.hidden().anyMatch(exposed::contains)) {
                throw refusal(glob, table);
              }
            });
  }

  private static Failure refusal(String entry, String table) {
    return Failure.refused(
        "The entry "
            + entry
            + " withholds data, but fits no table that can be read. It may mean "
            + table
            + ", so that was not loaded.",
        "Correct or remove the entry. To load " + table + " as it is, name it under `tables`.");
  }

  private static boolean mayMean(
      String name, TableSettings entry, String table, Set<String> exposed) {
    boolean sameName = TableNames.endAlike(name, table);
    if (!entry.get(ENABLED)) {
      return sameName;
    }
    List<String> mentioned =
        Stream.concat(
                entry.hidden(), entry.given(WHERE).stream().flatMap(NOT_A_WORD::splitAsStream))
            .toList();
    return (sameName && (!mentioned.isEmpty() || entry.given(COLUMNS).isPresent()))
        || mentioned.stream().anyMatch(exposed::contains)
        || entry.given(COLUMNS).filter(exposed::containsAll).isPresent();
  }

  /** A view may be switched off for the very reason that it cannot be described. */
  private boolean isKnownToBeMissing(String name) {
    try {
      return isMissing(name);
    } catch (Failure failure) {
      return false;
    }
  }

  private boolean isMissing(String name) {
    try {
      source.describe(new Relation.Table(name));
      return false;
    } catch (Failure failure) {
      return switch (failure.kind()) {
        // MySQL does not tell a user with grants on single tables which others exist.
        case MISSING, DENIED -> true;
        case REFUSED -> false;
        case TRANSIENT, UNREACHABLE, FENCED, OTHER -> throw failure;
      };
    }
  }
}
