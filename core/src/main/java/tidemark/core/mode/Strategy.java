package tidemark.core.mode;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tidemark.core.dedup.WritePolicy;
import tidemark.core.settings.Mode;

/**
 * How one table is replicated. Names are the source's.
 *
 * @param cursor the table's own cursor column, where the tail is read
 */
public record Strategy(
    Mode mode,
    String reason,
    Reading reading,
    @Nullable String cursor,
    WritePolicy policy,
    List<Pick> columns) {

  /** The columns by which the table is cut into ranges: its key, else its cursor, else none. */
  public List<String> order() {
    return policy.keyless() && cursor != null ? List.of(cursor) : policy.key();
  }

  public boolean hashesAnyOf(List<String> names) {
    return columns.stream().anyMatch(pick -> pick.hashed() && names.contains(pick.name()));
  }

  /** The columns that are copied unhashed. */
  public List<String> readable() {
    return columns.stream().filter(pick -> !pick.hashed()).map(Pick::name).toList();
  }
}
