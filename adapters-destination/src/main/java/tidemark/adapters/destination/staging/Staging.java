package tidemark.adapters.destination.staging;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.adapters.destination.session.Lease;
import tidemark.adapters.destination.vendor.Cargo;
import tidemark.adapters.destination.vendor.Commit;
import tidemark.adapters.destination.vendor.Dialect;
import tidemark.adapters.destination.vendor.RowIds;
import tidemark.adapters.destination.vendor.Scratch;
import tidemark.adapters.destination.vendor.Warehouse;
import tidemark.ports.batch.Batch;
import tidemark.ports.batch.LongVector;
import tidemark.ports.batch.Vector;
import tidemark.ports.destination.Layout.Field;
import tidemark.ports.type.Type;

/** The rows, keys and rejects of one load, on their way into scratch tables. */
public final class Staging {
  private static final String ROWS = "_tm_staged_rows";
  private static final String KEYS = "_tm_staged_keys";
  private static final String SCOPE = "_tm_staged_scope";
  private static final String REJECTS = "_tm_staged_rejects";

  private final Lease lease;
  private final Scratches scratches;
  private final Dialect dialect;
  private final Columns columns;
  private final boolean merging;
  private final boolean numbered;
  private final List<Field> rowShape = new ArrayList<>();
  private final Rejects rejects;
  private final @Nullable KeyWatch keyWatch;
  private final Optional<Cargo> cargo;
  private final Set<Column> withNulls = new HashSet<>();
  private final Set<Column> withFaults = new HashSet<>();
  private List<String> listed = List.of();
  private long rows;
  private long bytes;
  private boolean ready;
  private boolean hasCargo;

  public Staging(
      Lease lease, Warehouse warehouse, Warehouse.Table table, Columns columns, boolean merging) {
    this.lease = lease;
    this.scratches = new Scratches(lease, warehouse, table.schema());
    this.dialect = warehouse.dialect();
    this.columns = columns;
    this.merging = merging;
    this.numbered = merging || dialect.rowIds() instanceof RowIds.Kept;
    this.cargo = numbered ? Optional.empty() : warehouse.cargo();
    this.rejects = new Rejects(dialect, table.name(), columns);
    this.keyWatch =
        merging && !columns.key().isEmpty() ? new KeyWatch(dialect, columns.key().get(0)) : null;
    rowShape.addAll(Column.asStaged(columns.loaded()));
    if (numbered) {
      rowShape.add(new Field("arrival", Type.BIGINT, false, false));
    }
    if (merging) {
      rowShape.add(new Field("priority", Type.BIGINT, false, false));
    }
  }

  public void add(Batch batch, @Nullable LongVector ranks) {
    requireTypes(batch, columns.loaded());
    List<Vector> vectors = new ArrayList<>(batch.vectors());
    if (numbered) {
      vectors.add(counting(rows, 1, batch.rows()));
    }
    if (merging) {
      vectors.add(ranks == null ? counting(0, 0, batch.rows()) : asBigint(ranks));
    }
    rows += batch.rows();
    bytes += batch.bytes();
    Screen.Screened screened = new Screen(dialect, columns.loaded(), columns.key()).pass(vectors);
    if (!screened.faults().isEmpty()) {
      screened.faults().forEach(fault -> withFaults.add(columns.loaded().get(fault.column())));
      rejects.describe(
          batch, screened.faults(), part -> scratches.add(REJECTS, rejects.shape(), part));
    }
    if (keyWatch != null) {
      keyWatch.see(screened.vectors().get(columns.loaded().indexOf(columns.key().get(0))));
    }
    Batch passed = noted(columns.loaded(), screened.vectors());
    if (cargo.isPresent() && cargo.get().add(passed)) {
      hasCargo = true;
    } else {
      scratches.add(ROWS, rowShape, passed);
    }
  }

  public void addKeys(Batch keys) {
    addValues(KEYS, columns.key(), keys);
  }

  public void addScope(List<Column> shape, Batch values) {
    listed = shape.stream().map(Column::staged).toList();
    addValues(SCOPE, shape, values);
  }

  private void addValues(String name, List<Column> shape, Batch values) {
    requireTypes(values, shape);
    Screen screen = new Screen(dialect, shape, columns.key());
    scratches.add(
        name, Column.asStaged(shape), noted(shape, screen.pass(values.vectors()).vectors()));
  }

  /** Completes the tables. For a merge it leaves one row to a key, and informs the planner. */
  public void prepare() {
    if (ready) {
      return;
    }
    scratches.flush();
    if (merging) {
      Scratch staged = scratches.make(ROWS, rowShape);
      List<String> key = columns.key().stream().map(Column::staged).toList();
      List<String> statements = new ArrayList<>();
      statements.addAll(dialect.indexForJoins(staged.table(), List.of("arrival")));
      if (keyWatch != null && rows > 1 && !keyWatch.ascends()) {
        statements.add(dedup(staged));
      }
      if (!key.isEmpty()) {
        statements.addAll(dialect.indexForJoins(staged.table(), key));
      }
      statements.addAll(
          dialect.analyse(
              staged.table(), Stream.concat(key.stream(), Stream.of("arrival")).toList()));
      if (hasKeys()) {
        statements.addAll(dialect.indexForJoins(scratches.get(KEYS).table(), key));
        statements.addAll(dialect.analyse(scratches.get(KEYS).table(), key));
      }
      if (scratches.has(SCOPE)) {
        statements.addAll(dialect.indexForJoins(scratches.get(SCOPE).table(), listed));
        statements.addAll(dialect.analyse(scratches.get(SCOPE).table(), List.of()));
      }
      lease.run(session -> session.run(statements));
    }
    ready = true;
  }

  private String dedup(Scratch staged) {
    String losers =
        """
        SELECT arrival FROM (
            SELECT arrival,
              row_number() OVER (PARTITION BY %s ORDER BY priority DESC, arrival DESC) AS n
            FROM %s s) ranked
          WHERE n > 1"""
            .formatted(
                Column.list(
                    columns.key(), part -> dialect.exact("s." + part.staged(), part.type())),
                staged.rows());
    return dialect.deleteArrivals(staged.table(), losers);
  }

  /** The rows, with {@code arrival} to tell them apart. */
  public String rows() {
    return scratches.get(ROWS).rows();
  }

  /** The rows of a plain insert that are not among {@link #rows}. */
  public Optional<Cargo> cargo() {
    return cargo.filter(unused -> hasCargo);
  }

  /** The keys of rows that exist but are not being loaded. */
  public String keys() {
    return scratches.get(KEYS).rows();
  }

  /** A condition of literals that holds for each row {@code t} whose key is staged with a row. */
  public Optional<String> keySpan() {
    return keyWatch == null ? Optional.empty() : keyWatch.covers();
  }

  /** The values that the scope lists, if there are any. */
  public Optional<String> scope() {
    return scratches.has(SCOPE) ? Optional.of(scratches.get(SCOPE).rows()) : Optional.empty();
  }

  public long count() {
    return rows;
  }

  public long bytes() {
    return bytes;
  }

  public boolean hasRows() {
    return rows > 0 && scratches.has(ROWS);
  }

  public boolean hasKeys() {
    return scratches.has(KEYS);
  }

  public boolean hasRejects() {
    return scratches.has(REJECTS);
  }

  /** Whether a staged row or key is NULL there. If none is, plain equality matches them all. */
  public boolean hasNulls(Column column) {
    return withNulls.contains(column);
  }

  /** Whether a staged row holds a stand-in there. */
  public boolean hasStandIns(Column column) {
    return withFaults.contains(column);
  }

  /** The steps that save the rejects that are new. */
  public List<Commit.Step> saveRejects(String into, String instant) {
    return hasRejects() ? rejects.save(scratches.get(REJECTS).rows(), into, instant) : List.of();
  }

  public void discard() {
    cargo.ifPresent(Cargo::close);
    scratches.discard();
  }

  private Batch noted(List<Column> shape, List<Vector> vectors) {
    for (int i = 0; i < shape.size(); i++) {
      if (vectors.get(i).nullCount() > 0) {
        withNulls.add(shape.get(i));
      }
    }
    ready = false;
    return new Batch(vectors);
  }

  /** A transport writes by the vector's type, so a wrong one would corrupt values. */
  private void requireTypes(Batch batch, List<Column> shape) {
    List<String> given = batch.vectors().stream().map(vector -> stored(vector.type())).toList();
    List<String> expected = shape.stream().map(column -> stored(column.type())).toList();
    if (!given.equals(expected)) {
      throw new IllegalArgumentException("a batch of " + given + " was staged as " + expected);
    }
  }

  private String stored(Type type) {
    return dialect.columnType(type).name();
  }

  private static LongVector counting(long from, int step, int size) {
    LongVector numbers = new LongVector(Type.BIGINT, size);
    for (int row = 0; row < size; row++) {
      numbers.add(from + (long) step * row);
    }
    return numbers;
  }

  /** Ranks may come as the times that they are. A missing one loses to all others. */
  private static LongVector asBigint(LongVector ranks) {
    LongVector numbers = new LongVector(Type.BIGINT, ranks.size());
    for (int row = 0; row < ranks.size(); row++) {
      numbers.add(ranks.isNull(row) ? Long.MIN_VALUE : ranks.get(row));
    }
    return numbers;
  }
}
