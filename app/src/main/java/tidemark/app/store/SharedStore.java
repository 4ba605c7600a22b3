package tidemark.app.store;

import java.time.Duration;
import java.time.InstantSource;
import java.util.Optional;
import java.util.function.Consumer;
import javax.sql.DataSource;
import tidemark.app.secret.Secrets;
import tidemark.core.sync.Cache;
import tidemark.core.sync.Codec;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.failure.Failure;

/** All that is kept in a PostgreSQL store. It connects when it is first used. */
public final class SharedStore {
  /** Not "tidemark": a schema of a user's name would become that user's default. */
  private static final String SCHEMA = "tidemark_store";

  /** After trouble, notes are passed over for so long, or each table would wait for a time-out. */
  private static final Duration RESPITE = Duration.ofSeconds(5);

  /** Every poll writes one, and none is worth waiting for the disk. */
  private static final String PUT =
      """
      INSERT INTO notes VALUES (?, ?, ?) ON CONFLICT (shelf, table_name) DO UPDATE SET note = excluded.note
      RETURNING set_config('synchronous_commit', 'off', true)""";

  private final PostgresDatabase database;
  private final String place;
  private volatile long troubledUntil = System.nanoTime();

  public SharedStore(Endpoint endpoint, DataSource server) {
    String schema = endpoint.options().getOrDefault("schema", SCHEMA);
    this.database = new PostgresDatabase(endpoint.toString(), schema, server);
    this.place = endpoint.path() + "." + schema;
  }

  /** Its database and schema, which are the same by whatever address it is reached. */
  public String place() {
    return place;
  }

  public Store store(Codec codec, Secrets secrets, InstantSource clock) {
    return new Store(database, Migrations.ALL, codec, secrets, clock);
  }

  public Jobs jobs() {
    return new Jobs(database);
  }

  public Members members() {
    return new Members(database);
  }

  public Turns turns() {
    return new Turns(database);
  }

  /** One note for each table, in place of a folder of them. */
  public Cache notes(String shelf, Consumer<Failure> trouble) {
    return new Cache() {
      @Override
      public Optional<String> get(String table) {
        if (isTroubled() || !database.exists()) {
          return Optional.empty();
        }
        return quietly(
            trouble,
            sql ->
                sql
                    .query(
                        "SELECT note FROM notes WHERE shelf = ? AND table_name = ?",
                        row -> row.getString(1),
                        shelf,
                        table)
                    .stream()
                    .findFirst());
      }

      @Override
      public void put(String table, String text) {
        quietly(
            trouble,
            sql -> {
              sql.execute(PUT, shelf, table, text);
              return Optional.empty();
            });
      }
    };
  }

  private Optional<String> quietly(Consumer<Failure> trouble, Sql.Work<Optional<String>> work) {
    try {
      return isTroubled() ? Optional.empty() : database.run(work);
    } catch (Failure failure) {
      troubledUntil = System.nanoTime() + RESPITE.toNanos();
      trouble.accept(failure);
      return Optional.empty();
    }
  }

  private boolean isTroubled() {
    return System.nanoTime() - troubledUntil < 0;
  }
}
