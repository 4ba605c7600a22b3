package tidemark.adapters.destination.merge;

import static java.util.stream.Collectors.joining;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import tidemark.adapters.destination.merge.Script.Worksheet;
import tidemark.adapters.destination.staging.Column;
import tidemark.adapters.destination.staging.Staging;
import tidemark.adapters.destination.vendor.Commit.Count;
import tidemark.adapters.destination.vendor.Dialect;
import tidemark.ports.destination.Apply;
import tidemark.ports.destination.Deletes;
import tidemark.ports.destination.Layout.Versions;

/** Applies staged rows, one to a key, to a table with a key. */
final class KeyedMerge {
  private final Writer writer;
  private final Target target;
  private final Staging staging;
  private final Apply.Merge merge;
  private final Versions versions;
  private final Pairs pairs;

  KeyedMerge(Writer writer, Apply.Merge merge) {
    this.writer = writer;
    this.target = writer.target;
    this.staging = writer.staging;
    this.merge = merge;
    this.pairs = new Pairs(target, staging);
    this.versions = target.layout().versions();
  }

  void apply(boolean doubled) {
    List<Column> fill = target.columns().named(merge.fill());
    if (doubled || !fill.isEmpty()) {
      writer.identifyCopies(Scope.ALWAYS);
    }
    String scope = merge.deletes() == Deletes.IGNORE ? "" : " OR " + target.within(merge.scope());
    staging.keySpan().ifPresent(span -> writer.confine(span + scope));
    boolean keyIsNew = !Collections.disjoint(fill, target.columns().key());
    if (keyIsNew) {
      new MultisetMerge(writer, merge).fill();
    }
    if (doubled && versions != Versions.APPENDED) {
      keepOnePerKey();
    }
    if (merge.deletes() != Deletes.IGNORE) {
      deleteUnstaged();
    }
    if (!staging.hasRows()) {
      return;
    }
    if (versions != Versions.LATEST) {
      if (!fill.isEmpty() && !keyIsNew) {
        fill(fill);
      }
      addVersions();
    } else if (target.dialect().strategy() == Dialect.Strategy.MERGE) {
      mergeAtomically();
    } else {
      deleteAndInsert();
    }
  }

  private void mergeAtomically() {
    Map<String, String> values = writer.newRow();
    writer.load(
        """
        MERGE INTO %s AS t USING %s AS s ON %s
        WHEN MATCHED AND (%s OR %s) THEN UPDATE SET %s
        WHEN NOT MATCHED THEN INSERT (%s) VALUES (%s)"""
            .formatted(
                target.sql(),
                staging.rows(),
                pairs.match(),
                target.flagged(),
                target.differs(target.columns().values()),
                values.entrySet().stream()
                    .map(
                        value ->
                            target.dialect().assigned(value.getKey()) + " = " + value.getValue())
                    .collect(joining(", ")),
                String.join(", ", values.keySet()),
                String.join(", ", values.values())));
  }

  private void deleteAndInsert() {
    Worksheet changed = changed();
    writer.remove(pairs.narrowed(changed.lists()));
    writer.insert(changed.staged(staging), target.columns().retired());
  }

  private void addVersions() {
    Worksheet changed = changed();
    if (target.keepsHistory()) {
      writer.close(pairs.narrowed(changed.lists()));
    }
    writer.insert(changed.staged(staging), target.columns().retired());
  }

  /** The rows that are new or changed, with the retired values of those they follow. */
  private Worksheet changed() {
    return writer.worksheet(
        besideCurrent(
            "(t._tm_deleted IS NULL OR %s OR %s)".formatted(target.flagged(), pairs.differ())),
        target.columns().retired());
  }

  /** Pairs each staged row with its key's current row, if any, and keeps those that qualify. */
  private String besideCurrent(String condition) {
    List<Column> retired = target.columns().retired();
    String pair =
        "s.arrival, %s AS stored".formatted(target.rowId())
            + retired.stream()
                .map(column -> ", t." + column.name() + " AS " + column.staged())
                .collect(joining());
    String join = pairs.join();
    if (versions == Versions.LATEST) {
      return "SELECT %s FROM %s WHERE %s".formatted(pair, join, condition);
    }
    // A closed version matters only for the retired values of a key that comes back.
    if (versions == Versions.HISTORY && retired.isEmpty()) {
      return "SELECT %s FROM %s AND %s WHERE %s".formatted(pair, join, target.live(), condition);
    }
    return """
        SELECT arrival, stored%s FROM (
          SELECT %s, %s AS wanted, row_number() OVER (PARTITION BY s.arrival ORDER BY %s) AS n
          FROM %s) pairs
        WHERE n = 1 AND wanted = 1"""
        .formatted(
            retired.stream().map(column -> ", " + column.staged()).collect(joining()),
            pair,
            Scope.oneIf(condition),
            target.newestFirst(),
            join);
  }

  private void fill(List<Column> fill) {
    String unfilled = target.live() + " AND " + target.differs(fill);
    String changed = target.differs(target.columns().without(fill));
    writer.fill(fill, besideCurrent("(%s AND %s)".formatted(unfilled, changed)), false);
    writer.fill(fill, besideCurrent("(%s AND NOT %s)".formatted(unfilled, changed)), true);
  }

  private void deleteUnstaged() {
    String gone = target.unstaged(merge, staging);
    if (versions == Versions.APPENDED) {
      writer.script.count(target, target.liveRows(gone), Count.DELETED);
      writer.delete(merge.deletes(), gone);
    } else {
      writer.delete(merge.deletes(), gone, Count.DELETED);
    }
    if (merge.purges() && !target.keepsHistory()) {
      writer.purge(gone);
    }
  }

  private void keepOnePerKey() {
    String others =
        """
        SELECT n AS arrival, stored FROM (
          SELECT %s AS stored, row_number() OVER (PARTITION BY %s ORDER BY %s) AS n
          FROM %s t WHERE %s) ranked
        WHERE n > 1"""
            .formatted(
                target.rowId(),
                target.exactKey(),
                target.newestFirst(),
                target.sql(),
                target.keepsHistory() ? target.live() : Scope.ALWAYS);
    String listed = writer.worksheet(others, List.of()).lists();
    if (target.keepsHistory()) {
      writer.close(listed, Count.DELETED);
    } else {
      writer.delete(Deletes.HARD, listed, Count.DELETED);
      writer.purge(listed);
    }
  }
}
