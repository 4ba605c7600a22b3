package tidemark.core.checkpoint;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import tidemark.core.mode.Pick;
import tidemark.core.mode.Strategy;
import tidemark.core.schema.Fingerprint;
import tidemark.core.schema.HashKey;
import tidemark.core.settings.Mode;
import tidemark.core.settings.TableOption;
import tidemark.core.settings.Wish;
import tidemark.core.settings.Write;
import tidemark.ports.type.Type;

/**
 * The settings that give an offset its meaning. When they change, the offset no longer fits.
 *
 * @param terms by option. SQL stands as a fingerprint, since it may hold secrets
 */
public record Definition(Mode mode, Write write, Map<String, String> terms) {
  private static final String CURSOR = "cursor";
  private static final String HASH_OF = "hash of ";

  /**
   * The definition of a table as it is now read. The cursor's type is null where it has none.
   *
   * @param followed what names the other table or history that it follows, or is empty
   */
  public static Definition of(
      Wish wish,
      Strategy strategy,
      @Nullable Type cursorType,
      Map<String, String> followed,
      @Nullable HashKey hashKey) {
    Map<String, String> terms = new TreeMap<>(followed);
    terms.put("key", String.join(", ", strategy.policy().key()));
    if (cursorType != null) {
      terms.put(
          CURSOR,
          requireNonNullElse(strategy.cursor(), "another table's")
              + " "
              + (cursorType.isInteger()
                  ? "integer"
                  : cursorType.kind().name().toLowerCase(Locale.ROOT)));
      for (TableOption<?> option :
          List.of(TableOption.CURSOR_TIMEZONE, TableOption.START, TableOption.HISTORICAL)) {
        wish.given(option)
            .filter(value -> !value.equals(option.defaultValue()))
            .ifPresent(value -> terms.put(option.name(), value.toString()));
      }
    }
    for (TableOption<String> option :
        List.of(
            TableOption.WHERE,
            TableOption.QUERY,
            TableOption.INSERT_QUERY,
            TableOption.UPDATE_QUERY)) {
      wish.given(option).ifPresent(sql -> terms.put(option.name(), Fingerprint.of(sql.strip())));
    }
    for (Pick pick : strategy.columns()) {
      if (!pick.unaltered()) {
        terms.put(
            (pick.hashed() ? HASH_OF : "type of ") + pick.name(),
            pick.hashed() ? requireNonNull(hashKey).fingerprint() : pick.wanted().toString());
      }
    }
    return new Definition(strategy.mode(), strategy.policy().write(), terms);
  }

  /** The names of the settings that differ. */
  List<String> differences(Definition other) {
    Set<String> names = new TreeSet<>(terms.keySet());
    names.addAll(other.terms.keySet());
    names.removeIf(name -> Objects.equals(terms.get(name), other.terms.get(name)));
    if (mode != other.mode) {
      names.add("mode");
    }
    if (write != other.write) {
      names.add("write");
    }
    return List.copyOf(names);
  }

  /** Whether both skip history by the same cursor, so that one origin serves. */
  boolean sharesOriginWith(Definition other) {
    List<String> differences = differences(other);
    return !differences.contains(CURSOR) && !differences.contains(TableOption.HISTORICAL.name());
  }

  /** Whether its offsets are whole numbers, rather than times. */
  boolean counts() {
    return terms.getOrDefault(CURSOR, "").endsWith(" integer");
  }

  boolean hashes(String column) {
    return terms.containsKey(HASH_OF + column);
  }

  boolean accumulates() {
    return mode == Mode.FULL_LOAD && write == Write.APPEND;
  }
}
