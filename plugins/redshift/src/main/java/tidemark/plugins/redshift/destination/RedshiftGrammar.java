package tidemark.plugins.redshift.destination;

import java.util.List;
import java.util.function.BooleanSupplier;
import tidemark.adapters.destination.vendor.Aliases;
import tidemark.adapters.destination.vendor.AsciiCase;
import tidemark.adapters.destination.vendor.Grammar;
import tidemark.ports.destination.Layout;

/** The statements in which Redshift departs from PostgreSQL. */
abstract class RedshiftGrammar implements Grammar {
  private final BooleanSupplier serializable;

  RedshiftGrammar(BooleanSupplier serializable) {
    this.serializable = serializable;
  }

  /** Redshift folds only ASCII, and by default in quotes too. */
  @Override
  public String spell(String name) {
    return AsciiCase.lower(name);
  }

  @Override
  public String literal(String text) {
    return Literals.text(text);
  }

  @Override
  public String differ(String one, String other) {
    return "CASE WHEN %1$s = %2$s OR (%1$s IS NULL AND %2$s IS NULL) THEN 0 ELSE 1 END = 1"
        .formatted(one, other);
  }

  /** DELETE takes no alias, so the table's name stands for it. */
  @Override
  public String delete(String table, String condition) {
    return "DELETE FROM %s WHERE %s".formatted(table, Aliases.replace(condition, "t", table));
  }

  /**
   * Serializable isolation judges conflicts by whole tables, so two commits that share this one
   * would abort each other with error 1023. The lock makes them take turns. It shuts out readers
   * too, which is why the user's table is never locked. Snapshot isolation judges by rows, and
   * needs none.
   */
  @Override
  public List<String> lock(String checkpoints, String row) {
    return serializable.getAsBoolean() ? List.of("LOCK " + checkpoints) : List.of();
  }

  @Override
  public List<String> analyse(String scratch, List<String> columns) {
    return List.of(
        "ANALYZE " + scratch + (columns.isEmpty() ? "" : " (" + String.join(", ", columns) + ")"));
  }

  /**
   * Left to itself, Redshift would in time sort or distribute by one of the source's columns, whose
   * type could then no longer change. New rows come in the order of this sort key.
   */
  @Override
  public String createTable(String table, List<String> columns, Layout layout, String mark) {
    return Grammar.super.createTable(table, columns, layout, mark)
        + " DISTSTYLE EVEN SORTKEY (_tm_loaded_at)";
  }

  @Override
  public String exists(String query) {
    return "SELECT count(*) FROM (" + atMost(query, 1) + ") found";
  }
}
