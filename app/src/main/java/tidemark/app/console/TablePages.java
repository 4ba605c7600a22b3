package tidemark.app.console;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tidemark.app.control.Inquiries;
import tidemark.app.control.Period;
import tidemark.app.control.TableView;
import tidemark.app.store.Event;
import tidemark.app.store.Flow;
import tidemark.app.store.QueryMode;
import tidemark.app.store.Verdict;
import tidemark.app.terminal.Words;
import tidemark.core.report.Bearing;
import tidemark.core.report.TablePlan;

/**
 * The pages of one table. Its main page comes from memory and the store, so it can be polled. The
 * plan and the rejects ask the two ends, and are pages of their own that the script sets into it.
 */
record TablePages(Inquiries inquiries) {
  private static final int EVENTS_AT_FIRST = 12;
  private static final int REJECTS = 50;

  /** The table that an address names, by the names that it really has. */
  private record Subject(String pipeline, TableView table) {
    String name() {
      return table.name();
    }
  }

  Page table(Visit visit) {
    Subject subject = subject(visit);
    String pipeline = subject.pipeline();
    Instant now = visit.now();
    Period period = visit.text("period").equals(Words.label(Period.DAY)) ? Period.DAY : Period.HOUR;
    Recall recall = new Recall();
    Map<String, Verdict> verdicts = recall.or(Map.of(), () -> inquiries.verdicts(pipeline));
    List<Event> events =
        recall.or(List.of(), () -> inquiries.history(pipeline, subject.name(), Integer.MAX_VALUE));
    List<Flow> day =
        recall.or(
            List.of(),
            () -> inquiries.flows(pipeline, List.of(subject.name()), Period.DAY.start(now)));
    List<Event> reworks = events.stream().filter(Event::isRework).toList();
    boolean whole = !visit.text("history").isEmpty();
    return page("table", subject, verdicts.get(subject.name()), now)
        .with("period", Words.label(period))
        .with("lag", Chart.ofLag(inquiries.lag(pipeline, subject.name(), period), period, now))
        .with("rows", Chart.ofRows(day, period, now))
        .with("rejected", day.stream().mapToLong(flow -> flow.counts().rejected()).sum())
        .with("lastFailure", first(events, event -> event.kind() == Event.Kind.FAILURE))
        .with("reworks", whole ? reworks : reworks.stream().limit(EVENTS_AT_FIRST).toList())
        .with("events", whole ? events : events.stream().limit(EVENTS_AT_FIRST).toList())
        .with("everyEvent", events.size())
        .with("whole", whole)
        .with("edition", edition(subject.table(), first(events, Event::isRework)))
        .with("storeTrouble", recall.trouble());
  }

  /** It wakes the destination only if a button asks it to. */
  Page plan(Visit visit) {
    Subject subject = subject(visit);
    Recall recall = new Recall();
    Optional<TablePlan> plan =
        recall.or(
            Optional.empty(),
            () -> inquiries.plan(subject.pipeline(), subject.name(), asks(visit)));
    return page("plan", subject, null, visit.now())
        .with("plan", plan.orElse(null))
        .with("unanswered", recall.trouble());
  }

  Page rejects(Visit visit) {
    Subject subject = subject(visit);
    Page page = page("rejects", subject, null, visit.now()).with("most", REJECTS);
    if (!asks(visit)) {
      return page;
    }
    Recall recall = new Recall();
    return page.with(
            "rejects",
            recall.or(
                List.of(), () -> inquiries.rejects(subject.pipeline(), subject.name(), REJECTS)))
        .with("unanswered", recall.trouble());
  }

  /** After a refusal it shows what was typed. */
  Page mode(Visit visit) {
    Subject subject = subject(visit);
    Page page = page("mode", subject, null, visit.now()).with("options", ModeOption.all());
    Optional<TablePlan> plan =
        new Recall()
            .or(Optional.empty(), () -> inquiries.plan(subject.pipeline(), subject.name(), false));
    page = page.with("columns", plan.map(TablePlan::columns).orElse(List.of()));
    if (!visit.form("mode").isEmpty()) {
      return page.with("chosen", visit.form("mode"))
          .with("cursor", visit.form("cursor"))
          .with("key", visit.form("key"));
    }
    Bearing bearing = subject.table().bearing();
    QueryMode override = subject.table().overrides().queryMode();
    return page.with("chosen", subject.table().mode().toString())
        .with("cursor", bearing == null ? null : bearing.cursor())
        .with("key", override == null ? null : override.unique());
  }

  Page reload(Visit visit) {
    return page("reload", subject(visit), null, visit.now());
  }

  private Subject subject(Visit visit) {
    String pipeline = visit.text("pipeline");
    return new Subject(pipeline, inquiries.table(pipeline, visit.text("table")));
  }

  private Page page(String template, Subject subject, @Nullable Verdict verdict, Instant now) {
    return Page.of(template)
        .with(
            "line", Line.of(inquiries.pipeline(subject.pipeline()), subject.table(), verdict, now));
  }

  private static boolean asks(Visit visit) {
    return !visit.form("ask").isEmpty();
  }

  /** It changes when the plan is likely to have, which has the script fetch that again. */
  private static String edition(TableView table, @Nullable Event lastRework) {
    Bearing bearing = table.bearing();
    return Integer.toHexString(
        Objects.hash(
            bearing == null ? null : List.of(bearing.definition(), bearing.settings()),
            table.state(),
            lastRework));
  }

  private static @Nullable Event first(List<Event> events, Predicate<Event> wanted) {
    return events.stream().filter(wanted).findFirst().orElse(null);
  }
}
