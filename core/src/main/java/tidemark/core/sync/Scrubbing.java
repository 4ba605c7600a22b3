package tidemark.core.sync;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import tidemark.core.checkpoint.Exposure;
import tidemark.core.schema.HashKey;
import tidemark.core.schema.Schema;
import tidemark.ports.batch.Values;
import tidemark.ports.batch.Vector;
import tidemark.ports.destination.Layout;
import tidemark.ports.destination.Scrub;
import tidemark.ports.type.Type;

/** Takes out of the destination what `exclude` and `hash` have come to withhold. */
record Scrubbing(Route route) {
  /** What is about to happen, for people. */
  Optional<String> intention() {
    String fates =
        owed().stream()
            .map(column -> column.source() + (isErased(column) ? " is emptied" : " is hashed"))
            .collect(joining(", "));
    return fates.isEmpty()
        ? Optional.empty()
        : Optional.of("In every stored row, old versions included, " + fates + ".");
  }

  /** The table must already have its new shape. */
  void run(Tally tally) {
    Optional<String> intention = intention();
    if (intention.isEmpty()) {
      return;
    }
    tally.begin("scrubbing", 0);
    List<String> erased = new ArrayList<>();
    Map<String, UnaryOperator<String>> replaced = new LinkedHashMap<>();
    for (Schema.Mapping column : owed()) {
      if (isErased(column)) {
        erased.add(column.name());
      } else {
        replaced.put(column.name(), hasher(column));
      }
    }
    boolean appends =
        route.policy().versions() == Layout.Versions.APPENDED || route.policy().accumulates();
    // The cached range bounds may be values of a key that is now hashed.
    route.context().ports().cache().put(route.name(), "");
    tally.applied(route.replica().scrub(new Scrub(erased, replaced, !appends)));
    tally.note(intention.get());
  }

  /** A value that only looks like a hash may be a secret, so it is left only where some are. */
  private UnaryOperator<String> hasher(Schema.Mapping column) {
    UnaryOperator<String> hash = requireNonNull(route.context().hashKey()).hasher();
    boolean holdsHashes = route.checkpoint().exposure(column).holdsHashes();
    return text ->
        holdsHashes && HashKey.couldHaveMade(text)
            ? text
            : hash.apply(asRead(text, column.sourceType()));
  }

  /** The warehouse made the text, and each spells floats in its own way: 1e+20 for 1.0E20. */
  private static String asRead(String stored, Type type) {
    if (!type.equals(Type.REAL) && !type.equals(Type.DOUBLE)) {
      return stored;
    }
    Vector value = Vector.of(type, 1);
    Values.add(value, stored);
    return requireNonNullElse(Values.text(value, 0), stored);
  }

  private List<Schema.Mapping> owed() {
    return route.checkpoint().schema().columns().stream()
        .filter(column -> route.checkpoint().exposure(column).isOwed())
        .toList();
  }

  private boolean isErased(Schema.Mapping column) {
    return route.checkpoint().exposure(column).state() == Exposure.State.TO_ERASE;
  }
}
