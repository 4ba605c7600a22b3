package tidemark.plugins.csv;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import tidemark.ports.failure.Failure;
import tidemark.ports.failure.Finding;
import tidemark.ports.filter.Filter;
import tidemark.ports.source.Edition;
import tidemark.ports.source.Probe;
import tidemark.ports.source.Relation;
import tidemark.ports.source.Selection;
import tidemark.ports.source.Snapshot;
import tidemark.ports.source.Source;
import tidemark.ports.source.SourceTable;
import tidemark.ports.source.Traits;

/** Files as tables. Each version of a file is surveyed once, so an idle poll only looks at it. */
final class CsvSource implements Source {
  private static final Writers WRITERS = new Writers();

  private final Folder folder;
  private final Settings settings;
  private final Map<String, Export> surveyed = new ConcurrentHashMap<>();

  CsvSource(Folder folder, Settings settings) {
    this.folder = folder;
    this.settings = settings;
  }

  @Override
  public Set<String> identity() {
    return Set.of("csv:" + folder.directory());
  }

  @Override
  public List<String> tables() {
    List<String> tables = folder.tables();
    surveyed.keySet().retainAll(Set.copyOf(tables));
    return tables;
  }

  @Override
  public SourceTable describe(Relation relation) {
    return current(name(relation)).describe(relation, settings.endpoint().acceptsCuts());
  }

  @Override
  public Traits traits(String table) {
    Export export = surveyed.get(table);
    Edition edition = (export == null ? current(table) : export).edition(settings);
    return new Traits(
        Optional.empty(), "", Optional.empty(), Optional.empty(), Optional.of(edition));
  }

  @Override
  public ZoneId zone() {
    return ZoneOffset.UTC;
  }

  @Override
  public Probe probe() {
    return new Probe(Instant.now(), Optional.empty(), Duration.ZERO, Optional.empty());
  }

  @Override
  public Snapshot snapshot() {
    return new CsvSnapshot(this::described, settings);
  }

  @Override
  public String sql(Selection selection) {
    Export export = described(selection);
    Layout layout = export.layout();
    return "-- %s: %s-separated, with the column names on line %s%s"
        .formatted(
            layout.file(),
            layout.separator().name().toLowerCase(Locale.ROOT),
            layout.header().line(),
            export.keyless().map(why -> ". Internal ID " + why + ", so it is no key").orElse(""));
  }

  @Override
  public String indexStatement(SourceTable table, String column) {
    throw new UnsupportedOperationException("a file has no cursor");
  }

  @Override
  public List<Finding> check() {
    return tables().isEmpty()
        ? List.of(
            Finding.warning(
                folder.path() + " has no .csv or .tsv file.",
                "Save the exports there. Subfolders are not read."))
        : List.of();
  }

  @Override
  public void close() {}

  private Export current(String table) {
    FileState state = FileState.of(folder.file(table));
    Export export = surveyed.get(table);
    if (export == null || !export.state().equals(state)) {
      state.settle(settings.settle());
      WRITERS.requireNone(state.file());
      export = state.throughout(() -> Export.survey(state, settings));
      surveyed.put(table, export);
    }
    return export;
  }

  /** The version that a selection was made for. Its key and types may not suit any other. */
  private Export described(Selection selection) {
    if (!selection.filter().equals(Filter.ALL) || selection.link() != null) {
      throw withoutSql("`where`");
    }
    String table = name(selection.table().relation());
    Export export = surveyed.get(table);
    if (export == null || !export.isDescribedBy(selection.table())) {
      throw FileState.changed(folder.file(table));
    }
    return export;
  }

  private static String name(Relation relation) {
    if (relation instanceof Relation.Table table) {
      return table.name();
    }
    throw withoutSql("a query");
  }

  private static Failure withoutSql(String what) {
    return Failure.refused(
        "A CSV file has no SQL, so it cannot take " + what + ".",
        "Choose the rows in the saved search, or in a view at the destination.");
  }
}
