package tidemark.app.plugin;

import com.google.common.collect.Sets;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import tidemark.app.terminal.Screen;
import tidemark.ports.failure.Failure;

/** Follows the plugin folders for the daemon, and logs what it finds. One thread calls it. */
public final class PluginWatch {
  /** A look at every jar is left out of most glances while nothing is going on. */
  private static final int GLANCES_PER_LOOK = 4;

  private final Plugins plugins;
  private final Screen screen;
  private final Map<Path, Map<Path, FileStamp>> taken;
  private Map<Path, Map<Path, FileStamp>> lastSeen;
  private int glances;

  /** Reports at once the plugins that are broken, other than those that came with Tidemark. */
  public PluginWatch(Plugins plugins, Path bundled, Screen screen) {
    this.plugins = plugins;
    this.screen = screen;
    lastSeen = look();
    taken = new HashMap<>(lastSeen);
    plugins.update(List.copyOf(lastSeen.keySet()), lastSeen.keySet());
    plugins.folders().stream().filter(folder -> !isBundled(folder, bundled)).forEach(this::examine);
  }

  /** Loading those would only cost memory. They carry the version of Tidemark itself. */
  private boolean isBundled(PluginFolder folder, Path bundled) {
    return folder.path().equals(bundled.resolve(folder.id()))
        && folder.version().equals(plugins.portsVersion());
  }

  /**
   * Whether the plugins have changed. A plugin is taken in once two looks find it alike.
   *
   * @param urgent whether to look even if it is not yet time
   */
  public boolean glance(boolean urgent) {
    if (!urgent && lastSeen.equals(taken) && ++glances % GLANCES_PER_LOOK != 0) {
      return false;
    }
    Map<Path, Map<Path, FileStamp>> seen = look();
    Set<Path> changed = new TreeSet<>();
    for (Path path : Sets.union(seen.keySet(), taken.keySet())) {
      if (Objects.equals(seen.get(path), lastSeen.get(path))
          && !Objects.equals(seen.get(path), taken.get(path))) {
        changed.add(path);
      }
    }
    lastSeen = seen;
    if (!changed.isEmpty()) {
      plugins.update(List.copyOf(seen.keySet()), changed);
    }
    Set<PluginFolder> successors = plugins.replaceIncomplete();
    successors.forEach(this::announce);
    for (Path path : changed) {
      taken.compute(path, (same, before) -> seen.get(path));
      plugins.folders().stream()
          .filter(folder -> folder.path().equals(path))
          .findFirst()
          .ifPresentOrElse(
              folder -> {
                if (!successors.contains(folder)) {
                  examine(folder);
                }
              },
              () -> removed(path));
    }
    return !changed.isEmpty() || !successors.isEmpty();
  }

  private void examine(PluginFolder folder) {
    try {
      plugins.load(folder);
    } catch (Failure broken) {
      screen.error("", broken);
      return;
    }
    if (plugins.isInUse(folder.path(), folder.schemes())) {
      screen.warning(
          folder.path() + " is new or has changed, but the plugin that is in use keeps running.",
          "Restart Tidemark to change over.");
    } else {
      plugins
          .rival(folder)
          .ifPresentOrElse(
              rival -> screen.warning(folder.hiddenBy(rival), "Remove the one that is not wanted."),
              () -> announce(folder));
    }
  }

  private void announce(PluginFolder folder) {
    screen.log(
        "The plugin %s %s is ready. Its schemes: %s."
            .formatted(folder.id(), folder.version(), String.join(", ", folder.schemes())));
  }

  private void removed(Path path) {
    if (plugins.isInUse(path, List.of())) {
      screen.warning(
          "The plugin " + path + " was removed, and keeps running until Tidemark stops.",
          "Put it back or remove its pipelines, or the next start fails.");
    } else {
      screen.log("The plugin " + path + " was removed.");
    }
  }

  private Map<Path, Map<Path, FileStamp>> look() {
    Map<Path, Map<Path, FileStamp>> seen = new LinkedHashMap<>();
    plugins.list().forEach(plugin -> seen.put(plugin, stamps(plugin)));
    return seen;
  }

  private static Map<Path, FileStamp> stamps(Path plugin) {
    if (!Files.isDirectory(plugin)) {
      return Map.of(plugin, FileStamp.of(plugin));
    }
    Map<Path, FileStamp> stamps = new HashMap<>();
    for (String name : PluginFolder.PARTS) {
      Path part = plugin.resolve(name);
      if (Files.exists(part)) {
        try (Stream<Path> files = Files.walk(part, FileVisitOption.FOLLOW_LINKS)) {
          files.limit(PluginZip.MOST_FILES).forEach(file -> stamps.put(file, FileStamp.of(file)));
        } catch (IOException | UncheckedIOException e) {
          stamps.put(part, FileStamp.of(part)); // Loading says what is wrong.
        }
      }
    }
    return stamps;
  }
}
