package tidemark.ports.source;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tidemark.ports.filter.Filter;

/**
 * Some columns of some rows. The filter may name any column of the table. In a date or timestamp
 * column it treats a value that is a misfit as what it arrives as.
 *
 * @param link a further condition, if any
 */
public record Selection(
    SourceTable table, List<String> columns, Filter filter, @Nullable Link link) {
  /**
   * Chooses the rows whose values in some columns are a row of another selection. Only a source
   * that can join has to take one.
   */
  public record Link(List<String> columns, Selection other) {}

  public Selection(SourceTable table, List<String> columns, Filter filter) {
    this(table, columns, filter, null);
  }

  public Selection where(Filter further) {
    return new Selection(table, columns, Filter.both(filter, further), link);
  }

  public Selection select(List<String> others) {
    return new Selection(table, others, filter, link);
  }

  /** The same, with this link in place of its own. */
  public Selection linked(Link other) {
    return new Selection(table, columns, filter, other);
  }
}
