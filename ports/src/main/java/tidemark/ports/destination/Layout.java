package tidemark.ports.destination;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tidemark.ports.type.Type;

/**
 * The shape of a destination table, in the destination's names. The destination adds the {@code
 * _tm_} columns.
 *
 * @param key empty for a table whose rows are a multiset. Keys match byte for byte
 * @param rangeColumn the column of a keyless table that scopes name, if any
 */
public record Layout(
    List<Field> fields, List<String> key, Versions versions, @Nullable String rangeColumn) {

  /** The fields that batches carry, in their order. */
  public List<Field> loaded() {
    return fields.stream().filter(field -> !field.retired()).toList();
  }

  /**
   * A column. None is declared NOT NULL.
   *
   * @param nullable whether a key column needs null-safe matching
   * @param retired it is no longer copied. Its values stay, in new versions of a row too
   */
  public record Field(String name, Type type, boolean nullable, boolean retired) {}

  /** What a change to a keyed row does. The current version of a key is its newest. */
  public enum Versions {
    /** It overwrites the row. Keyless tables always have this. */
    LATEST,
    /** It closes the active version and opens another, at one instant. */
    HISTORY,
    /** It adds a row, and leaves the older ones. */
    APPENDED
  }
}
