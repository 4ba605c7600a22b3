package tidemark.core.sync;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tidemark.core.mode.Strategy;
import tidemark.core.schema.Conversion;
import tidemark.core.schema.HashKey;
import tidemark.core.schema.Schema;
import tidemark.ports.batch.Batch;
import tidemark.ports.batch.LongVector;
import tidemark.ports.destination.Stage;
import tidemark.ports.filter.Filter;
import tidemark.ports.source.Relation;
import tidemark.ports.source.Selection;
import tidemark.ports.source.Snapshot;

/**
 * A selection, with the conversions that turn its batches into the destination's.
 *
 * @param conversions one for each leading column of the selection
 * @param rank the index of the column that decides between rows of one key, or -1
 */
record Feed(Selection selection, List<Conversion> conversions, int rank) {

  /**
   * Reads the schema's columns from a relation.
   *
   * @param spelling the relation's name for each source column
   */
  static Feed of(
      Selection rows,
      List<Schema.Mapping> columns,
      UnaryOperator<String> spelling,
      @Nullable String rankedBy,
      Strategy strategy,
      @Nullable HashKey hashKey) {
    List<String> names = new ArrayList<>();
    List<Conversion> conversions = new ArrayList<>();
    for (Schema.Mapping column : columns) {
      String name = spelling.apply(column.source());
      names.add(name);
      conversions.add(
          new Conversion(
              column.type(),
              strategy.policy().key().contains(column.source()),
              strategy.hashesAnyOf(List.of(column.source())) ? hashKey : null,
              rows.table().column(name).quirks()));
    }
    if (rankedBy != null && !names.contains(rankedBy)) {
      names.add(rankedBy);
    }
    return new Feed(
        rows.select(List.copyOf(names)),
        conversions,
        rankedBy == null ? -1 : names.indexOf(rankedBy));
  }

  Feed where(Filter filter) {
    return new Feed(selection.where(filter), conversions, rank);
  }

  Feed from(Relation relation) {
    return new Feed(
        new Selection(
            selection.table().from(relation),
            selection.columns(),
            selection.filter(),
            selection.link()),
        conversions,
        rank);
  }

  long count(Snapshot snapshot) {
    return snapshot.digest(selection.select(List.of()), 0).rows();
  }

  void addTo(Stage stage, Batch read) {
    if (rank < 0) {
      stage.add(convert(read));
    } else {
      stage.add(convert(read), (LongVector) read.vectors().get(rank));
    }
  }

  Batch convert(Batch read) {
    return new Batch(
        IntStream.range(0, conversions.size())
            .mapToObj(i -> conversions.get(i).apply(read.vectors().get(i)))
            .toList());
  }
}
