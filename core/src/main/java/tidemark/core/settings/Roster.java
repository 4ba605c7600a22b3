package tidemark.core.settings;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import tidemark.ports.failure.Failure;

/** Turns the names and globs of a pipeline into its tables. */
public final class Roster {
  private final PipelineSettings pipeline;
  private final TableNames names;
  private final Map<String, TableSettings> globs = new LinkedHashMap<>();
  private final Map<String, TableSettings> named = new LinkedHashMap<>();
  private final Map<String, TableSettings> unlisted;
  private final Map<String, TableSettings> idle;

  /** Reads the entries. The tables asked for are those named on the command line. */
  public Roster(PipelineSettings pipeline, TableNames names, List<String> asked) {
    this.pipeline = pipeline;
    this.names = names;
    // A list that only switches tables off means "all but these".
    if (pipeline.tables().values().stream().noneMatch(entry -> entry.get(TableOption.ENABLED))) {
      globs.put("*", TableSettings.NONE);
    }
    Map<String, String> spellings = new HashMap<>();
    pipeline
        .tables()
        .forEach(
            (typed, entry) -> {
              boolean query = entry.given(TableOption.QUERY).isPresent();
              if (!query && names.isGlob(typed)) {
                globs.put(typed, entry);
                return;
              }
              String name = query ? typed : names.find(typed).orElse(typed);
              String earlier = spellings.put(name, typed);
              if (earlier != null) {
                throw Failure.refused(
                    "The entries "
                        + earlier
                        + " and "
                        + typed
                        + " under `tables` are the same table.",
                    "Put their options into one entry.");
              }
              named.put(name, entry);
            });
    if (pipeline.tables().isEmpty() && pipeline.otherPipelines().isEmpty()) {
      // Nothing else could be meant, so it is a view or a mistake.
      asked.stream()
          .filter(name -> !names.isGlob(name) && names.find(name).isEmpty())
          .forEach(name -> named.put(name, TableSettings.NONE));
    }
    unlisted = new LinkedHashMap<>(named);
    names.listed().forEach(unlisted::remove);
    unlisted.values().removeIf(entry -> entry.given(TableOption.QUERY).isPresent());
    idle = new LinkedHashMap<>(globs);
    idle.keySet()
        .removeIf(
            glob ->
                Stream.concat(names.listed().stream(), named.keySet().stream())
                    .anyMatch(name -> names.matches(glob, name)));
  }

  /**
   * The enabled tables. Defaults apply first, then each matching glob in the order written, then
   * the table's own entry, then its override.
   */
  public List<Wish> wishes() {
    Set<String> all = new TreeSet<>(named.keySet());
    names.listed().stream()
        .filter(name -> globs.keySet().stream().anyMatch(glob -> names.matches(glob, name)))
        .forEach(all::add);
    return all.stream()
        .map(
            name ->
                wish(name)
                    .overriddenBy(pipeline.overrides().getOrDefault(name, TableSettings.NONE)))
        .filter(wish -> wish.get(TableOption.ENABLED))
        .toList();
  }

  /** Whether the table has an entry of its own. */
  public boolean names(String table) {
    return named.containsKey(table);
  }

  /** The entries that fit no listed table and have no query. Each is a view or a mistake. */
  public Map<String, TableSettings> unlisted() {
    return Collections.unmodifiableMap(unlisted);
  }

  /** A question about the table that an unlisted name may be a slip for. */
  public Optional<String> suggestion(String name) {
    return names.near(name).map(Spelling::question);
  }

  /** The globs that match nothing. */
  public Map<String, TableSettings> idleGlobs() {
    return Collections.unmodifiableMap(idle);
  }

  /** As {@link TableNames#chosen}, away from the source: any schema may be the default one. */
  public static List<String> chosen(List<String> names, List<String> asked) {
    return new TableNames(names, name -> name.substring(name.indexOf('.') + 1))
        .chosen(names, asked);
  }

  private Wish wish(String name) {
    TableSettings settings = pipeline.defaults();
    for (Map.Entry<String, TableSettings> glob : globs.entrySet()) {
      if (names.matches(glob.getKey(), name)) {
        settings = settings.overriddenBy(glob.getValue());
      }
    }
    TableSettings own = named.get(name);
    if (own == null) {
      return new Wish(name, settings, TableSettings.NONE);
    }
    // Naming a table outweighs a glob that switches it off.
    return new Wish(
        name,
        settings
            .with(TableOption.ENABLED, pipeline.defaults().get(TableOption.ENABLED))
            .overriddenBy(own),
        own);
  }
}
