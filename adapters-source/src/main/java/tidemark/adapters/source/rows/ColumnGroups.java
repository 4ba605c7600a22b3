package tidemark.adapters.source.rows;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.ports.batch.Batch;
import tidemark.ports.batch.FineTimes;
import tidemark.ports.batch.LongVector;
import tidemark.ports.batch.Values;
import tidemark.ports.batch.Vector;
import tidemark.ports.failure.Failure;
import tidemark.ports.filter.Filter;
import tidemark.ports.source.Selection;
import tidemark.ports.source.Snapshot;

/**
 * Reads more columns than one query may select: a range of keys at a time, in groups of columns,
 * joined on the key. A row that some group lacks came or went meanwhile, and is left out, as a
 * single query at that moment would have left it out.
 */
public final class ColumnGroups {
  /** How many values of a range are held in memory, about. */
  private static final int VALUES_PER_RANGE = 1_000_000;

  private ColumnGroups() {}

  /** The items in runs of at most so many. */
  public static <T> List<List<T>> split(List<T> items, int most) {
    return IntStream.iterate(0, i -> i < items.size(), i -> i + most)
        .mapToObj(i -> items.subList(i, i + Math.min(most, items.size() - i)))
        .toList();
  }

  /** {@link Snapshot#read}, by the snapshot's own bounds and reads of at most so many columns. */
  public static void read(
      Snapshot snapshot, Selection selection, int most, Consumer<Batch> consumer) {
    List<String> key = selection.table().key();
    if (key.isEmpty()) {
      throw Failure.refused(
          "The source gives at most " + most + " columns at once, and no key to join them by.",
          "Leave some columns out with `columns` or `exclude`.");
    }
    List<String> others = selection.columns().stream().filter(c -> !key.contains(c)).toList();
    List<List<String>> groups =
        split(others, most - key.size()).stream()
            .map(group -> Stream.concat(key.stream(), group.stream()).toList())
            .toList();
    List<Filter> ranges =
        new ArrayList<>(
            Ranges.around(key, snapshot.bounds(selection, key, VALUES_PER_RANGE / others.size())));
    if (key.stream().anyMatch(name -> selection.table().column(name).nullable())) {
      ranges.add(new Filter.Nulls(key));
    }
    for (Filter range : ranges) {
      List<Group> parts = new ArrayList<>();
      for (List<String> columns : groups) {
        Group group = new Group(columns, new LinkedHashMap<>());
        snapshot.read(selection.select(columns).where(range), batch -> group.add(batch, key));
        parts.add(group);
      }
      join(selection, parts, consumer);
    }
  }

  private static void join(Selection selection, List<Group> groups, Consumer<Batch> consumer) {
    Map<String, Origin> origins = new LinkedHashMap<>();
    for (int group = 0; group < groups.size(); group++) {
      List<String> columns = groups.get(group).columns();
      for (int i = 0; i < columns.size(); i++) {
        origins.putIfAbsent(columns.get(i), new Origin(group, i));
      }
    }
    List<Origin> order = selection.columns().stream().map(origins::get).toList();
    Batch batch = empty(selection);
    for (List<@Nullable String> key : groups.get(0).rows().keySet()) {
      if (groups.stream().allMatch(group -> group.rows().containsKey(key))) {
        List<Row> parts = groups.stream().map(group -> group.rows().get(key)).toList();
        for (int i = 0; i < order.size(); i++) {
          parts.get(order.get(i).group()).copy(order.get(i).column(), batch.vectors().get(i));
        }
      }
      if (batch.bytes() >= Batch.TARGET_BYTES) {
        consumer.accept(batch);
        batch = empty(selection);
      }
    }
    if (batch.rows() > 0) {
      consumer.accept(batch);
    }
  }

  private static Batch empty(Selection selection) {
    return new Batch(
        selection.columns().stream()
            .map(name -> Vector.of(selection.table().column(name).type(), 16))
            .toList());
  }

  private record Origin(int group, int column) {}

  /** Some columns, the key's first, of the rows in one range. */
  private record Group(List<String> columns, Map<List<@Nullable String>, Row> rows) {
    void add(Batch batch, List<String> key) {
      for (int row = 0; row < batch.rows(); row++) {
        List<@Nullable String> values = new ArrayList<>();
        for (Vector vector : batch.vectors().subList(0, key.size())) {
          values.add(Values.text(vector, row));
        }
        if (rows.put(values, new Row(batch, row)) != null) {
          throw Failure.refused(
              "Two rows share a value of the key " + key + ", so their columns cannot be joined.",
              "Leave some columns out with `columns` or `exclude`, so that one query gives them.");
        }
      }
    }
  }

  private record Row(Batch batch, int index) {
    void copy(int column, Vector to) {
      Vector from = batch.vectors().get(column);
      Vector.Misfit misfit = from.misfitAt(index);
      if (misfit == null) {
        to.addFrom(from, index);
      } else if (from.isNull(index)) {
        to.addMisfit(misfit.original(), misfit.reason());
      } else {
        FineTimes.addCut((LongVector) to, ((LongVector) from).get(index), misfit.original());
      }
    }
  }
}
