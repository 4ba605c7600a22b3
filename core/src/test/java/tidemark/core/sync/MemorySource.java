package tidemark.core.sync;

import static java.util.stream.Collectors.toSet;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tidemark.core.offset.Span;
import tidemark.ports.batch.Batch;
import tidemark.ports.failure.Failure;
import tidemark.ports.failure.Finding;
import tidemark.ports.filter.Filter;
import tidemark.ports.source.ChangeWindow;
import tidemark.ports.source.Column;
import tidemark.ports.source.Digest;
import tidemark.ports.source.Probe;
import tidemark.ports.source.Relation;
import tidemark.ports.source.Selection;
import tidemark.ports.source.Snapshot;
import tidemark.ports.source.Source;
import tidemark.ports.source.SourceTable;
import tidemark.ports.source.Traits;
import tidemark.ports.type.Times;
import tidemark.ports.type.Type;

/** A source whose snapshots are copies. It sorts text backwards, so nothing may sort it in Java. */
final class MemorySource implements Source {
  private static final Comparator<String> COLLATION = Comparator.reverseOrder();

  final Map<String, Table> tables = new TreeMap<>();
  final List<Audited> trail = new ArrayList<>();
  final Map<String, Traits> traits = new HashMap<>();

  /** Tables that are not listed. */
  final Set<String> views = new HashSet<>();

  /** Is told of each relation to describe, and may fail it. */
  Consumer<Relation> onDescribe = relation -> {};

  /** Is told how many rows each read has, and may fail it. */
  Consumer<Integer> onRead = rows -> {};

  /** The keys of tracked changes. A change's version is its place here, from 1. */
  final List<Map<String, Object>> changes = new ArrayList<>();

  long oldestVersion;
  private final Host host;
  String identity = "memory";
  ZoneId zone = ZoneOffset.UTC;
  Supplier<Optional<Instant>> oldestOpen = Optional::empty;
  Type auditTime = Type.timestamp(6);

  /** Whether the audit queries return rows as they were then, or join the table as it is now. */
  boolean auditHoldsImages;

  /** Committed rows, by a number of their own. A row is replaced, never changed. */
  static final class Table {
    final List<Column> columns = new ArrayList<>();
    final Map<Long, Map<String, Object>> rows = new TreeMap<>();
    List<String> key = List.of();

    Table column(String name, Type type, boolean nullable) {
      columns.add(new Column(name, type, type.toString(), nullable, false));
      return this;
    }
  }

  record Audited(String query, long rowId, Map<String, Object> image, long time) {}

  MemorySource(Host host) {
    this.host = host;
  }

  Table create(String name, String... key) {
    Table table = new Table();
    table.key = List.of(key);
    tables.put(name, table);
    return table;
  }

  @Override
  public Set<String> identity() {
    return Set.of(identity);
  }

  @Override
  public List<String> tables() {
    host.step();
    return tables.keySet().stream().filter(name -> !views.contains(name)).toList();
  }

  @Override
  public SourceTable describe(Relation relation) {
    host.step();
    onDescribe.accept(relation);
    Table table = tables.get(relation instanceof Relation.Table named ? named.name() : "t");
    if (table == null) {
      throw new Failure(Failure.Kind.MISSING, "No such table.", "Name another.");
    }
    List<Column> columns = new ArrayList<>(table.columns);
    if (relation instanceof Relation.Query query && !query.sql().equals("untimed")) {
      columns.add(new Column("ziw_rec_add_ts", auditTime, "timestamp", true, false));
    }
    return new SourceTable(
        relation, columns, table.key, Set.copyOf(table.key), table.rows.size(), 0);
  }

  @Override
  public Traits traits(String table) {
    return traits.getOrDefault(table, Traits.NONE);
  }

  @Override
  public ZoneId zone() {
    return zone;
  }

  @Override
  public Probe probe() {
    host.step();
    return new Probe(host.now, oldestOpen.get(), Duration.ZERO, Optional.empty());
  }

  @Override
  public Snapshot snapshot() {
    host.step();
    return new View();
  }

  @Override
  public String sql(Selection selection) {
    return selection.filter().toString();
  }

  @Override
  public String indexStatement(SourceTable table, String column) {
    return "index " + column;
  }

  @Override
  public List<Finding> check() {
    return List.of();
  }

  @Override
  public void close() {}

  private final class View implements Snapshot {
    private final Map<String, Map<Long, Map<String, Object>>> frozen = new HashMap<>();
    private final List<Audited> frozenTrail = List.copyOf(trail);

    private final List<Map<String, Object>> frozenChanges = List.copyOf(changes);

    View() {
      tables.forEach((name, table) -> frozen.put(name, new TreeMap<>(table.rows)));
    }

    @Override
    public ChangeWindow changeWindow(String table) {
      host.step();
      return new ChangeWindow(oldestVersion, frozenChanges.size(), Duration.ofDays(2));
    }

    @Override
    public Instant now() {
      return host.now;
    }

    @Override
    public void read(Selection selection, Consumer<Batch> consumer) {
      List<Map<String, Object>> rows = new ArrayList<>(rows(selection));
      onRead.accept(rows.size());
      Collections.shuffle(rows, host.random);
      for (int from = 0; from < rows.size(); from += 5) {
        List<Map<String, Object>> some = rows.subList(from, Math.min(rows.size(), from + 5));
        consumer.accept(
            new Batch(
                selection.columns().stream()
                    .map(
                        name ->
                            Rows.vector(
                                some.stream().map(row -> row.get(name)).toList(),
                                selection.table().column(name).type()))
                    .toList()));
      }
    }

    @Override
    public Optional<Extent> extent(Selection rows, String column) {
      List<Long> values =
          rows(rows).stream()
              .map(row -> (Long) row.get(column))
              .filter(Objects::nonNull)
              .sorted()
              .toList();
      Type type = rows.table().column(column).type();
      return values.isEmpty()
          ? Optional.empty()
          : Optional.of(
              new Extent(
                  Rows.text(values.get(0), type), Rows.text(values.get(values.size() - 1), type)));
    }

    @Override
    public List<List<String>> bounds(Selection rows, List<String> by, long rowsPerRange) {
      List<List<Object>> keys =
          rows(rows.where(Span.WHOLE.filter(by))).stream()
              .map(row -> Rows.pick(row, by))
              .sorted((a, b) -> Rows.compare(a, b, COLLATION))
              .toList();
      return IntStream.range(0, keys.size())
          .filter(i -> i % rowsPerRange == 0 && !keys.get(i).equals(keys.get(0)))
          .mapToObj(
              i ->
                  IntStream.range(0, by.size())
                      .mapToObj(
                          c -> Rows.text(keys.get(i).get(c), rows.table().column(by.get(c)).type()))
                      .toList())
          .distinct()
          .toList();
    }

    @Override
    public Digest digest(Selection selection, long seed) {
      return digest(rows(selection).stream(), selection, seed);
    }

    @Override
    public List<Digest> digests(
        Selection selection, long seed, List<String> by, List<List<String>> bounds) {
      List<Map<String, Object>> rows = rows(selection);
      return Span.WHOLE.cut(bounds).stream()
          .map(
              span ->
                  digest(rows.stream().filter(test(selection, span.filter(by))), selection, seed))
          .toList();
    }

    @Override
    public void close() {}

    private Digest digest(Stream<Map<String, Object>> rows, Selection selection, long seed) {
      return rows.map(
              row -> {
                long hash = seed;
                for (Object value : Rows.pick(row, selection.columns())) {
                  hash =
                      new SplittableRandom(
                              hash
                                  + (value instanceof Long number
                                      ? number
                                      : Objects.hashCode(value) - 7))
                          .nextLong();
                }
                return new Digest(1, hash);
              })
          .reduce(Digest.EMPTY, Digest::plus);
    }

    private List<Map<String, Object>> rows(Selection selection) {
      host.step();
      Relation relation = selection.table().relation();
      Stream<Map<String, Object>> all =
          relation instanceof Relation.Table table
              ? frozen.get(table.name()).values().stream()
              : relation instanceof Relation.Changes changed
                  ? frozenChanges.stream().skip(Math.max(oldestVersion, changed.since())).distinct()
                  : ((Relation.Query) relation).parameters().isEmpty()
                      ? frozen.get("t").values().stream()
                      : audited((Relation.Query) relation);
      Selection.Link link = selection.link();
      if (link != null) {
        Set<List<Object>> listed =
            rows(link.other()).stream()
                .map(row -> Rows.pick(row, link.other().columns()))
                .collect(toSet());
        all = all.filter(row -> listed.contains(Rows.pick(row, link.columns())));
      }
      return all.filter(test(selection, selection.filter())).toList();
    }

    private Stream<Map<String, Object>> audited(Relation.Query query) {
      long start = Times.parse(Type.timestamp(6), query.parameters().get("CDC_START_TIME"));
      long end = Times.parse(Type.timestamp(6), query.parameters().get("CDC_END_TIME"));
      long unit = auditTime.equals(Type.DATE) ? Times.MICROS_PER_DAY : 1;
      return frozenTrail.stream()
          .filter(
              entry ->
                  entry.query().equals(query.sql())
                      && entry.time() * unit >= start
                      && entry.time() * unit <= end)
          .filter(entry -> auditHoldsImages || frozen.get("t").containsKey(entry.rowId()))
          .map(
              entry -> {
                Map<String, Object> row =
                    new HashMap<>(
                        auditHoldsImages ? entry.image() : frozen.get("t").get(entry.rowId()));
                row.put("ziw_rec_add_ts", entry.time());
                return row;
              });
    }

    private Predicate<Map<String, Object>> test(Selection selection, Filter filter) {
      return Rows.test(filter, name -> selection.table().column(name).type(), COLLATION);
    }
  }
}
