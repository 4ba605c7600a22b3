package tidemark.core.mode;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import tidemark.core.settings.Spelling;
import tidemark.core.settings.TableOption;
import tidemark.core.settings.Wish;
import tidemark.ports.source.Column;
import tidemark.ports.source.SourceTable;

/** The columns that `exclude` and `hash` name, whether or not they are still copied. */
public record Withheld(Set<String> excluded, Set<String> hashed) {
  public static final Withheld NONE = new Withheld(Set.of(), Set.of());

  /** The stored names are those that the destination has, some of which the source may not. */
  public static Withheld of(Wish wish, SourceTable table, List<String> stored) {
    List<String> current = table.columns().stream().map(Column::name).toList();
    List<String> all = Stream.concat(current.stream(), stored.stream()).toList();
    return new Withheld(
        named(wish.get(TableOption.EXCLUDE), current, all),
        named(wish.get(TableOption.HASH), current, all));
  }

  public boolean includes(String column) {
    return excluded.contains(column) || hashed.contains(column);
  }

  /** A name that a dropped column has exactly must still mean the source's in another case. */
  private static Set<String> named(List<String> typed, List<String> current, List<String> all) {
    return typed.stream()
        .flatMap(name -> Stream.of(Spelling.all(current, name), Spelling.all(all, name)))
        .flatMap(List::stream)
        .collect(toSet());
  }
}
