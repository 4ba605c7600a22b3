package tidemark.testkit.source;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.function.Executable;
import tidemark.ports.batch.Values;
import tidemark.ports.batch.Vector;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.failure.Failure;
import tidemark.ports.filter.Filter;
import tidemark.ports.source.Column;
import tidemark.ports.source.Relation;
import tidemark.ports.source.Selection;
import tidemark.ports.source.Snapshot;
import tidemark.ports.source.Source;
import tidemark.ports.source.SourceTable;

/** Tests that share one database and one source, with the words that they are written in. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(value = 2, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@SuppressWarnings("NullAway.Init")
public abstract class SourceCase {
  protected SourceFixture fixture;
  protected Source source;
  private int tables;

  protected abstract SourceFixture newFixture() throws Exception;

  @BeforeAll
  final void openSource() throws Exception {
    fixture = newFixture();
    source = fixture.connector().open(fixture.endpoint());
  }

  @AfterAll
  final void closeSource() throws SQLException {
    if (source != null) {
      source.close();
      fixture.close();
    }
  }

  protected final void execute(String... statements) throws SQLException {
    try (var connection = fixture.connect();
        var statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      for (String sql : statements) {
        fixture.execute(statement, sql);
      }
    }
  }

  protected final boolean lacks(Lack lack) {
    return fixture.lacks().contains(lack);
  }

  /** A timestamp's last step, as digits after the second. */
  protected final String tick() {
    return lacks(Lack.MICROSECONDS) ? ".001" : ".000001";
  }

  /** Creates a table under a new name. The rows are given as VALUES takes them. */
  protected final String create(String columns, String rows) throws SQLException {
    String name = "t" + ++tables;
    String create = "CREATE TABLE " + name + " (" + columns + ")";
    if (rows.isEmpty()) {
      execute(create);
    } else {
      execute(create, "INSERT INTO " + name + " VALUES " + rows);
    }
    return name;
  }

  /** Rows for {@link #create}, numbered from 0. */
  protected static String rows(int count, IntFunction<Object> values) {
    return IntStream.range(0, count)
        .mapToObj(i -> "(" + values.apply(i) + ")")
        .collect(joining(","));
  }

  protected final SourceTable describe(String table) {
    return source.describe(new Relation.Table(table));
  }

  protected final Selection all(String table) {
    return all(describe(table));
  }

  protected static Selection all(SourceTable table) {
    return new Selection(table, table.columns().stream().map(Column::name).toList(), Filter.ALL);
  }

  protected final Selection query(String sql) {
    return all(source.describe(new Relation.Query(fixture.translate(sql), Map.of())));
  }

  protected static Filter range(String column, @Nullable String from, @Nullable String until) {
    return new Filter.Range(
        List.of(column),
        from == null ? null : List.of(from),
        until == null ? null : List.of(until));
  }

  protected final List<String> read(Selection selection) {
    try (Snapshot snapshot = source.snapshot()) {
      return read(snapshot, selection);
    }
  }

  /** Each row as its values' texts between bars. A misfit is as in {@link Sample}. */
  protected static List<String> read(Snapshot snapshot, Selection selection) {
    List<String> rows = new ArrayList<>();
    snapshot.read(
        selection,
        batch -> {
          assertThat(batch.rows()).isPositive();
          assertThat(batch.vectors().stream().map(Vector::type))
              .isEqualTo(
                  selection.columns().stream()
                      .map(c -> selection.table().column(c).type())
                      .toList());
          IntStream.range(0, batch.rows())
              .mapToObj(
                  row -> batch.vectors().stream().map(v -> text(v, row)).collect(joining("|")))
              .forEach(rows::add);
        });
    return rows;
  }

  private static String text(Vector vector, int row) {
    String text = Values.text(vector, row);
    Vector.Misfit misfit = vector.misfitAt(row);
    return misfit == null
        ? requireNonNullElse(text, "NULL")
        : requireNonNullElse(text, "") + "!" + misfit.original();
  }

  /** Another source on the same database, for the caller to close. */
  protected final Source open(Map<String, String> options) {
    return open(fixture.endpoint().user(), fixture.endpoint().password(), options);
  }

  protected final Source open(
      @Nullable String user, @Nullable String password, Map<String, String> options) {
    Endpoint own = fixture.endpoint();
    Map<String, String> all = new HashMap<>(own.options());
    all.putAll(options);
    return fixture
        .connector()
        .open(new Endpoint(own.scheme(), own.host(), own.port(), own.path(), user, password, all));
  }

  protected static Failure failure(Failure.Kind kind, Executable action) {
    Failure failure = assertThrows(Failure.class, action);
    assertThat(failure.kind()).as(failure.getMessage()).isEqualTo(kind);
    assertThat(failure.remedy()).isNotBlank();
    return failure;
  }
}
