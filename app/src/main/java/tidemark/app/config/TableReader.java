package tidemark.app.config;

import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tidemark.app.config.Node.Entry;
import tidemark.app.terminal.Words;
import tidemark.core.settings.Conflicts;
import tidemark.core.settings.Mode;
import tidemark.core.settings.ReconcileEvery;
import tidemark.core.settings.TableOption;
import tidemark.core.settings.TableSettings;
import tidemark.core.settings.Write;
import tidemark.ports.destination.Deletes;
import tidemark.ports.type.Type;

/** Reads one pipeline's {@code defaults} and {@code tables}. */
final class TableReader {
  static final List<String> OPTIONS = TableOption.ALL.stream().map(TableOption::name).toList();

  private final ValueReader values;
  private final Problems problems;
  private final boolean hasHashKey;
  private final Options defaults;

  /** Options as written, and what they mean. They are sound if all could be read. */
  private record Options(Map<String, Entry> written, TableSettings settings, boolean sound) {
    static final Options NONE = new Options(Map.of(), TableSettings.NONE, true);
  }

  TableReader(ValueReader values, @Nullable Entry defaults, boolean hasHashKey) {
    this.values = values;
    this.problems = values.problems();
    this.hasHashKey = hasHashKey;
    this.defaults = defaults == null ? Options.NONE : options(defaults);
  }

  TableSettings defaults() {
    return defaults.settings();
  }

  /** Names and globs, in the order written. */
  Map<String, TableSettings> tables(@Nullable Entry tables) {
    Map<String, TableSettings> read = new LinkedHashMap<>();
    if (tables == null) {
      checkTogether(Options.NONE);
      return read;
    }
    int before = problems.count();
    for (Entry table : entries(tables)) {
      Options own = options(table);
      for (TableOption<List<String>> added : List.of(TableOption.EXCLUDE, TableOption.HASH)) {
        // Such a list is joined to a copy of the default one.
        if (!own.settings().get(added).isEmpty()) {
          values.countNames(table.place(), defaults.settings().get(added).size());
        }
      }
      checkTogether(own);
      if (read.put(table.key(), own.settings()) != null) {
        problems.add(
            table.place(), Names.quoted(table.key()) + " is listed twice.", "Keep one of the two.");
      }
    }
    if (read.isEmpty() && problems.count() == before) {
      // Reading this as "every table" would copy everything once the last entry is commented out.
      problems.add(
          tables.place(),
          "'tables' is empty.",
          "Name some tables, or remove it to replicate all of them.");
    }
    return read;
  }

  /** A map of tables, or a list whose items are names or such maps. */
  private List<Entry> entries(Entry tables) {
    if (tables.value() instanceof Node.Mapping map) {
      return List.copyOf(map.entries().values());
    }
    if (tables.value() instanceof Node.Sequence list) {
      return list.items().stream()
          .flatMap(
              item ->
                  item instanceof Node.Mapping map
                      ? map.entries().values().stream()
                      : named(
                          new Entry(
                              item.place(),
                              tables.key(),
                              new Node.Sequence(item.place(), List.of(item))))
                          .stream())
          .toList();
    }
    return tables.value().isEmpty() ? List.of() : named(tables);
  }

  private List<Entry> named(Entry names) {
    Node nothing = new Node.Scalar(names.place(), "", true);
    return values.names(names).stream()
        .map(name -> new Entry(names.place(), name, nothing))
        .toList();
  }

  private Options options(Entry owner) {
    int before = problems.count();
    Map<String, Entry> written = problems.entries(owner, "cursor: updated_at");
    problems.refuseUnknown(written, OPTIONS, "a table option");
    Map<String, Object> read = new LinkedHashMap<>();
    for (TableOption<?> option : TableOption.ALL) {
      Entry entry = written.get(option.name());
      if (entry != null) {
        value(option, entry).ifPresent(value -> read.put(option.name(), value));
      }
    }
    return new Options(written, new TableSettings(read), problems.count() == before);
  }

  private Optional<?> value(TableOption<?> option, Entry entry) {
    return switch (option.shape()) {
      case FLAG -> values.parsed(entry, Scalars::flag);
      case COUNT -> values.parsed(entry, text -> Scalars.count(text, Long.MAX_VALUE));
      case TEXT -> values.text(entry);
      case NAMES -> Optional.of(values.names(entry));
      case DURATION ->
          values.parsed(
              entry, option.equals(TableOption.EVERY) ? Scalars::interval : Scalars::duration);
      case ZONE -> values.parsed(entry, Scalars::zone);
      case MODE -> values.parsed(entry, TableReader::mode);
      case WRITE -> values.parsed(entry, text -> Scalars.choice(text, Write.values()));
      case DELETES -> values.parsed(entry, text -> Scalars.choice(text, Deletes.values()));
      case TYPES -> Optional.of(types(entry));
      case RECONCILE_EVERY -> reconcileEvery(entry);
    };
  }

  /** Other tools have one setting for how a table is read and how it is written. */
  private static Mode mode(String text) {
    for (Write write : Write.values()) {
      if (Words.label(write).equalsIgnoreCase(text.strip())) {
        throw new BadValue(
            Names.quoted(text) + " is a way of writing a table, and a mode one of reading it.",
            "Use write: " + Words.label(write) + ".");
      }
    }
    return Scalars.choice(text, Mode.values());
  }

  private Map<String, Type> types(Entry entry) {
    Map<String, Type> types = new LinkedHashMap<>();
    for (Entry column : problems.entries(entry, "amount: decimal(12,2)").values()) {
      values.parsed(column, Scalars::type).ifPresent(type -> types.put(column.key(), type));
    }
    return Collections.unmodifiableMap(types);
  }

  private Optional<ReconcileEvery> reconcileEvery(Entry entry) {
    if (!(entry.value() instanceof Node.Mapping map)) {
      return values
          .parsed(entry, TableReader::interval)
          .map(both -> new ReconcileEvery(both, both));
    }
    problems.refuseUnknown(map.entries(), List.of("keys", "values"), "a kind of reconciliation");
    return Optional.of(
        new ReconcileEvery(
            interval(map.entries().get("keys")).orElse(ReconcileEvery.DEFAULT.keys()),
            interval(map.entries().get("values")).orElse(ReconcileEvery.DEFAULT.values())));
  }

  private Optional<Optional<Duration>> interval(@Nullable Entry entry) {
    return Optional.ofNullable(entry).flatMap(given -> values.parsed(given, TableReader::interval));
  }

  private static Optional<Duration> interval(String text) {
    if (text.strip().equalsIgnoreCase("never")) {
      return Optional.empty();
    }
    try {
      return Optional.of(Scalars.duration(text));
    } catch (BadValue bad) {
      throw new BadValue(bad.message(), bad.remedy() + " To switch it off, write never.");
    }
  }

  private void checkTogether(Options own) {
    TableSettings settings = defaults.settings().overriddenBy(own.settings());
    // An option that could not be read would show up again, as a conflict that is none.
    if (!own.sound() || !defaults.sound() || !settings.get(TableOption.ENABLED)) {
      return;
    }
    for (Conflicts.Conflict conflict : Conflicts.in(settings, hasHashKey)) {
      String option = conflict.option().name();
      Entry blamed = own.written().getOrDefault(option, defaults.written().get(option));
      if (blamed == null) {
        blamed = (own.written().isEmpty() ? defaults : own).written().values().iterator().next();
      }
      problems.add(blamed.place(), conflict.message(), "");
    }
  }
}
