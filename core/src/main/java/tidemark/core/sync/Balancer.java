package tidemark.core.sync;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tidemark.core.report.Balance;
import tidemark.core.settings.Sum;
import tidemark.ports.batch.Batch;
import tidemark.ports.batch.Values;
import tidemark.ports.batch.Vector;
import tidemark.ports.failure.Failure;
import tidemark.ports.filter.Filter;
import tidemark.ports.source.Column;
import tidemark.ports.source.Relation;
import tidemark.ports.source.Selection;
import tidemark.ports.source.Snapshot;
import tidemark.ports.source.SourceTable;
import tidemark.ports.type.Type;

/** Compares sums by group, exactly. Rows of one group are added up, and NULL counts as zero. */
final class Balancer {
  private static final int MOST_GROUPS = 250_000;
  private static final int SAMPLES = 20;

  private final Ports ports;
  private final Sum sum;
  private final SourceTable query;
  private final List<Column> by;
  private final List<Column> amounts;
  private final Map<List<@Nullable String>, Sides> groups = new LinkedHashMap<>();

  private record Sides(List<BigDecimal> source, List<BigDecimal> destination) {}

  Balancer(Ports ports, Sum sum) {
    this.ports = ports;
    this.sum = sum;
    this.query = ports.source().describe(new Relation.Query(sum.source(), Map.of()));
    this.by = sum.by().stream().map(this::column).toList();
    this.amounts = query.columns().stream().filter(column -> !by.contains(column)).toList();
    if (amounts.isEmpty()) {
      throw refused("has no amount", "Select at least one column that is not in `by`.");
    }
    for (Column amount : amounts) {
      if (!isExact(amount.type())) {
        throw refused(
            "would add up " + amount.name() + ", which is " + amount.declared(),
            "Name it in `by`, or cast it to a decimal.");
      }
    }
  }

  Balance run() {
    List<String> names = query.columns().stream().map(Column::name).toList();
    try (Snapshot snapshot = ports.source().snapshot()) {
      snapshot.read(new Selection(query, names, Filter.ALL), this::addSource);
    }
    List<List<@Nullable String>> rows =
        ports.destination().query(sum.destination(), MOST_GROUPS + 1);
    if (rows.size() > MOST_GROUPS) {
      throw tooMany();
    }
    rows.forEach(row -> add(row, Sides::destination));
    return balance();
  }

  private void addSource(Batch batch) {
    for (int row = 0; row < batch.rows(); row++) {
      List<@Nullable String> values = new ArrayList<>();
      for (Vector vector : batch.vectors()) {
        // A misfit is NULL in the vector, and must not count as zero.
        values.add(Values.original(vector, row));
      }
      add(values, Sides::source);
    }
  }

  private void add(List<@Nullable String> row, Function<Sides, List<BigDecimal>> side) {
    if (row.size() != query.columns().size()) {
      throw refused(
          "has %s columns at the source and %s at the destination"
              .formatted(query.columns().size(), row.size()),
          "Select the same columns, in the same order.");
    }
    List<@Nullable String> group = new ArrayList<>();
    by.forEach(column -> group.add(canonical(column, row.get(query.columns().indexOf(column)))));
    List<BigDecimal> totals =
        side.apply(groups.computeIfAbsent(group, unused -> new Sides(zeros(), zeros())));
    for (int i = 0; i < amounts.size(); i++) {
      String text = row.get(query.columns().indexOf(amounts.get(i)));
      totals.set(i, text == null ? totals.get(i) : totals.get(i).add(number(amounts.get(i), text)));
    }
    if (groups.size() > MOST_GROUPS) {
      throw tooMany();
    }
  }

  private Balance balance() {
    Map<String, BigDecimal> totals = new LinkedHashMap<>();
    List<Balance.Gap> gaps = new ArrayList<>();
    long different = 0;
    for (Map.Entry<List<@Nullable String>, Sides> group : groups.entrySet()) {
      boolean agrees = true;
      for (int i = 0; i < amounts.size(); i++) {
        BigDecimal source = group.getValue().source().get(i);
        BigDecimal destination = group.getValue().destination().get(i);
        totals.merge(amounts.get(i).name(), source, BigDecimal::add);
        if (source.compareTo(destination) != 0) {
          agrees = false;
          if (gaps.size() < SAMPLES) {
            gaps.add(
                new Balance.Gap(named(group.getKey()), amounts.get(i).name(), source, destination));
          }
        }
      }
      different += agrees ? 0 : 1;
    }
    return new Balance(groups.size(), different, totals, gaps);
  }

  private Map<String, @Nullable String> named(List<@Nullable String> group) {
    Map<String, @Nullable String> named = new LinkedHashMap<>();
    IntStream.range(0, by.size()).forEach(i -> named.put(by.get(i).name(), group.get(i)));
    return named;
  }

  /** One spelling for a value, whichever end wrote it. */
  private @Nullable String canonical(Column column, @Nullable String text) {
    if (text == null) {
      return null;
    }
    if (isExact(column.type())) {
      return number(column, text).stripTrailingZeros().toPlainString();
    }
    Vector vector = Vector.of(column.type(), 1);
    Values.add(vector, text);
    return Objects.requireNonNullElse(Values.text(vector, 0), text);
  }

  private BigDecimal number(Column column, String text) {
    try {
      return new BigDecimal(text);
    } catch (NumberFormatException e) {
      throw refused(
          "has '" + text + "' where " + column.name() + " should be a number",
          "Select the same columns, in the same order.");
    }
  }

  private Column column(String typed) {
    return query.columns().stream()
        .filter(column -> column.name().equalsIgnoreCase(typed))
        .findFirst()
        .orElseThrow(
            () ->
                refused(
                    "is grouped by " + typed + ", which its source query does not select",
                    "Use some of: "
                        + query.columns().stream().map(Column::name).collect(joining(", "))
                        + "."));
  }

  private List<BigDecimal> zeros() {
    return new ArrayList<>(Collections.nCopies(amounts.size(), BigDecimal.ZERO));
  }

  private static boolean isExact(Type type) {
    return type.isInteger() || type instanceof Type.Decimal || type.equals(Type.NUMERIC);
  }

  private Failure tooMany() {
    return refused(
        "has over " + MOST_GROUPS + " groups", "Group more coarsely, or sum fewer periods.");
  }

  private Failure refused(String fault, String remedy) {
    return Failure.refused("The sum " + sum.name() + " " + fault + ".", remedy);
  }
}
