package tidemark.testkit.destination;

import static tidemark.testkit.destination.Rows.layout;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import tidemark.ports.destination.Apply;
import tidemark.ports.destination.Deletes;
import tidemark.ports.destination.Destination;
import tidemark.ports.destination.Layout.Versions;
import tidemark.ports.destination.Scrub;
import tidemark.ports.filter.Filter;

/** Each kind of work once, so that a golden file can show a warehouse's SQL to a reviewer. */
public final class Tour {
  private static final Apply POLL = new Apply.Merge(Filter.ALL, Deletes.IGNORE);
  private static final Apply RELOAD = new Apply.Merge(Filter.ALL, Deletes.SOFT);

  private Tour() {}

  /** Each step is announced before it runs. The schema must be new. */
  public static void run(Destination destination, Consumer<String> heading) {
    heading.accept("Create a table");
    Replica orders =
        Replica.create(
            destination, "orders", layout("*id bigint", "total decimal(12,2)", "due date"));
    heading.accept("A range of the first load");
    orders.load(new Apply.Insert(), "1|9.50|2026-01-31", "2|20.00|∅");
    orders.table().index(orders.layout());
    heading.accept("A poll that reads a key twice, and a value that does not fit");
    orders.load(POLL, "2|21.00|∅", "3|5.00|✗0000-00-00", "2|22.00|∅");
    heading.accept("Reconcile a range, with hard deletes");
    orders.load(new Apply.Merge(Topic.range("id", "1", "3"), Deletes.HARD), "1|9.50|2026-01-31");
    heading.accept("Verify");
    orders.compare(RELOAD, "1|9.51|2026-01-31");
    heading.accept("Widen a column, turn one into text, add one, and start history");
    orders.reshape(
        layout(Versions.HISTORY, "*id bigint", "total decimal(20,2)", "due text", "note text"));
    heading.accept("Fill the new column, under history with soft deletes");
    orders.load(
        new Apply.Merge(Filter.ALL, Deletes.SOFT, List.of("note"), false), "1|9.50|soon|paid");
    heading.accept("Empty one column, and hash another");
    orders.scrub(new Scrub(List.of("total"), Map.of("note", text -> "a hash"), true));
    heading.accept("A table without a key");
    Replica events = Replica.create(destination, "events", layout("at timestamptz", "what text"));
    events.load(new Apply.Insert(), "2026-01-31 12:00:00+00|opened");
    events.load(
        new Apply.Merge(Topic.range("at", "2026-01-31 00:00:00+00", null), Deletes.SOFT),
        "2026-01-31 12:00:00+00|closed");
    heading.accept("Read a checkpoint");
    events.table().find();
  }
}
