import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** The timings, and the table that shows them. */
final class Results {
  static final String DRAIN = "drain";
  private static final String LINE = "%-22s %-14s %-12s %8s %7s %9s %6s%n";

  private record Case(Options.Route route, String workload) {}

  private final Map<Case, Map<String, List<Timing>>> timings = new LinkedHashMap<>();
  private final Map<Case, Long> bytes = new LinkedHashMap<>();

  /** The size is that of the text that the source's own client prints. */
  void sized(Copy copy, long size) {
    bytes.put(new Case(copy.route(), copy.workload().name()), size);
  }

  void add(Copy copy, String step, Timing timing) {
    String workload = copy.workload().name();
    System.err.printf("  %-22s %-14s %-12s %6.2f s%n", copy.route(), workload, step, timing.seconds());
    timings
        .computeIfAbsent(new Case(copy.route(), workload), unused -> new LinkedHashMap<>())
        .computeIfAbsent(step, unused -> new ArrayList<>())
        .add(timing);
  }

  /** What the figures were taken on, with each server's version as it reports it. */
  static String setting(long rows, List<Engine> servers) throws SQLException {
    StringJoiner versions = new StringJoiner(" and ");
    for (Engine server : servers) {
      String query = server == Engine.MYSQL ? "SELECT version()" : "SHOW server_version";
      versions.add(server + " " + Database.admin(server).value(query));
    }
    return "%,d rows on %d cores, with %s."
        .formatted(rows, Runtime.getRuntime().availableProcessors(), versions);
  }

  void print() {
    System.out.printf(LINE, "route", "workload", "step", "seconds", "drains", "peak MiB", "MB/s");
    timings.forEach(
        (which, steps) ->
            steps.forEach(
                (step, runs) -> {
                  long peak = runs.stream().mapToLong(Timing::peakMib).max().orElseThrow();
                  double seconds = median(runs);
                  boolean whole = step.equals(DRAIN) || step.equals(Step.FIRST_LOAD);
                  System.out.printf(
                      LINE,
                      which.route(),
                      which.workload(),
                      step,
                      "%.2f".formatted(seconds),
                      "%.2f".formatted(seconds / median(steps.get(DRAIN))),
                      peak == 0 || step.equals(DRAIN) ? "-" : peak,
                      whole ? "%.1f".formatted(bytes.get(which) / seconds / 1e6) : "-");
                }));
  }

  private static double median(List<Timing> runs) {
    double[] seconds = runs.stream().mapToDouble(Timing::seconds).sorted().toArray();
    return (seconds[seconds.length / 2] + seconds[(seconds.length - 1) / 2]) / 2;
  }
}
