package tidemark.ports.destination;

import java.util.List;
import tidemark.ports.filter.Filter;

/** How staged rows go into the table. */
public sealed interface Apply {
  /** Adds every row without looking. For keyed tables the caller knows that the keys are new. */
  record Insert() implements Apply {}

  /**
   * Creates the table, inserts every row and builds the indexes. The commit expects no fence. Only
   * a table that {@link DestinationTable#createsWithRows} is asked for this.
   */
  record Create() implements Apply {}

  /**
   * Makes the table agree with the staged rows. A row that already agrees is not touched.
   *
   * <p>With a key, the stage is first reduced to one row per key: the highest rank, then the last
   * added. A deleted row that is staged again comes back. Without a key, the stage and the live
   * rows in scope are compared as multisets, and only the surplus on either side is added or
   * deleted.
   *
   * @param scope where the rows are that the stage stands for
   * @param deletes what happens to a row in scope that is staged neither whole nor as a key
   * @param fill new fields. They are first set in place, on the current version or on the rows that
   *     agree in all other fields, so that filling them opens no version and deletes no row
   * @param rebuild the table may have been written under another key, or none. Of the current rows
   *     that now share a key one stays; the others are closed under {@code HISTORY}, left under
   *     {@code APPENDED}, and else removed
   * @param listed if not empty, the scope is narrowed to the values of these columns that {@link
   *     Stage#addScope} is given. The table must have a key
   * @param sparesFlagged hard deletes leave the rows that are already flagged
   */
  record Merge(
      Filter scope,
      Deletes deletes,
      List<String> fill,
      boolean rebuild,
      List<String> listed,
      boolean sparesFlagged)
      implements Apply {
    public Merge(
        Filter scope, Deletes deletes, List<String> fill, boolean rebuild, List<String> listed) {
      this(scope, deletes, fill, rebuild, listed, false);
    }

    public Merge(Filter scope, Deletes deletes, List<String> fill, boolean rebuild) {
      this(scope, deletes, fill, rebuild, List.of());
    }

    /** The stage stands for the rows whose values in these columns are listed with it. */
    public static Merge listing(List<String> columns, Deletes deletes) {
      return new Merge(Filter.ALL, deletes, List.of(), false, columns);
    }

    public Merge(Filter scope, Deletes deletes) {
      this(scope, deletes, List.of(), false);
    }

    public Merge sparingFlagged(boolean spares) {
      return new Merge(scope, deletes, fill, rebuild, listed, spares);
    }

    /** Whether flagged rows go too, where they are in scope and not staged. */
    public boolean purges() {
      return deletes == Deletes.HARD && !sparesFlagged;
    }
  }
}
