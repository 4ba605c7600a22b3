package tidemark.core.checkpoint;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tidemark.core.mode.Withheld;
import tidemark.core.offset.Offset;
import tidemark.core.schema.Evolution;
import tidemark.core.schema.Schema;
import tidemark.ports.destination.Layout;
import tidemark.ports.failure.Failure;

/** Carries a stored checkpoint over to the table as it is now, and works out what that owes. */
public final class Transition {
  private Transition() {}

  public static Checkpoint first(
      Owner owner, Definition definition, Schema schema, @Nullable String origin, Instant now) {
    return new Checkpoint(
        Checkpoint.VERSION,
        now,
        owner,
        definition,
        schema,
        new Due(Due.Kind.FIRST_LOAD, "The table is new.", List.of()),
        null,
        origin,
        Offset.NONE,
        Passes.since(now),
        null);
  }

  /** Refuses a change that would lose the versions that the table has gathered. */
  public static Checkpoint from(
      Checkpoint stored,
      boolean intact,
      Owner owner,
      Definition definition,
      Evolution evolution,
      Withheld withheld) {
    Definition old = stored.definition();
    Layout.Versions versions = stored.schema().versions();
    if ((versions != Layout.Versions.LATEST && versions != evolution.schema().versions())
        || (old.accumulates() && !definition.accumulates())) {
      throw Failure.refused(
          "The destination table holds many versions of each row under write: "
              + old.write()
              + ", and the new settings would discard them.",
          "Go back to the earlier settings, load into a new table with `as`, or drop the destination table.");
    }
    Map<String, Exposure> before = new HashMap<>();
    stored
        .schema()
        .columns()
        .forEach(column -> before.put(column.source(), stored.exposure(column)));
    Function<Schema.Mapping, Exposure> exposure =
        column ->
            before.containsKey(column.source())
                ? before.get(column.source()).under(withheld, column, intact)
                : Exposure.usual(column, definition);
    Schema schema =
        evolution
            .schema()
            .withRoomForHashes(column -> exposure.apply(column).state() == Exposure.State.TO_HASH);
    Checkpoint next =
        new Checkpoint(
            Checkpoint.VERSION,
            stored.savedAt(),
            owner,
            definition,
            schema,
            stored.due(),
            stored.load(),
            old.sharesOriginWith(definition) ? stored.origin() : null,
            stored.offset(),
            stored.passes(),
            Exposure.unusual(schema, definition, exposure));
    // The next copy follows the new settings anyway, and a reload would append a file's twice.
    if (old.accumulates() && stored.due() == null && intact) {
      return next;
    }
    List<String> fill =
        schema.loaded().stream()
            .map(Schema.Mapping::source)
            .filter(
                column -> evolution.added().contains(column) || stored.unfilled().contains(column))
            .toList();

    List<String> changed = old.differences(definition);
    if (!changed.isEmpty()) {
      return next.owing(
          new Due(Due.Kind.RELOAD, "These changed: " + String.join(", ", changed) + ".", fill));
    }
    if (!evolution.rewritten().isEmpty()) {
      return next.owing(
          new Due(
              Due.Kind.RELOAD,
              "The source changed the type of " + String.join(", ", evolution.rewritten()) + ".",
              fill,
              true));
    }
    if (!intact) {
      return next.owing(
          new Due(Due.Kind.RELOAD, "The destination table was emptied or restored.", fill, true));
    }
    if (fill.equals(stored.unfilled())) {
      return next;
    }
    Due due = stored.due();
    // A fill reads all rows and merges them, so it also stands in for an unfinished first load.
    return next.owing(
        due != null && due.kind() == Due.Kind.RELOAD
            ? new Due(due.kind(), due.reason(), fill, due.guarded())
            : new Due(Due.Kind.FILL, "The columns changed.", fill));
  }
}
