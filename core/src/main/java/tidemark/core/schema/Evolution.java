package tidemark.core.schema;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tidemark.core.mode.Pick;
import tidemark.core.mode.Strategy;
import tidemark.core.mode.Withheld;
import tidemark.core.offset.Axis;
import tidemark.ports.failure.Failure;
import tidemark.ports.type.Type;

/**
 * How a schema follows its source. Columns are added, widened or retired, and never dropped.
 *
 * @param added the source columns that old rows have no values for yet
 * @param rewritten the source columns whose values may have changed along with their type
 * @param changes what differs, for people
 */
public record Evolution(
    Schema schema, List<String> added, List<String> rewritten, List<String> changes) {

  /** The schema that holds both what the table had, if it exists, and what is now read. */
  public static Evolution of(
      @Nullable Schema before, Strategy strategy, Withheld withheld, Names names) {
    List<String> key = strategy.policy().key();
    Map<String, Pick> unplaced = new LinkedHashMap<>();
    strategy.columns().forEach(pick -> unplaced.put(pick.name(), pick));
    List<Schema.Mapping> columns = new ArrayList<>();
    List<String> added = new ArrayList<>();
    List<String> rewritten = new ArrayList<>();
    List<String> changes = new ArrayList<>();
    Set<String> taken = new HashSet<>();

    for (Schema.Mapping old : before == null ? List.<Schema.Mapping>of() : before.columns()) {
      taken.add(names.fold(old.name()));
      Pick pick = unplaced.remove(old.source());
      if (pick == null) {
        columns.add(
            new Schema.Mapping(
                old.source(), old.sourceType(), old.name(), old.type(), false, true));
        if (!old.retired() && !withheld.includes(old.source())) {
          changes.add("Column " + old.source() + " is no longer read. Its values stay.");
        }
        continue;
      }
      Type type = Widening.join(old.type(), pick.wanted());
      columns.add(mapping(pick, old.name(), type, key));
      if (old.retired()) {
        added.add(old.source());
      } else if (!Widening.keepsValues(old.sourceType(), pick.column().type())) {
        rewritten.add(old.source());
      }
      if (!type.equals(old.type())) {
        changes.add("Column " + old.source() + " widens from " + old.type() + " to " + type + ".");
      }
    }
    for (Pick pick : unplaced.values()) {
      columns.add(mapping(pick, names.column(pick.name(), taken), pick.wanted(), key));
      if (before != null) {
        added.add(pick.name());
      }
    }
    added.forEach(
        column -> changes.add("Column " + column + " is added, and filled for old rows."));

    Schema schema =
        new Schema(
            columns, key, strategy.policy().versions(), key.isEmpty() ? strategy.cursor() : null);
    if (schema.rangeColumn() != null && !Axis.exists(schema.column(schema.rangeColumn()).type())) {
      throw Failure.refused(
          "Without a key, rows are matched by their cursor, and "
              + schema.rangeColumn()
              + " has changed to a type that its old values do not fit.",
          "Use mode: full_load, or load into a new table with `as`.");
    }
    return new Evolution(schema, added, rewritten, changes);
  }

  private static Schema.Mapping mapping(Pick pick, String name, Type type, List<String> key) {
    return new Schema.Mapping(
        pick.name(),
        pick.column().type(),
        name,
        type,
        key.contains(pick.name()) && pick.column().nullable(),
        false);
  }
}
