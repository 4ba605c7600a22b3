package tidemark.app.console;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tidemark.app.control.Inquiries;
import tidemark.app.control.Period;
import tidemark.app.control.PipelineView;
import tidemark.app.control.TableView;
import tidemark.app.store.Flow;
import tidemark.app.store.Verdict;
import tidemark.app.terminal.Words;

/** Every pipeline and table, from memory and the store. */
record Overview(Inquiries inquiries) {
  private static final int TABLES_IN_A_PAGE = 100;

  Page page(Visit visit) {
    Recall recall = new Recall();
    List<PipelineView> pipelines = inquiries.overview();
    List<Line> lines = new ArrayList<>();
    for (PipelineView pipeline : pipelines) {
      Map<String, Verdict> verdicts =
          recall.or(Map.of(), () -> inquiries.verdicts(pipeline.name()));
      pipeline
          .tables()
          .forEach(
              table ->
                  lines.add(Line.of(pipeline, table, verdicts.get(table.name()), visit.now())));
    }
    // The sort is stable, so names stay in order within a status.
    lines.sort(Comparator.comparing(Line::status));
    Search asked = Search.of(visit);
    List<Line> found = lines.stream().filter(asked.finder()).toList();
    List<Line> chosen = found.stream().filter(asked::shows).toList();
    int pages = Math.max(1, (chosen.size() + TABLES_IN_A_PAGE - 1) / TABLES_IN_A_PAGE);
    Search search = asked.onPage(Math.min(asked.page(), pages));
    int skipped = (search.page() - 1) * TABLES_IN_A_PAGE;
    List<Line> shown = chosen.stream().skip(skipped).limit(TABLES_IN_A_PAGE).toList();
    Phrases say = new Phrases(visit.now());
    return Page.of("overview")
        .with("fresh", Summary.ofFreshness(pipelines, lines, say))
        .with("right", Summary.ofRightness(lines, recall.trouble() == null, say))
        .with("pipelines", byTrouble(pipelines))
        .with("search", search)
        .with("everyTable", lines.size())
        .with("found", found.size())
        .with(
            "groups",
            found.stream()
                .collect(groupingBy(line -> Words.label(line.status().group()), counting())))
        .with("chosen", chosen.size())
        .with("skipped", skipped)
        .with("pages", pages)
        .with("lines", shown)
        .with("charts", charts(shown, visit.now(), recall))
        .with("storeTrouble", recall.trouble());
  }

  private static List<PipelineView> byTrouble(List<PipelineView> pipelines) {
    return pipelines.stream()
        .sorted(
            Comparator.comparing((PipelineView pipeline) -> pipeline.trouble() == null)
                .thenComparing(
                    pipeline ->
                        pipeline.tables().stream()
                            .noneMatch(table -> table.state() == TableView.State.FAILING)))
        .toList();
  }

  /** One for each line. */
  private List<Chart> charts(List<Line> lines, Instant now, Recall recall) {
    Map<List<String>, List<Flow>> flows = new HashMap<>();
    lines.stream()
        .collect(groupingBy(line -> line.pipeline().name()))
        .forEach(
            (pipeline, its) -> {
              List<String> tables = its.stream().map(line -> line.table().name()).toList();
              flows.putAll(
                  recall
                      .<List<Flow>>or(
                          List.of(),
                          () -> inquiries.flows(pipeline, tables, Period.HOUR.start(now)))
                      .stream()
                      .collect(groupingBy(flow -> List.of(pipeline, flow.table()))));
            });
    return lines.stream()
        .map(line -> List.of(line.pipeline().name(), line.table().name()))
        .map(name -> Chart.ofRows(flows.getOrDefault(name, List.of()), Period.HOUR, now))
        .toList();
  }
}
