package tidemark.core.settings;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The options given for a table, by name. */
public record TableSettings(Map<String, Object> values) {
  public static final TableSettings NONE = new TableSettings(Map.of());

  public <T> TableSettings with(TableOption<T> option, T value) {
    return overriddenBy(new TableSettings(Map.of(option.name(), value)));
  }

  /**
   * The other's options replace these. But columns to exclude or hash add up, unless its list is
   * empty: hiding one more column must not expose the rest.
   */
  public TableSettings overriddenBy(TableSettings other) {
    Map<String, Object> merged = new LinkedHashMap<>(values);
    merged.putAll(other.values);
    for (TableOption<List<String>> option : List.of(TableOption.EXCLUDE, TableOption.HASH)) {
      if (!other.get(option).isEmpty()) {
        merged.put(
            option.name(),
            Stream.concat(get(option).stream(), other.get(option).stream()).distinct().toList());
      }
    }
    return new TableSettings(merged);
  }

  public TableSettings without(TableOption<?>... options) {
    Map<String, Object> rest = new LinkedHashMap<>(values);
    Stream.of(options).map(TableOption::name).forEach(rest::remove);
    return new TableSettings(rest);
  }

  /** The columns in `exclude` and `hash`, as typed. */
  public Stream<String> hidden() {
    return Stream.concat(get(TableOption.EXCLUDE).stream(), get(TableOption.HASH).stream());
  }

  /** The value given, if any. */
  @SuppressWarnings("unchecked") // An option's shape fixes the type of its value.
  public <T> Optional<T> given(TableOption<T> option) {
    return Optional.ofNullable((T) values.get(option.name()));
  }

  /** The value given, else the default, which the option must have. */
  public <T> T get(TableOption<T> option) {
    return given(option).orElseGet(() -> requireNonNull(option.defaultValue()));
  }
}
