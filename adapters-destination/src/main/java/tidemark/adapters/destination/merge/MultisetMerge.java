package tidemark.adapters.destination.merge;

import java.util.List;
import tidemark.adapters.destination.merge.Script.Worksheet;
import tidemark.adapters.destination.staging.Column;
import tidemark.adapters.destination.staging.Columns;
import tidemark.adapters.destination.vendor.Commit;
import tidemark.ports.destination.Apply;
import tidemark.ports.destination.Deletes;

/** Applies staged rows to a table without a key: only the surplus on either side changes. */
record MultisetMerge(Writer writer, Apply.Merge merge) {
  void apply() {
    String inScope = writer.target.within(merge.scope());
    writer.identifyCopies(inScope);
    if (!merge.fill().isEmpty()) {
      fill();
    }
    if (merge.purges()) {
      writer.purge(inScope);
    }
    Worksheet surplus = surplus();
    if (merge.deletes() != Deletes.IGNORE) {
      writer.delete(merge.deletes(), surplus.lists(), Commit.Count.DELETED);
    }
    writer.insert(surplus.staged(writer.staging), List.of());
  }

  /** Sets the new columns of the rows that agree in all others, and in them not yet. */
  void fill() {
    Columns columns = writer.target.columns();
    List<Column> fill = columns.named(merge.fill());
    writer.fill(fill, twins().agreeing(surplus(), columns.without(fill)), true);
  }

  private Worksheet surplus() {
    return writer.worksheet(
        twins().surplus(merge.scope(), writer.target.live(), Scope.ALWAYS), List.of());
  }

  private Twins twins() {
    return new Twins(writer.target, writer.staging);
  }
}
