package tidemark.adapters.source;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.IntStream;
import tidemark.adapters.source.sql.Sql;
import tidemark.adapters.source.vendor.Dialect;
import tidemark.ports.filter.Filter;
import tidemark.ports.source.Column;
import tidemark.ports.source.Relation;
import tidemark.ports.source.Selection;
import tidemark.ports.source.SourceTable;

/**
 * The statements that a snapshot runs on one selection. Those that sort do so in a subquery, since
 * ORDER BY would take a name to mean the converted output column.
 */
final class Statements {
  private final Dialect dialect;
  private final Function<SourceTable, Sql> places;
  private final Sql from;
  private final Selection selection;
  private final Conditions conditions;

  /** The places say what follows FROM. */
  Statements(Dialect dialect, Function<SourceTable, Sql> places, Selection selection) {
    this(dialect, places, selection, Map.of());
  }

  private Statements(
      Dialect dialect,
      Function<SourceTable, Sql> places,
      Selection selection,
      Map<Column, Integer> onlyRun) {
    this.dialect = dialect;
    this.places = places;
    this.from = places.apply(selection.table());
    this.selection = selection;
    this.conditions = new Conditions(dialect, selection.table(), onlyRun);
  }

  Statements where(Filter further) {
    return new Statements(dialect, places, selection.where(further));
  }

  Selection selection() {
    return selection;
  }

  List<Column> columns(List<String> names) {
    return conditions.columns(names);
  }

  /** Whether an index gives the rows in the order of the column's operand. */
  boolean sortsByIndex(Column column) {
    return selection.table().indexed().contains(column.name())
        && order(List.of(column)).startsWith(dialect.quote(column.name()));
  }

  Sql read() {
    String hint =
        selection.table().relation() instanceof Relation.Table table
                && selection.link() == null
                && selection.table().indexed().stream()
                    .anyMatch(column -> boundsOnly(selection.filter(), List.of(column)))
            ? dialect.seekHint(table)
            : "";
    return Sql.of(
        "SELECT " + hint, selected(columns(selection.columns())), rows(selection.filter()));
  }

  private static boolean boundsOnly(Filter filter, List<String> column) {
    if (filter instanceof Filter.Or or) {
      return !or.parts().isEmpty()
          && or.parts().stream().allMatch(part -> boundsOnly(part, column));
    }
    return filter instanceof Filter.Range range
        && range.columns().equals(column)
        && range.from() != null;
  }

  /** The selected columns as they are, to be described and not run. */
  Sql shape() {
    return Sql.of("SELECT ", names(columns(selection.columns())), " FROM ", from);
  }

  /** The tuple that follows so many others. */
  Sql tupleAfter(List<Column> by, long rows) {
    return Sql.of("SELECT ", selected(by), " FROM ", rowAfter(by, order(by), rows), " tm_row");
  }

  /** The rows at the ends of each run of the column's index. Across runs, all would be sorted. */
  Sql ends(Column column) {
    return Sql.join(
        " UNION ALL ",
        IntStream.range(0, Math.max(1, dialect.seek(column, null, null).size()))
            .mapToObj(
                run ->
                    new Statements(dialect, places, selection, Map.of(column, run))
                        .endsOfRun(column))
            .toList());
  }

  private Sql endsOfRun(Column column) {
    List<Column> by = List.of(column);
    String select = "SELECT " + selected(by) + " FROM ";
    return Sql.of(
        Sql.of(select, rowAfter(by, names(by), 0), " tm_low UNION ALL "),
        Sql.of(select, rowAfter(by, names(by) + " DESC", 0), " tm_high"));
  }

  /** One row, with the column's lowest and highest value. */
  Sql extremes(Column column) {
    String operand = order(List.of(column));
    List<Column> ends = List.of(renamed(column, "tm_low"), renamed(column, "tm_high"));
    return Sql.of(
        Sql.of("SELECT ", selected(ends), " FROM (SELECT "),
        Sql.of(
            dialect.fromOperand(column, "MIN(" + operand + ")"),
            " AS ",
            dialect.quote("tm_low"),
            ", "),
        Sql.of(
            dialect.fromOperand(column, "MAX(" + operand + ")"), " AS ", dialect.quote("tm_high")),
        Sql.of(fitRows(List.of(column)), ") tm_ends"));
  }

  /** Every so-manieth tuple from the first on, in order, each with a rank that equal ones share. */
  Sql everyNth(List<Column> by, long rows) {
    String window = " OVER (ORDER BY " + order(by) + ")";
    return Sql.of(
        Sql.of("SELECT ", selected(by), ", DENSE_RANK()", window, " FROM (SELECT ", names(by)),
        Sql.of(", ROW_NUMBER()", window, " AS tm_place", fitRows(by), ") tm_rows"),
        Sql.of(" WHERE ", dialect.remainder("tm_place - 1", rows), " = 0 ORDER BY tm_place"));
  }

  /** Each distinct tuple, in order, with the number of its rows. */
  Sql tuples(List<Column> by) {
    return Sql.of(
        Sql.of("SELECT ", selected(by), ", ", dialect.count(), fitRows(by)),
        Sql.of(" GROUP BY ", names(by), " ORDER BY ", order(by)));
  }

  /** The rows, each with the number of its range. */
  Sql placed(List<String> by, List<List<String>> bounds) {
    return Sql.of(
        Sql.of("SELECT ", selected(columns(selection.columns())), ", "),
        Sql.of(rangeNumber(columns(by), bounds, 0, bounds.size()), " AS tm_range"),
        rows(Filter.both(selection.filter(), new Filter.Range(by, null, null))));
  }

  /** The count and the sum of hashes. */
  Sql digest(long seed) {
    return Sql.of(
        "SELECT ", dialect.count(), ", ", dialect.sum(hash(seed)), rows(selection.filter()));
  }

  /** The count, the sum of hashes and the range's number, for each range that has rows. */
  Sql digests(long seed, List<String> by, List<List<String>> bounds) {
    return Sql.of(
        Sql.of("SELECT ", dialect.count(), ", ", dialect.sum("tm_hash")),
        ", tm_range FROM (SELECT ",
        Sql.of(rangeNumber(columns(by), bounds, 0, bounds.size()), " AS tm_range, "),
        Sql.of(hash(seed), " AS tm_hash"),
        rows(Filter.both(selection.filter(), new Filter.Range(by, null, null))),
        ") tm_rows GROUP BY tm_range");
  }

  /** A binary search for a row's range, among those from low to high. */
  private Sql rangeNumber(List<Column> by, List<List<String>> bounds, int low, int high) {
    if (low == high) {
      return Sql.of(low);
    }
    int middle = (low + high) / 2;
    return Sql.of(
        Sql.of("CASE WHEN ", conditions.before(by, bounds.get(middle))),
        Sql.of(" THEN ", rangeNumber(by, bounds, low, middle)),
        Sql.of(" ELSE ", rangeNumber(by, bounds, middle + 1, high), " END"));
  }

  private String hash(long seed) {
    return selection.columns().isEmpty()
        ? "0"
        : dialect.rowHash(columns(selection.columns()), seed);
  }

  private Sql rowAfter(List<Column> by, String order, long rows) {
    return Sql.of(
        "(SELECT ",
        names(by),
        fitRows(by),
        " ORDER BY ",
        order,
        dialect.oneRowAfter(rows).orElseThrow(),
        ")");
  }

  private Sql rows(Filter filter) {
    List<Sql> parts = new ArrayList<>();
    if (!filter.equals(Filter.ALL)) {
      parts.add(conditions.of(filter));
    }
    if (selection.link() != null) {
      parts.add(linked(selection.link()));
    }
    return parts.isEmpty()
        ? Sql.of(" FROM ", from)
        : Sql.of(" FROM ", from, " WHERE ", Conditions.all(parts));
  }

  /** The other's columns get names of ours, so that this table's need no alias. */
  private Sql linked(Selection.Link link) {
    Statements other = new Statements(dialect, places, link.other());
    List<String> mine = link.columns().stream().map(dialect::quote).toList();
    List<String> theirs = link.other().columns().stream().map(dialect::quote).toList();
    Sql rows = other.rows(link.other().filter());
    if (mine.size() == 1) {
      return Sql.of(mine.get(0), " IN (SELECT ", theirs.get(0), rows, ")");
    }
    StringJoiner renamed = new StringJoiner(", ");
    StringJoiner equal = new StringJoiner(" AND ");
    for (int i = 0; i < mine.size(); i++) {
      renamed.add(theirs.get(i) + " AS tm_key" + i);
      equal.add("tm_key" + i + " = " + mine.get(i));
    }
    return Sql.of(
        Sql.of("EXISTS (SELECT 1 FROM (SELECT ", renamed.toString()),
        Sql.of(rows, ") tm_link WHERE ", equal.toString(), ")"));
  }

  /** The selected rows whose tuple can serve as a bound. */
  private Sql fitRows(List<Column> by) {
    Filter present = new Filter.Range(by.stream().map(Column::name).toList(), null, null);
    List<Sql> parts = new ArrayList<>(List.of(rows(Filter.both(selection.filter(), present))));
    by.forEach(column -> dialect.unfitAsBound(column).map(Conditions::not).ifPresent(parts::add));
    return Conditions.all(parts);
  }

  private String order(List<Column> by) {
    return String.join(", ", conditions.operands(by));
  }

  private String selected(List<Column> columns) {
    return columns.stream().map(dialect::select).collect(joining(", "));
  }

  private String names(List<Column> columns) {
    return columns.stream().map(column -> dialect.quote(column.name())).collect(joining(", "));
  }

  private static Column renamed(Column column, String name) {
    return new Column(name, column.type(), column.declared(), true, false, column.quirks());
  }
}
