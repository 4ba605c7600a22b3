package tidemark.app.api;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.app.control.PipelineView;
import tidemark.app.control.TableView;
import tidemark.app.control.Trouble;
import tidemark.app.report.FleetView;
import tidemark.app.schedule.Cron;
import tidemark.app.schedule.Every;
import tidemark.app.store.Counts;
import tidemark.app.store.Event;
import tidemark.app.store.Flow;
import tidemark.app.store.Hold;
import tidemark.app.terminal.Words;
import tidemark.core.report.Bearing;
import tidemark.ports.failure.Failure;

/** Pipelines, objects, schedules and history as JSON: Hevo's fields first, then Tidemark's own. */
final class Shapes {
  static final List<String> STATUSES =
      List.of("ACTIVE", "FINISHED", "PAUSED", "SKIPPED", "PERMISSION_DENIED");
  static final List<String> CATEGORIES =
      List.of("ACTIVE", "INACTIVE", "FAILED", "AWAITING_MAPPING", "HAS_FAILED_EVENTS");
  static final long LEAST_FREQUENCY = 1;
  static final long MOST_FREQUENCY = Duration.ofDays(31).toSeconds();

  private static final List<Integer> SUGGESTED_FREQUENCIES =
      List.of(60, 300, 900, 1_800, 3_600, 21_600, 86_400);

  private Shapes() {}

  static ObjectNode pipeline(PipelineView pipeline) {
    boolean failing =
        pipeline.trouble() != null
            || pipeline.tables().stream()
                .anyMatch(table -> table.state() == TableView.State.FAILING);
    ObjectNode json =
        Envelope.object()
            .put("id", pipeline.id())
            .put("name", pipeline.name())
            .put("status", pipeline.paused() ? "PAUSED" : "ACTIVE")
            .put("health_status", failing ? "FAILED" : "OK")
            .put(
                "last_run_ts",
                millis(
                    times(pipeline, TableView::currentAt)
                        .max(Comparator.naturalOrder())
                        .orElse(null)))
            .put(
                "next_run_ts",
                millis(
                    times(pipeline, TableView::dueAt).min(Comparator.naturalOrder()).orElse(null)))
            .put("auto_mapping", "ENABLED");
    // Hevo's scripts know a pipeline by its source's name.
    end(json.putObject("source"), pipeline.name(), pipeline.source())
        .put("health_status", pipeline.trouble() == null ? "OK" : "FAILED")
        .put("failure_reason", reason(pipeline.trouble()));
    end(json.putObject("destination"), pipeline.destination().address(), pipeline.destination());
    if (pipeline.workers() != null) {
      ArrayNode workers = json.putArray("workers");
      pipeline.workers().forEach(worker -> FleetView.describe(worker, workers.addObject()));
    }
    return json.set("schedule", schedule(pipeline));
  }

  private static Stream<Instant> times(
      PipelineView pipeline, Function<TableView, @Nullable Instant> time) {
    return pipeline.tables().stream().flatMap(table -> Stream.ofNullable(time.apply(table)));
  }

  private static ObjectNode end(ObjectNode json, String name, PipelineView.End end) {
    json.put("name", name).put("address", end.address());
    json.putObject("type").put("name", typeName(end.scheme())).put("display_name", end.scheme());
    return json;
  }

  private static String typeName(String scheme) {
    return switch (scheme) {
      case "postgresql" -> "POSTGRES";
      case "mariadb" -> "MARIA_DB";
      case "sqlserver" -> "MS_SQL";
      case "synapse" -> "AZURE_SYNAPSE";
      default -> scheme.toUpperCase(Locale.ROOT);
    };
  }

  static ObjectNode schedule(PipelineView pipeline) {
    ObjectNode json =
        Envelope.object()
            .put("schedule_configurable", true)
            .put("overridden", pipeline.overrides().every() != null);
    ObjectNode metadata =
        json.putObject("metadata")
            .put("min_allowed_frequency", LEAST_FREQUENCY)
            .put("max_allowed_frequency", MOST_FREQUENCY);
    SUGGESTED_FREQUENCIES.forEach(metadata.putArray("suggested_frequencies")::add);
    if (pipeline.cadence() instanceof Every every) {
      metadata.put("frequency", every.interval().toSeconds());
      return json.put("type", "FREQUENCY")
          .put("schedule", "Every " + Words.count(every.interval().toSeconds(), "second"));
    }
    String cron = String.join("; ", ((Cron) pipeline.cadence()).expressions());
    metadata.put("cron", cron);
    return json.put("type", "CRON").put("schedule", cron);
  }

  static ObjectNode object(TableView table) {
    Bearing bearing = table.bearing();
    ObjectNode json =
        Envelope.object()
            .put("name", table.name())
            .put("status", status(table))
            .put("last_run_ts", millis(table.currentAt()));
    json.set("position", bearing == null ? json.nullNode() : Positions.show(bearing));
    json.put("state", table.state().name())
        .put("mode", table.mode().toString())
        .put("destination_table", bearing == null ? null : bearing.destinationTable())
        .put("next_run_ts", millis(table.dueAt()))
        .put("failure_reason", reason(table.trouble()));
    table.overrides().describe().forEach(json.putObject("overrides")::put);
    return json;
  }

  static String status(TableView table) {
    Hold hold = table.overrides().hold();
    if (hold != null) {
      return hold.name();
    }
    return table.trouble() != null && table.trouble().kind() == Failure.Kind.DENIED
        ? "PERMISSION_DENIED"
        : "ACTIVE";
  }

  static boolean isIn(TableView table, String category) {
    return switch (category) {
      case "ACTIVE" -> table.overrides().hold() == null;
      case "INACTIVE" -> table.overrides().hold() != null;
      case "FAILED" -> table.state() == TableView.State.FAILING;
      case "HAS_FAILED_EVENTS" -> table.totals().rejected() > 0;
      default -> false; // No table awaits a mapping.
    };
  }

  static List<ObjectNode> stats(List<Flow> flows) {
    Counts sum = flows.stream().map(Flow::counts).reduce(Counts.NONE, Counts::plus);
    return List.of(
        stage("INGESTED", sum.read()),
        stage("LOADED", sum.loaded()),
        stage("DELETED", sum.deleted()),
        stage("REJECTED", sum.rejected()));
  }

  private static ObjectNode stage(String name, long count) {
    return Envelope.object().put("stage", name).put("count", count);
  }

  static ObjectNode event(Event event) {
    return Envelope.object()
        .put("kind", event.kind().name())
        .put("ts", event.at().toEpochMilli())
        .put("elapsed_ms", event.elapsed().toMillis())
        .put("rows_read", event.counts().read())
        .put("rows_loaded", event.counts().loaded())
        .put("rows_deleted", event.counts().deleted())
        .put("values_rejected", event.counts().rejected())
        .put("offset", event.offset())
        .put("message", event.message());
  }

  static @Nullable String reason(@Nullable Trouble trouble) {
    return trouble == null ? null : (trouble.message() + " " + trouble.remedy()).strip();
  }

  private static @Nullable Long millis(@Nullable Instant time) {
    return time == null ? null : time.toEpochMilli();
  }
}
