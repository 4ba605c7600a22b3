package tidemark.testkit.destination;

import java.time.Instant;
import java.util.List;
import tidemark.ports.batch.Batch;
import tidemark.ports.destination.Advance;
import tidemark.ports.destination.Applied;
import tidemark.ports.destination.Apply;
import tidemark.ports.destination.Comparison;
import tidemark.ports.destination.Destination;
import tidemark.ports.destination.DestinationTable;
import tidemark.ports.destination.Fence;
import tidemark.ports.destination.Layout;
import tidemark.ports.destination.Layout.Field;
import tidemark.ports.destination.Scrub;
import tidemark.ports.destination.Stage;
import tidemark.ports.destination.Stored;
import tidemark.ports.filter.Filter;

/** Drives one destination table as the core would, and remembers its layout and fence. */
public final class Replica {
  private final DestinationTable table;
  private Layout layout;
  private Fence fence = new Fence(1, 0);

  private Replica(DestinationTable table, Layout layout) {
    this.table = table;
    this.layout = layout;
  }

  public static Replica create(Destination destination, String name, Layout layout) {
    Replica replica = new Replica(destination.table(name), layout);
    replica.table.reshape(null, layout, new Advance(null, replica.fence, "{}"));
    return replica;
  }

  public DestinationTable table() {
    return table;
  }

  public Layout layout() {
    return layout;
  }

  /** The advance from the last commit that succeeded. */
  public Advance next() {
    long sequence = fence.sequence() + 1;
    return new Advance(fence, new Fence(fence.epoch(), sequence), "{\"it's\": " + sequence + "}");
  }

  public void reshape(Layout to) {
    table.reshape(layout, to, next());
    fence = next().next();
    layout = to;
  }

  public Stage stage(Apply apply, String... rows) {
    return stage(apply, Instant.now(), rows);
  }

  public Stage stage(Apply apply, Instant readAt, String... rows) {
    Batch batch = batch(rows);
    Stage stage = table.stage(layout, apply, readAt);
    stage.add(batch);
    return stage;
  }

  public Batch batch(String... rows) {
    return Rows.batch(layout.loaded(), List.of(rows));
  }

  public Batch keys(String... keys) {
    List<Field> fields =
        layout.key().stream()
            .flatMap(name -> layout.fields().stream().filter(field -> field.name().equals(name)))
            .toList();
    return Rows.batch(fields, List.of(keys));
  }

  /** Commits a stage and closes it. */
  public Applied commit(Stage stage) {
    try (stage) {
      Applied applied = stage.commit(next());
      fence = next().next();
      return applied;
    }
  }

  public Applied scrub(Scrub scrub) {
    Applied applied = table.scrub(layout, scrub, next());
    fence = next().next();
    return applied;
  }

  public Applied load(Apply apply, String... rows) {
    return commit(stage(apply, rows));
  }

  public Comparison compare(Apply apply, String... rows) {
    try (Stage stage = stage(apply, rows)) {
      return stage.compare(10);
    }
  }

  public long count(Filter scope) {
    return table.count(layout, scope);
  }

  public boolean intact() {
    return ((Stored.Ours) table.find()).intact();
  }
}
