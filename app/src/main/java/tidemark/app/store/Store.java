package tidemark.app.store;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import tidemark.app.secret.Secrets;
import tidemark.core.sync.Codec;
import tidemark.ports.failure.Failure;

/**
 * Keeps overrides and history. Each call is one transaction, and reading makes no store. Trouble is
 * a {@link Failure}, and a store of a newer release is {@link InvalidInput}.
 */
public final class Store {
  public static final String FILE = "store.db";
  public static final int EVENTS_OF_A_TABLE = 200;
  public static final Duration FLOWS_KEPT = Duration.ofDays(1);

  private final Database database;
  private final Migrations migrations;
  private final Codec codec;
  private final Secrets secrets;
  private final InstantSource clock;
  private volatile Instant hourPruned = Instant.MIN;

  private interface Recall<T> {
    List<T> from(History history) throws SQLException;
  }

  private interface Write {
    void to(Sql sql, long pipeline) throws SQLException;
  }

  Store(
      Database database, Migrations migrations, Codec codec, Secrets secrets, InstantSource clock) {
    this.database = database;
    this.migrations = migrations;
    this.codec = codec;
    this.secrets = secrets;
    this.clock = clock;
  }

  /** The embedded one of a state folder. Neither need exist yet. */
  public static Store in(Path folder, Codec codec, Secrets secrets, InstantSource clock) {
    return new Store(new SqliteFile(folder.resolve(FILE)), Migrations.ALL, codec, secrets, clock);
  }

  public String name() {
    return database.name();
  }

  public boolean exists() {
    return database.exists();
  }

  public Overrides overridesOf(PipelineKey pipeline) {
    return overrides(List.of(pipeline)).getOrDefault(pipeline, Overrides.NONE);
  }

  /** Those of the pipelines that it knows. */
  public Map<PipelineKey, Overrides> overrides(Collection<PipelineKey> pipelines) {
    Map<PipelineKey, Overrides> found = new HashMap<>();
    return read(
        found,
        sql -> {
          for (PipelineKey key : pipelines) {
            Optional<Long> id = find(sql, key);
            if (id.isPresent()) {
              found.put(key, overrides(sql, id.get()));
            }
          }
          return found;
        });
  }

  /** Notes where the pipeline now is, and sets what is changed of these tables. */
  public void change(PipelineKey key, Map<String, Change> changes, List<Event> events) {
    write(
        key,
        (sql, pipeline) -> {
          sql.execute(
              "UPDATE pipelines SET destination = ?, file = COALESCE(?, file) WHERE id = ?",
              key.destination(),
              key.file(),
              pipeline);
          for (Map.Entry<String, Change> change : changes.entrySet()) {
            sql.execute(
                "DELETE FROM overrides WHERE pipeline = ? AND table_name = ?",
                pipeline,
                change.getKey());
            if (!change.getValue().equals(Change.NONE)) {
              sql.execute(
                  "INSERT INTO overrides (pipeline, table_name, settings) VALUES (?, ?, ?)",
                  pipeline,
                  change.getKey(),
                  codec.write(change.getValue()));
            }
          }
          add(new History(sql, pipeline), events, List.of());
        });
  }

  public void record(PipelineKey key, List<Event> events, Collection<Flow> flows) {
    Instant now = clock.instant();
    write(
        key,
        (sql, pipeline) -> {
          add(new History(sql, pipeline), events, flows);
          if (!hourPruned.equals(now.truncatedTo(ChronoUnit.HOURS))) {
            History.forgetTheOld(sql, now);
            hourPruned = now.truncatedTo(ChronoUnit.HOURS);
          }
        });
  }

  /** Keeps these as their tables' latest, and adds each to the history. */
  public void verified(PipelineKey key, List<Verdict> verdicts) {
    write(
        key,
        (sql, pipeline) -> {
          for (Verdict verdict : verdicts) {
            new History(sql, pipeline).add(verdict, codec, secrets);
          }
        });
  }

  /** The latest of each table that has one. */
  public List<Verdict> verdicts(PipelineKey key) {
    return recall(key, history -> history.verdicts(codec));
  }

  /** The newest first. */
  public List<Event> events(PipelineKey key, String table, int most) {
    return recall(key, history -> history.events(table, most));
  }

  /** Each table's oldest first, without the minutes in which nothing moved. */
  public List<Flow> flows(PipelineKey key, List<String> tables, Instant since) {
    return recall(
        key,
        history -> {
          List<Flow> flows = new ArrayList<>();
          for (String table : tables) {
            flows.addAll(history.flows(table, since));
          }
          return flows;
        });
  }

  private <T> List<T> recall(PipelineKey key, Recall<T> recall) {
    return read(
        List.of(),
        sql -> {
          Optional<Long> id = find(sql, key);
          return id.isEmpty() ? List.of() : recall.from(new History(sql, id.get()));
        });
  }

  private void add(History history, List<Event> events, Collection<Flow> flows)
      throws SQLException {
    for (Event event : events) {
      history.add(event, secrets);
    }
    for (Flow flow : flows) {
      history.add(flow);
    }
  }

  private Overrides overrides(Sql sql, long pipeline) throws SQLException {
    Map<String, Change> changes = new TreeMap<>();
    sql.query(
            "SELECT table_name, settings FROM overrides WHERE pipeline = ?",
            row -> Map.entry(row.getString(1), codec.read(row.getString(2), Change.class)),
            pipeline)
        .forEach(change -> changes.put(change.getKey(), change.getValue()));
    return new Overrides(changes);
  }

  private static Optional<Long> find(Sql sql, PipelineKey key) throws SQLException {
    return sql
        .query(
            """
            SELECT id FROM pipelines WHERE name = ? AND (destination = ? OR file = ?)
            ORDER BY CASE WHEN destination = ? THEN 0 ELSE 1 END, id""",
            row -> row.getLong(1),
            key.name(),
            key.destination(),
            key.file(),
            key.destination())
        .stream()
        .findFirst();
  }

  private static long enrol(Sql sql, PipelineKey key) throws SQLException {
    long id = 1 + sql.query("SELECT MAX(id) FROM pipelines", row -> row.getLong(1)).get(0);
    sql.execute(
        "INSERT INTO pipelines (id, name, destination, file) VALUES (?, ?, ?, ?)",
        id,
        key.name(),
        key.destination(),
        key.file());
    return id;
  }

  private <T> T read(T withoutStore, Sql.Work<T> work) {
    return exists() ? transact(false, work) : withoutStore;
  }

  private void write(PipelineKey key, Write write) {
    transact(
        true,
        sql -> {
          Optional<Long> id = find(sql, key);
          write.to(sql, id.isPresent() ? id.get() : enrol(sql, key));
          return key;
        });
  }

  private <T> T transact(boolean writing, Sql.Work<T> work) {
    try (Connection connection = database.connect(writing)) {
      connection.setAutoCommit(false);
      Sql sql = new Sql(connection);
      migrations.apply(sql, name());
      T result = work.with(sql);
      // It commits, and unlike commit() does not have SQLite begin another transaction.
      connection.setAutoCommit(true);
      return result;
    } catch (IOException | SQLException | IllegalArgumentException e) {
      throw new Failure(
          Failure.Kind.OTHER,
          "The store %s cannot be %s (%s)."
              .formatted(
                  name(),
                  writing ? "written" : "read",
                  e instanceof IOException ? e : e.getMessage()),
          database.remedy(),
          e);
    }
  }
}
