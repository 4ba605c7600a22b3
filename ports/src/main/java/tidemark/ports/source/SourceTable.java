package tidemark.ports.source;

import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * A relation's columns and statistics.
 *
 * @param key the primary key, else a unique index without NULLs that the source enforces, else
 *     empty
 * @param indexed the columns that lead an index
 * @param estimatedRows from the catalogue, so perhaps stale; 0 where unknown
 * @param estimatedBytes likewise, large values included
 */
public record SourceTable(
    Relation relation,
    List<Column> columns,
    List<String> key,
    Set<String> indexed,
    long estimatedRows,
    long estimatedBytes) {

  /** The column of exactly that name, which must exist. */
  public Column column(String name) {
    return columns.stream().filter(column -> column.name().equals(name)).findFirst().orElseThrow();
  }

  /** The same, with each column read as the function says. */
  public SourceTable reading(UnaryOperator<Column> as) {
    return new SourceTable(
        relation, columns.stream().map(as).toList(), key, indexed, estimatedRows, estimatedBytes);
  }

  /** The same shape, read from elsewhere: a query with other values for its parameters. */
  public SourceTable from(Relation other) {
    return new SourceTable(other, columns, key, indexed, estimatedRows, estimatedBytes);
  }
}
