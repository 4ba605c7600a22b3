package tidemark.core.sync;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import tidemark.core.checkpoint.Exposure;
import tidemark.core.schema.HashKey;
import tidemark.core.schema.Schema;
import tidemark.ports.destination.Layout;
import tidemark.ports.destination.Scrub;

/** Takes out of the destination what `exclude` and `hash` have come to withhold. */
record Scrubbing(Route route) {
  /** What is about to happen, for people. */
  Optional<String> intention() {
    StringJoiner fates =
        new StringJoiner(", ", "In every stored row, old versions included, ", ".");
    owed()
        .forEach(
            column ->
                fates.add(column.source() + (column.retired() ? " is emptied" : " is hashed")));
    return owed().isEmpty() ? Optional.empty() : Optional.of(fates.toString());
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
      if (column.retired()) {
        erased.add(column.name());
      } else {
        replaced.put(column.name(), hasher(column));
      }
    }
    boolean appends =
        route.policy().versions() == Layout.Versions.APPENDED || route.policy().accumulates();
    tally.applied(route.replica().scrub(new Scrub(erased, replaced, !appends)));
    tally.note(intention.get());
  }

  /** A value that only looks like a hash may be a secret, so it is left only where some are. */
  private UnaryOperator<String> hasher(Schema.Mapping column) {
    UnaryOperator<String> hash = requireNonNull(route.context().hashKey()).hasher();
    return exposure().onceHashed().contains(column.source())
        ? text -> HashKey.couldHaveMade(text) ? text : hash.apply(text)
        : hash;
  }

  private List<Schema.Mapping> owed() {
    return exposure().owed().stream().map(route.checkpoint().schema()::column).toList();
  }

  private Exposure exposure() {
    return route.checkpoint().exposed();
  }
}
