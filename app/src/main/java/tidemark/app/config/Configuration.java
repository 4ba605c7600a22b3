package tidemark.app.config;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tidemark.app.schedule.Timetable;
import tidemark.core.settings.PipelineSettings;
import tidemark.core.settings.Sum;
import tidemark.ports.connector.Endpoint;

/**
 * The pipelines to work on, checked and with references resolved.
 *
 * @param file where it was read from, unless from the command line
 */
public record Configuration(
    @Nullable Path file, Path stateFolder, ApiSettings api, Sharing sharing, List<Route> routes) {

  /** For one machine alone. */
  public Configuration(@Nullable Path file, Path stateFolder, ApiSettings api, List<Route> routes) {
    this(file, stateFolder, api, Sharing.NOTHING, routes);
  }

  public Configuration withRoutes(List<Route> others) {
    return new Configuration(file, stateFolder, api, sharing, others);
  }

  /** A pipeline's settings, with its two ends, its times and the sums that must agree. */
  public record Route(
      PipelineSettings settings,
      Endpoint source,
      Endpoint destination,
      Timetable timetable,
      List<Sum> sums) {
    public String name() {
      return settings.name();
    }

    /** Its destination and the schema there. Stored names are made from this text. */
    public String target() {
      return destination + "\n" + destination.options().getOrDefault("schema", "");
    }
  }
}
