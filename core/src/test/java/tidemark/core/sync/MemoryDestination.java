package tidemark.core.sync;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import tidemark.ports.batch.Batch;
import tidemark.ports.batch.LongVector;
import tidemark.ports.destination.Advance;
import tidemark.ports.destination.Applied;
import tidemark.ports.destination.Apply;
import tidemark.ports.destination.Comparison;
import tidemark.ports.destination.Destination;
import tidemark.ports.destination.DestinationTable;
import tidemark.ports.destination.Fence;
import tidemark.ports.destination.Layout;
import tidemark.ports.destination.Naming;
import tidemark.ports.destination.Scrub;
import tidemark.ports.destination.Stage;
import tidemark.ports.destination.Stored;
import tidemark.ports.failure.Failure;
import tidemark.ports.failure.Finding;
import tidemark.ports.filter.Filter;
import tidemark.ports.type.Type;

/** A destination that does what the port says and no more. It enforces no key. */
final class MemoryDestination implements Destination {
  final Map<String, Table> tables = new TreeMap<>();
  final Set<String> foreign = new HashSet<>();

  /** What each table was last altered to. */
  final Map<String, Layout> shapes = new TreeMap<>();

  private final Host host;
  boolean checksFence = true;
  boolean intact = true;
  int writes;
  Runnable afterCommit = () -> {};

  /** One stored row. Only the current version of a key is looked at again. */
  record Version(Map<String, Object> values, boolean current, boolean deleted) {
    boolean live() {
      return current && !deleted;
    }

    Version scrubbed(Scrub scrub) {
      Map<String, Object> left = new HashMap<>(values);
      scrub.erased().forEach(left::remove);
      scrub
          .replaced()
          .forEach(
              (field, replace) ->
                  left.computeIfPresent(field, (name, value) -> replace.apply(value.toString())));
      return new Version(left, current, deleted);
    }
  }

  record Table(List<Version> rows, Fence fence, String checkpoint) {}

  MemoryDestination(Host host) {
    this.host = host;
  }

  List<Map<String, Object>> live(String name) {
    return tables.get(name).rows().stream().filter(Version::live).map(Version::values).toList();
  }

  @Override
  public Naming naming() {
    return new Naming(20, true, Set.of("rowid"));
  }

  @Override
  public List<String> ownTables() {
    host.step();
    return List.copyOf(tables.keySet());
  }

  @Override
  public DestinationTable table(String name) {
    return new Handle(name);
  }

  @Override
  public String typeName(Type type) {
    return type.toString();
  }

  /** The "SQL" is the rows themselves, as in {@code 1,2;3,}. */
  @Override
  public List<List<String>> query(String sql, int most) {
    return Stream.of(sql.split(";"))
        .map(
            row ->
                Stream.of(row.split(",", -1)).map(value -> value.isEmpty() ? null : value).toList())
        .toList();
  }

  @Override
  public List<Finding> check() {
    return List.of();
  }

  @Override
  public void close() {}

  private static Predicate<Map<String, Object>> test(Layout layout, Filter scope) {
    return Rows.test(
        scope,
        name ->
            layout.fields().stream()
                .filter(field -> field.name().equals(name))
                .findFirst()
                .orElseThrow()
                .type(),
        (a, b) -> {
          throw new AssertionError("a destination was asked to order " + a + " and " + b);
        });
  }

  private final class Handle implements DestinationTable {
    private final String name;

    Handle(String name) {
      this.name = name;
    }

    @Override
    public Stored find() {
      host.step();
      Table table = tables.get(name);
      if (table == null) {
        boolean taken =
            foreign.contains(name) || tables.keySet().stream().anyMatch(name::equalsIgnoreCase);
        return taken ? new Stored.Foreign() : new Stored.Absent();
      }
      return new Stored.Ours(table.fence(), table.checkpoint(), intact);
    }

    @Override
    public void reshape(Layout from, Layout to, Advance advance) {
      shapes.put(name, to);
      commit(advance);
    }

    @Override
    public boolean createsWithRows() {
      return true;
    }

    @Override
    public List<String> ddl(Layout from, Layout to) {
      return List.of(from == null ? "create" : "alter");
    }

    @Override
    public void index(Layout layout) {
      host.step();
    }

    @Override
    public long count(Layout layout, Filter scope) {
      host.step();
      return tables.containsKey(name) ? live(name).stream().filter(test(layout, scope)).count() : 0;
    }

    @Override
    public void commit(Advance advance) {
      transact(advance, rows -> null);
    }

    @Override
    public Applied scrub(Layout layout, Scrub scrub, Advance advance) {
      return transact(
          advance,
          rows -> {
            rows.replaceAll(row -> row.scrubbed(scrub));
            return new Applied(0, 0, 0);
          });
    }

    private Applied transact(Advance advance, Function<List<Version>, Applied> change) {
      host.step();
      Table table = tables.get(name);
      if (checksFence
          && !Objects.equals(advance.expected(), table == null ? null : table.fence())) {
        throw new Failure(Failure.Kind.FENCED, "Another writer was here.", "Run one at a time.");
      }
      List<Version> rows = new ArrayList<>(table == null ? List.of() : table.rows());
      Applied applied = change.apply(rows);
      tables.put(name, new Table(List.copyOf(rows), advance.next(), advance.checkpoint()));
      writes++;
      afterCommit.run();
      host.step(); // The answer may be lost.
      return applied;
    }

    @Override
    public Stage stage(Layout layout, Apply apply, Instant readAt) {
      host.step();
      MemoryMerge staged =
          new MemoryMerge(
              layout,
              apply,
              apply instanceof Apply.Merge merge ? test(layout, merge.scope()) : null);
      return new Stage() {
        @Override
        public void add(Batch rows) {
          staged.add(rows, null);
        }

        @Override
        public void add(Batch rows, LongVector ranks) {
          staged.add(rows, ranks);
        }

        @Override
        public void addKeys(Batch keys) {
          staged.addKeys(keys);
        }

        @Override
        public void addScope(Batch values) {
          staged.addScope(values);
        }

        @Override
        public Comparison compare(int samples) {
          return staged.compare(tables.get(name).rows());
        }

        @Override
        public Applied commit(Advance advance) {
          if (apply instanceof Apply.Create != (advance.expected() == null)) {
            throw new AssertionError(apply + " was committed under " + advance.expected());
          }
          Applied applied = transact(advance, staged::applyTo);
          intact |= apply instanceof Apply.Merge merge && merge.rebuild();
          return applied;
        }

        @Override
        public void close() {}
      };
    }
  }
}
