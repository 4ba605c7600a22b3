package tidemark.adapters.source;

import java.math.BigInteger;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tidemark.adapters.source.sql.Sql;
import tidemark.ports.batch.LongVector;
import tidemark.ports.filter.Filter;
import tidemark.ports.source.Column;
import tidemark.ports.source.Column.Quirk;
import tidemark.ports.source.Snapshot.Extent;
import tidemark.ports.source.SourceTable;
import tidemark.ports.type.Times;
import tidemark.ports.type.Type;

/** Finds where a selection's rows begin and end, and where to cut them. */
record Landmarks(Batches batches, Statements statements) {
  /** From this size on, a round trip for each range costs less than numbering every row. */
  private static final long STEP_ROWS = 10_000;

  private static final Column NUMBER = new Column("number", Type.BIGINT, "", false, false);

  Optional<Extent> extent(Column column) throws SQLException {
    if (!table().indexed().contains(column.name()) || !skipsRows()) {
      return span(column, extremes(statements, column));
    }
    List<String> ends = values(statements.ends(column), List.of(column));
    Optional<Extent> extent = span(column, ends);
    if (extent.isEmpty() || statements.sortsByIndex(column)) {
      return extent;
    }
    // The index is in nearly the right order, so few rows lie beyond its ends.
    List<String> name = List.of(column.name());
    for (Filter beyond :
        List.of(
            new Filter.Range(name, null, List.of(extent.get().lowest())),
            new Filter.Range(name, List.of(extent.get().highest()), null))) {
      ends.addAll(extremes(statements.where(beyond), column));
    }
    return span(column, ends);
  }

  List<List<String>> bounds(List<String> names, long rowsPerRange) throws SQLException {
    List<Column> by = statements.columns(names);
    if (!by.stream().allMatch(batches.dialect()::canBound)) {
      return List.of();
    }
    boolean walks =
        names.equals(table().key())
            && statements.sortsByIndex(by.get(0))
            && rowsPerRange >= STEP_ROWS
            && skipsRows();
    Optional<List<List<String>>> bounds = walks ? bySteps(by, rowsPerRange) : Optional.empty();
    if (bounds.isPresent()) {
      return ascending(by, bounds.get());
    }
    return ascending(
        by,
        batches.dialect().numbersRows()
            ? byNumbering(by, rowsPerRange)
            : byCounting(by, rowsPerRange));
  }

  /** Once a time is cut, bounds within its microsecond may be equal or out of order. One stays. */
  private static List<List<String>> ascending(List<Column> by, List<List<String>> bounds) {
    int exact = (int) by.stream().takeWhile(column -> !column.has(Quirk.FINE)).count();
    Set<List<String>> seen = new HashSet<>();
    return exact == by.size()
        ? bounds
        : bounds.stream().filter(bound -> seen.add(bound.subList(0, exact + 1))).toList();
  }

  private boolean skipsRows() {
    return batches.dialect().oneRowAfter(0).isPresent();
  }

  /** Walks a unique index from each bound to the next. It gives up at a misfit. */
  private Optional<List<List<String>>> bySteps(List<Column> key, long rowsPerRange)
      throws SQLException {
    List<List<String>> bounds = new ArrayList<>();
    Statements rest = statements;
    while (true) {
      var rows = batches.texts(rest.tupleAfter(key, rowsPerRange), key);
      if (rows.isEmpty()) {
        return Optional.of(bounds);
      }
      List<String> bound = present(rows.get(0));
      if (bound.size() < key.size() || (!bounds.isEmpty() && bound.equals(last(bounds)))) {
        return Optional.empty();
      }
      bounds.add(bound);
      rest = statements.where(new Filter.Range(table().key(), bound, null));
    }
  }

  private List<List<String>> byNumbering(List<Column> by, long rowsPerRange) throws SQLException {
    List<Column> ranked = new ArrayList<>(by);
    ranked.add(NUMBER);
    List<List<String>> bounds = new ArrayList<>();
    String rank = "1";
    for (var row : batches.texts(statements.everyNth(by, rowsPerRange), ranked)) {
      List<String> values = present(row);
      if (values.size() == ranked.size() && !last(values).equals(rank)) {
        rank = last(values);
        bounds.add(List.copyOf(values.subList(0, by.size())));
      }
    }
    return bounds;
  }

  /** The database sorts the tuples and says which are equal. Only the bounds are kept. */
  private List<List<String>> byCounting(List<Column> by, long rowsPerRange) throws SQLException {
    List<Column> counted = new ArrayList<>(by);
    counted.add(NUMBER);
    List<List<String>> bounds = new ArrayList<>();
    long[] inRange = {0};
    batches.stream(
        statements.tuples(by),
        counted,
        batch -> {
          for (int row = 0; row < batch.rows(); row++) {
            List<String> values =
                inRange[0] < rowsPerRange ? List.of() : present(Batches.texts(batch, row));
            if (values.size() == counted.size()) {
              bounds.add(List.copyOf(values.subList(0, by.size())));
              inRange[0] = 0;
            }
            inRange[0] += ((LongVector) batch.vectors().get(by.size())).get(row);
          }
        });
    return bounds;
  }

  private List<String> extremes(Statements rows, Column column) throws SQLException {
    return values(rows.extremes(column), List.of(column, column));
  }

  private List<String> values(Sql query, List<Column> columns) throws SQLException {
    List<String> values = new ArrayList<>();
    batches.texts(query, columns).forEach(row -> values.addAll(present(row)));
    return values;
  }

  private static Optional<Extent> span(Column column, List<String> values) {
    Comparator<String> order =
        column.type().isInteger()
            ? Comparator.comparing(BigInteger::new)
            : Comparator.comparingLong(text -> Times.parse(column.type(), text));
    List<String> sorted = values.stream().sorted(order).toList();
    return sorted.isEmpty()
        ? Optional.empty()
        : Optional.of(new Extent(sorted.get(0), last(sorted)));
  }

  private static List<String> present(List<@Nullable String> values) {
    return values.stream().filter(Objects::nonNull).map(Objects::requireNonNull).toList();
  }

  private static <T> T last(List<T> list) {
    return list.get(list.size() - 1);
  }

  private SourceTable table() {
    return statements.selection().table();
  }
}
