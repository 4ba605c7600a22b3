package tidemark.adapters.destination.merge;

import java.util.List;
import tidemark.adapters.destination.staging.Column;
import tidemark.adapters.destination.staging.Staging;
import tidemark.ports.filter.Filter;

/** Pairs staged and stored rows that have no key: the nth twin of one with the nth of the other. */
record Twins(Target target, Staging staging) {
  /**
   * A query for the rows that find no partner. Each has an {@code arrival} or a {@code stored} id.
   *
   * @param candidates the stored rows that take part, if they are in scope
   * @param spare which of them count when they are left over
   */
  String surplus(Filter scope, String candidates, String spare) {
    String inScope = target.within(scope);
    List<Column> columns = target.columns().loaded();
    String staged = staged(columns, Scope.ALWAYS);
    String stored =
        stored(
            columns,
            "%s AND (%s OR %s)".formatted(candidates, inScope, displaced()),
            inScope + " AND " + spare);
    return target.dialect().hasFullJoin()
        ? join("FULL", staged, stored)
            + "\nWHERE t.stored IS NULL OR (s.arrival IS NULL AND t.spare = 1)"
        : group(staged, stored, "count(*) = 1 AND max(spare) = 1");
  }

  /** A query for pairs, among the rows on a worksheet, that agree in these columns. */
  String agreeing(Script.Worksheet sheet, List<Column> columns) {
    String staged = staged(columns, target.dialect().among("s.arrival", "arrival", sheet.table()));
    String stored = stored(columns, sheet.lists(), Scope.ALWAYS);
    return target.dialect().hasFullJoin()
        ? join("INNER", staged, stored)
        : group(staged, stored, "count(*) = 2");
  }

  /** NULL stands in for a cursor that does not fit. Unseen, its row would be added at each read. */
  private String displaced() {
    String name = target.layout().rangeColumn();
    Column column = name == null ? null : target.columns().named(name);
    return column != null && staging.hasStandIns(column)
        ? "t." + column.name() + " IS NULL"
        : Scope.NEVER;
  }

  private String staged(List<Column> columns, String condition) {
    return """
        (SELECT arrival, fp, row_number() OVER (PARTITION BY fp ORDER BY arrival) AS n
          FROM (SELECT s.arrival, %s AS fp FROM %s s WHERE %s) s) s"""
        .formatted(
            target.fingerprint(columns, column -> "s." + column.staged()),
            staging.rows(),
            condition);
  }

  /** The oldest twins pair first, so the newest are the ones to go. */
  private String stored(List<Column> columns, String condition, String spare) {
    return """
        (SELECT stored, spare, fp, row_number() OVER (PARTITION BY fp ORDER BY loaded) AS n
          FROM (SELECT %s AS stored, %s AS spare, t._tm_loaded_at AS loaded, %s AS fp
            FROM %s t WHERE %s) t) t"""
        .formatted(
            target.anyRowId(),
            Scope.oneIf(spare),
            target.fingerprint(columns, column -> "t." + column.name()),
            target.sql(),
            condition);
  }

  private static String join(String kind, String staged, String stored) {
    return "SELECT s.arrival, t.stored FROM %s\n%s JOIN %s\nON s.fp = t.fp AND s.n = t.n"
        .formatted(staged, kind, stored);
  }

  /** Each group is a pair, or a row without a partner. A staged one always counts. */
  private static String group(String staged, String stored, String wanted) {
    return """
        SELECT max(arrival) AS arrival, max(stored) AS stored
        FROM (SELECT arrival, NULL AS stored, 1 AS spare, fp, n FROM %s
          UNION ALL SELECT NULL, stored, spare, fp, n FROM %s) twins
        GROUP BY fp, n HAVING %s"""
        .formatted(staged, stored, wanted);
  }
}
