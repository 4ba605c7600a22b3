package tidemark.core.checkpoint;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tidemark.core.schema.Schema;

/**
 * What the stored values may show of columns that `exclude` or `hash` withholds, or may come to.
 *
 * @param owed withheld, and yet to be erased or hashed
 * @param kept retired with their values
 * @param onceHashed they hold hashes from an earlier spell under `hash`, beside clear values
 */
public record Exposure(List<String> owed, List<String> kept, List<String> onceHashed) {
  static final Exposure NONE = new Exposure(List.of(), List.of(), List.of());

  /** What a table's new settings make of it. Null stands for {@link #NONE}. */
  static @Nullable Exposure after(
      Checkpoint stored, Definition definition, Schema schema, List<String> excluded) {
    Exposure before = stored.exposed();
    List<String> owed = new ArrayList<>();
    List<String> kept = new ArrayList<>();
    List<String> onceHashed = new ArrayList<>();
    for (Schema.Mapping column : stored.schema().columns()) {
      String name = column.source();
      boolean unscrubbed = before.owed.contains(name);
      boolean wasHashed = stored.definition().hashes(name) && !unscrubbed;
      if (excluded.contains(name)) {
        if (unscrubbed || !column.retired() || before.kept.contains(name)) {
          owed.add(name);
        }
      } else if (definition.hashes(name)) {
        if (!wasHashed) {
          owed.add(name);
        }
      } else if (schema.column(name).retired()) {
        kept.add(name);
      }
      if (before.onceHashed.contains(name) || (wasHashed && !definition.hashes(name))) {
        onceHashed.add(name);
      }
    }
    return new Exposure(owed, kept, onceHashed).orNull();
  }

  /** Nothing is owed any more. */
  @Nullable Exposure scrubbed() {
    List<String> mixed = onceHashed.stream().filter(name -> !owed.contains(name)).toList();
    return new Exposure(List.of(), kept, mixed).orNull();
  }

  /** Most tables never have any, and their checkpoints leave it out. */
  private @Nullable Exposure orNull() {
    return equals(NONE) ? null : this;
  }
}
