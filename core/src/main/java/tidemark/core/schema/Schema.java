package tidemark.core.schema;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tidemark.core.mode.Pick;
import tidemark.ports.destination.Layout;
import tidemark.ports.filter.Filter;
import tidemark.ports.type.Type;

/**
 * A destination table's shape, and where each of its columns comes from.
 *
 * @param key in the source's names, as is the range column
 */
public record Schema(
    List<Mapping> columns,
    List<String> key,
    Layout.Versions versions,
    @Nullable String rangeColumn) {

  /**
   * One column at both ends.
   *
   * @param retired the source no longer has it, or it is no longer copied
   */
  public record Mapping(
      String source,
      Type sourceType,
      String name,
      Type type,
      boolean nullableKey,
      boolean retired) {}

  /** The columns that batches carry, in their order. */
  public List<Mapping> loaded() {
    return columns.stream().filter(column -> !column.retired()).toList();
  }

  /** The source's names for all columns, retired ones included. */
  public List<String> sources() {
    return columns.stream().map(Mapping::source).toList();
  }

  public Mapping column(String source) {
    return columns.stream()
        .filter(column -> column.source().equals(source))
        .findFirst()
        .orElseThrow();
  }

  /** The same, with the chosen columns widened to hold hashes, even if they are retired. */
  public Schema withRoomForHashes(Predicate<Mapping> chosen) {
    List<Mapping> widened = new ArrayList<>(columns);
    widened.replaceAll(
        column ->
            chosen.test(column)
                ? new Mapping(
                    column.source(),
                    column.sourceType(),
                    column.name(),
                    Widening.join(column.type(), Pick.HASH),
                    column.nullableKey(),
                    column.retired())
                : column);
    return new Schema(widened, key, versions, rangeColumn);
  }

  public Layout layout() {
    return new Layout(
        columns.stream()
            .map(
                column ->
                    new Layout.Field(
                        column.name(),
                        column.type(),
                        column.nullableKey() || !key.contains(column.source()),
                        column.retired()))
            .toList(),
        names(key),
        versions,
        rangeColumn == null ? null : column(rangeColumn).name());
  }

  /** The destination's names for some source columns. */
  public List<String> names(List<String> sources) {
    return sources.stream().map(source -> column(source).name()).toList();
  }

  /** The same filter, in the destination's names. */
  public Filter translate(Filter filter) {
    if (filter instanceof Filter.Range range) {
      return new Filter.Range(names(range.columns()), range.from(), range.until());
    } else if (filter instanceof Filter.Nulls nulls) {
      return new Filter.Nulls(names(nulls.columns()));
    } else if (filter instanceof Filter.And and) {
      return new Filter.And(and.parts().stream().map(this::translate).toList());
    } else if (filter instanceof Filter.Or or) {
      return new Filter.Or(or.parts().stream().map(this::translate).toList());
    }
    throw new IllegalArgumentException("the source's SQL means nothing to a destination");
  }
}
