package tidemark.app.config;

import static java.util.Objects.requireNonNull;

import jakarta.inject.Inject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tidemark.app.config.Configuration.Route;
import tidemark.app.plugin.Plugins;
import tidemark.app.schedule.Timetable;
import tidemark.app.secret.Secrets;
import tidemark.core.settings.PipelineSettings;
import tidemark.core.settings.TableSettings;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.connector.SourceConnector;
import tidemark.ports.failure.Failure;
import tidemark.ports.source.Habits;

/** Makes a {@link Configuration}, or throws {@link InvalidInput} with all that is wrong. */
public final class Configurations {
  public static final String DEFAULT_FILE = "tidemark.yaml";
  public static final String DEFAULT_STATE_FOLDER = ".tidemark";

  private final Surroundings surroundings;
  private final Plugins plugins;
  private final Secrets secrets;

  @Inject
  public Configurations(Surroundings surroundings, Plugins plugins, Secrets secrets) {
    this.surroundings = surroundings;
    this.plugins = plugins;
    this.secrets = secrets;
  }

  /** Reads the named pipelines of a file, or all. The others need not even be valid. */
  public Configuration fromFile(String name, Collection<String> pipelines) {
    return fromFile(name, pipelines, unused -> {});
  }

  /** Likewise, and tells of each file that it depends on, just before reading it. */
  public Configuration fromFile(String name, Collection<String> pipelines, Consumer<Path> reading) {
    Path file = surroundings.path(name);
    reading.accept(file);
    if (!Files.exists(file)) {
      throw new InvalidInput(
          "There is no configuration file " + file + ".",
          "Write one with 'tidemark init --from URL --to URL', name another with --config, or give --from and --to.");
    }
    Problems problems = new Problems();
    String text;
    try {
      text = TextFile.read(file);
    } catch (BadValue bad) {
      throw new InvalidInput(bad.message(), bad.remedy());
    }
    Node root = new YamlTree(name, problems).parse(text);
    Path base = requireNonNull(file.getParent());
    Configuration read =
        new DocumentReader(connections(base, problems, reading), reading)
            .read(file, root, usualStateFolder(base), pipelines);
    problems.throwIfAny();
    return suit(read, false);
  }

  /**
   * One pipeline of every table. Without a name it takes that of the source's database or file.
   *
   * @param reading hears of each file that it depends on, just before that is read
   */
  public Configuration fromUrls(
      String from, String to, @Nullable String name, boolean tablesAsked, Consumer<Path> reading) {
    Problems problems = new Problems();
    ConnectionReader connections = connections(surroundings.folder(), problems, reading);
    Optional<Endpoint> source = connections.read(flag("--from", from), Role.SOURCE);
    Optional<Endpoint> destination = connections.read(flag("--to", to), Role.DESTINATION);
    problems.throwIfAny();
    PipelineSettings settings =
        new PipelineSettings(
            name == null ? nameFor(source.orElseThrow()) : name,
            TableSettings.NONE,
            Map.of(),
            null,
            Set.of());
    return suit(
        new Configuration(
            null,
            usualStateFolder(surroundings.folder()),
            ApiSettings.DEFAULT,
            List.of(
                new Route(
                    settings,
                    source.orElseThrow(),
                    destination.orElseThrow(),
                    Timetable.DEFAULT,
                    List.of()))),
        tablesAsked);
  }

  private Path usualStateFolder(Path base) {
    String given = surroundings.environment().getOrDefault("TIDEMARK_STATE_DIR", "");
    return given.isBlank() ? base.resolve(DEFAULT_STATE_FOLDER) : surroundings.path(given);
  }

  private Configuration suit(Configuration read, boolean tablesAsked) {
    return read.withRoutes(
        read.routes().stream()
            .map(route -> new SourceHabits(habits(route)).applyTo(route, tablesAsked))
            .toList());
  }

  private Habits habits(Route route) {
    try {
      return plugins.connector(SourceConnector.class, route.source().scheme()).habits();
    } catch (Failure broken) {
      return Habits.USUAL; // The pipeline reports it, and the others run.
    }
  }

  private ConnectionReader connections(Path base, Problems problems, Consumer<Path> reading) {
    References references =
        new References(surroundings.environment(), base, secrets, problems, reading);
    return new ConnectionReader(plugins, base, secrets, new ValueReader(references, problems));
  }

  private static Node.Entry flag(String flag, String url) {
    Place place = new Place(flag, 0);
    return new Node.Entry(place, flag, new Node.Scalar(place, url, false));
  }

  private static String nameFor(Endpoint source) {
    String name =
        source.host().isEmpty()
            ? com.google.common.io.Files.getNameWithoutExtension(source.path())
            : source.path();
    return name.isBlank() ? source.scheme() : name;
  }
}
