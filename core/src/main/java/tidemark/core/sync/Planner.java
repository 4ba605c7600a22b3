package tidemark.core.sync;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import tidemark.core.checkpoint.Checkpoint;
import tidemark.core.checkpoint.Due;
import tidemark.core.mode.Guarantee;
import tidemark.core.mode.Strategy;
import tidemark.core.mode.TimeAdvice;
import tidemark.core.offset.Axis;
import tidemark.core.offset.Offset;
import tidemark.core.report.TablePlan;
import tidemark.core.schema.Schema;
import tidemark.core.settings.TableOption;
import tidemark.ports.destination.Destination;
import tidemark.ports.failure.Failure;
import tidemark.ports.failure.Finding;
import tidemark.ports.source.Relation;
import tidemark.ports.source.Snapshot;
import tidemark.ports.source.Source;
import tidemark.ports.source.SourceTable;

/** Explains what a sync would do with a table. */
record Planner(Route route) {
  /** Below this, a full scan at each poll costs too little to mention. */
  private static final long WORTH_AN_INDEX = 10_000;

  TablePlan plan() {
    Strategy strategy = route.strategy();
    Optional<Finding> blindness =
        route.tracker() == Tracker.NONE || route.tracker() instanceof ChangeTrail
            ? Optional.empty()
            : source().probe().blindness();
    List<Finding> advice = new ArrayList<>(blindness.stream().toList());
    missingIndex().ifPresent(advice::add);
    advice.addAll(unmetTypes());
    advice.addAll(TimeAdvice.of(route.name(), strategy));
    new Scrubbing(route).intention().map(this::scrubWarning).ifPresent(advice::add);
    return new TablePlan(
        route.destinationTable(),
        strategy.mode(),
        strategy.reason(),
        route.policy().write(),
        route.policy().key(),
        strategy.cursor(),
        Guarantee.of(strategy, route.subject().wish(), blindness.isEmpty()),
        next(),
        route.subject().table().estimatedRows(),
        columns(),
        route.replica().ddl(),
        sql(),
        advice);
  }

  /** The plan's advice, without indexes that the table is too small to need, and stray columns. */
  List<Finding> concerns() {
    tryCondition();
    List<Finding> concerns = new ArrayList<>(plan().advice());
    if (route.subject().table().estimatedRows() < WORTH_AN_INDEX) {
      missingIndex().ifPresent(concerns::remove);
    }
    concerns.addAll(route.context().strayColumns().warnings(source(), route.subject()));
    return concerns;
  }

  /** Only the source can tell whether a `where` is sound. Asking it for no row costs no scan. */
  private void tryCondition() {
    if (route.subject().wish().given(TableOption.WHERE).isPresent()) {
      try (Snapshot snapshot = route.snapshot()) {
        route.extract().rows().where(Tail.NOTHING).count(snapshot);
      } catch (Failure failure) {
        throw switch (failure.kind()) {
          case MISSING, REFUSED, OTHER ->
              new Failure(
                  failure.kind(),
                  "Its `where` cannot be used. " + failure.getMessage(),
                  failure.remedy(),
                  failure);
          case DENIED, TRANSIENT, UNREACHABLE, FENCED -> failure;
        };
      }
    }
  }

  private String next() {
    Checkpoint checkpoint = route.checkpoint();
    if (checkpoint.load() != null) {
      return "resume the load at " + checkpoint.position();
    }
    if (checkpoint.due() != null) {
      return checkpoint.due().phase()
          + (checkpoint.due().kind() == Due.Kind.FIRST_LOAD
              ? ""
              : ". " + checkpoint.due().reason());
    }
    return switch (route.strategy().reading()) {
      case EVERYTHING -> "full load";
      case CHANGED_RANGES, NEW_KEYS -> "compare key ranges";
      case TAIL, AUDIT_TRAIL, CHANGES, LINES ->
          checkpoint.offset().floor() == null ? "poll" : "poll from " + checkpoint.position();
    };
  }

  private List<TablePlan.PlannedColumn> columns() {
    Destination destination = route.context().ports().destination();
    return route.checkpoint().schema().loaded().stream()
        .map(
            column ->
                new TablePlan.PlannedColumn(
                    column.source(),
                    route.subject().table().column(column.source()).declared(),
                    column.name(),
                    destination.typeName(column.type())))
        .toList();
  }

  /** The read of the whole table, then those of a poll. Before the first load, from about now. */
  private List<String> sql() {
    List<Feed> feeds = new ArrayList<>(List.of(route.extract().rows()));
    Offset offset = route.checkpoint().offset();
    Instant now = route.context().startedAt();
    if (offset.floor() == null && route.subject().axis() != null) {
      offset =
          Offset.at(
              route.subject().axis() instanceof Axis.Clock clock
                  ? clock.at(now.minus(route.subject().wish().get(TableOption.LOOKBACK)))
                  : "1");
    }
    if (route.tracker() instanceof Tail tail) {
      feeds.add(route.extract().rows().where(tail.from(offset)));
    } else if (route.tracker() instanceof AuditTrail trail) {
      feeds.addAll(trail.window(offset, now));
    } else if (route.tracker() instanceof KeyTrail parents) {
      feeds.add(parents.since(offset).of(route.extract().rows()));
    } else if (route.tracker() instanceof ChangeTrail trail) {
      feeds.add(trail.since(offset).of(route.extract().rows()));
    }
    return feeds.stream().map(feed -> source().sql(feed.selection())).toList();
  }

  private Optional<Finding> missingIndex() {
    SourceTable table = route.subject().table();
    String cursor = route.strategy().cursor();
    // A view or a query has no indexes of its own to show, and no key.
    boolean isTable =
        table.relation() instanceof Relation.Table
            && (!table.indexed().isEmpty() || table.estimatedRows() >= WORTH_AN_INDEX);
    if (cursor == null || !isTable || table.indexed().contains(cursor)) {
      return Optional.empty();
    }
    return Optional.of(
        Finding.warning(
            "No index leads with "
                + route.name()
                + "'s cursor "
                + cursor
                + ", so each poll scans the table.",
            source().indexStatement(table, cursor)));
  }

  private List<Finding> unmetTypes() {
    Schema schema = route.checkpoint().schema();
    return route.strategy().columns().stream()
        .filter(
            pick ->
                !pick.hashed()
                    && !pick.unaltered()
                    && !schema.column(pick.name()).type().equals(pick.wanted()))
        .map(
            pick ->
                Finding.warning(
                    route.name()
                        + "."
                        + pick.name()
                        + " stays "
                        + schema.column(pick.name()).type()
                        + ", because "
                        + pick.wanted()
                        + " may not hold the values that it already has.",
                    "Drop the destination table to load it afresh in the new type."))
        .toList();
  }

  private Finding scrubWarning(String intention) {
    return Finding.warning(
        "The next sync scrubs " + route.name() + ". " + intention,
        "That cannot be undone, and also removes the rejects that show those columns. To stop copying a column but keep its values, leave it out of `columns` instead.");
  }

  private Source source() {
    return route.context().ports().source();
  }
}
