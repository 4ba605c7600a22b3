package tidemark.core.sync;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tidemark.core.checkpoint.Checkpoint;
import tidemark.core.checkpoint.Due;
import tidemark.core.report.Outcome;
import tidemark.core.report.TableStatus;
import tidemark.core.settings.Mode;
import tidemark.core.settings.Roster;
import tidemark.ports.destination.Stored;

/** Reads a table's state off its checkpoint. */
final class Statuses {
  private Statuses() {}

  static TableStatus of(
      String destinationTable, Stored.@Nullable Ours stored, @Nullable Checkpoint checkpoint) {
    if (stored == null || checkpoint == null) {
      return new TableStatus(
          destinationTable, TableStatus.State.NOT_LOADED, Mode.AUTO, "", null, 0);
    }
    Due due = checkpoint.due();
    TableStatus.State state;
    if (!stored.intact() || (due != null && due.kind() == Due.Kind.RELOAD)) {
      state = TableStatus.State.RELOAD_DUE;
    } else {
      state =
          due != null || checkpoint.load() != null
              ? TableStatus.State.LOADING
              : TableStatus.State.LOADED;
    }
    return new TableStatus(
        destinationTable,
        state,
        checkpoint.definition().mode(),
        checkpoint.position(),
        checkpoint.savedAt(),
        checkpoint.passes().deletesHeld());
  }

  /** The pipeline's tables that have a checkpoint. */
  static List<Outcome<TableStatus>> withoutSource(
      String pipeline, Ports ports, List<String> asked) {
    Map<String, TableStatus> found = new TreeMap<>();
    for (String name : ports.destination().ownTables()) {
      if (ports.destination().table(name).find() instanceof Stored.Ours ours) {
        Checkpoint checkpoint = CheckpointText.decode(ports.codec(), name, ours.checkpoint());
        if (checkpoint.owner().pipeline().equals(pipeline)) {
          found.put(checkpoint.owner().table(), of(name, ours, checkpoint));
        }
      }
    }
    return Roster.chosen(List.copyOf(found.keySet()), asked).stream()
        .<Outcome<TableStatus>>map(
            table -> new Outcome.Done<>(table, requireNonNull(found.get(table))))
        .toList();
  }
}
