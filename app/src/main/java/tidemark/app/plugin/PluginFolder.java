package tidemark.app.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * What a plugin's folder or zip says of itself, known without loading any of its classes.
 *
 * @param schemes the URL schemes for which it is loaded
 * @param fault why it cannot be loaded, where that is already plain
 */
public record PluginFolder(
    Path path,
    String id,
    String version,
    String description,
    List<String> schemes,
    @Nullable String fault) {
  static final String DESCRIPTOR = "plugin.properties";

  /** What a plugin consists of, as far as Tidemark reads it. */
  static final List<String> PARTS = List.of(DESCRIPTOR, "lib", "classes");

  private static final int LONGEST_DESCRIPTOR = 64 << 10;

  /** Whether it is meant as a plugin, whole or not. A copier's own files start with a dot. */
  static boolean isMeant(Path path) {
    if (name(path).startsWith(".")) {
      return false;
    }
    return Files.isDirectory(path)
        ? !Files.isReadable(path)
            || PARTS.stream().anyMatch(part -> Files.exists(path.resolve(part)))
        : name(path).toLowerCase(Locale.ROOT).matches("(?s).*\\.(zip|jar)");
  }

  static PluginFolder read(Path path) {
    Properties descriptor = new Properties();
    try {
      descriptor.load(new StringReader(descriptor(path)));
    } catch (NoSuchFileException e) {
      String hint = name(path).endsWith(".jar") ? ". A plugin is a zip or a folder, not a jar" : "";
      return unreadable(path, "it has no " + DESCRIPTOR + hint);
    } catch (IOException | IllegalArgumentException e) {
      return unreadable(path, "it is incomplete or unreadable (" + e + ")");
    }
    String listed = descriptor.getProperty("tidemark.schemes", "").toLowerCase(Locale.ROOT);
    List<String> schemes =
        Arrays.stream(listed.split(",")).map(String::strip).filter(s -> !s.isEmpty()).toList();
    return new PluginFolder(
        path,
        descriptor.getProperty("plugin.id", name(path)),
        descriptor.getProperty("plugin.version", ""),
        descriptor.getProperty("plugin.description", ""),
        schemes,
        schemes.isEmpty() ? DESCRIPTOR + " gives no tidemark.schemes" : null);
  }

  private static String descriptor(Path path) throws IOException {
    if (Files.isDirectory(path)) {
      return text(Files.newInputStream(path.resolve(DESCRIPTOR)));
    }
    try (PluginZip zip = new PluginZip(path)) {
      return text(zip.descriptor());
    }
  }

  private static String text(InputStream descriptor) throws IOException {
    try (descriptor) {
      byte[] bytes = descriptor.readNBytes(LONGEST_DESCRIPTOR + 1);
      if (bytes.length > LONGEST_DESCRIPTOR) {
        throw new IOException(DESCRIPTOR + " is longer than 64 KiB");
      }
      return new String(bytes, UTF_8);
    }
  }

  private static PluginFolder unreadable(Path path, String fault) {
    return new PluginFolder(path, name(path), "", "", List.of(), fault);
  }

  /**
   * Whether it is the plugin for the scheme. One that cannot tell is judged by its file's name, so
   * that half of {@code acme-1.0.zip} fails the pipelines from {@code acme:}, not the whole file.
   */
  boolean claims(String scheme) {
    return fault == null
        ? schemes.contains(scheme)
        : List.of(
                name(path)
                    .toLowerCase(Locale.ROOT)
                    .replaceFirst("\\.(zip|jar)$", "")
                    .split("[-_. ]"))
            .contains(scheme);
  }

  /** Says that the other plugin takes a scheme of this one. */
  public String hiddenBy(PluginFolder rival) {
    return "The plugin " + path + " is hidden by " + rival.path + ", which has the same scheme.";
  }

  private static String name(Path path) {
    return String.valueOf(path.getFileName());
  }
}
