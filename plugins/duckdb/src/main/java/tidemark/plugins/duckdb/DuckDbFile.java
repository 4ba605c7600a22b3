package tidemark.plugins.duckdb;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import org.duckdb.DuckDBConnection;
import org.slf4j.LoggerFactory;
import tidemark.adapters.destination.jdbc.JdbcSession;
import tidemark.adapters.destination.vendor.Session;
import tidemark.ports.failure.Failure;

/** A database file. The driver gives all connections to one file the same engine. */
record DuckDbFile(Path path, long memoryMib) {

  private static final Object OPENING = new Object();

  private static final List<String> TUNING =
      List.of(
          "SET GLOBAL write_buffer_row_group_count = 1",
          // Automatic checkpoints also compress scratch tables, which triples the time to stage.
          "SET GLOBAL wal_autocheckpoint = '1000TB'",
          // A little compaction at each checkpoint, instead of doubling a first load's file.
          "SET GLOBAL max_vacuum_tasks = 1",
          // A name that is free would otherwise be compared with all others, to suggest one.
          "SET GLOBAL catalog_error_max_schemas = 0",
          "SET GLOBAL preserve_insertion_order = false");

  Connection connect() throws SQLException {
    Optional<Failure> obstacle = obstacle();
    if (obstacle.isPresent()) {
      throw obstacle.get();
    }
    Properties settings = new Properties();
    settings.setProperty("storage_compatibility_version", "v1.0.0");
    settings.setProperty("autoinstall_known_extensions", "false");
    synchronized (OPENING) {
      try {
        Path real = realPath();
        Files.createDirectories(requireNonNull(real.getParent()));
        // Without the prefix, a CSV or SQLite file of this name would open as something else.
        Connection connection =
            DuckDBConnection.newConnection("jdbc:duckdb:duckdb:" + real, false, null, settings);
        try {
          setUp(new JdbcSession(connection), Path.of(real + ".tmp"));
          return connection;
        } catch (SQLException | IOException e) {
          connection.close();
          throw e;
        }
      } catch (IOException e) {
        throw new SQLException("IO Error: " + e, e);
      }
    }
  }

  /** Moves the write-ahead log into the file, if it is longer than so many bytes. */
  void checkpointBeyond(long bytes) {
    try {
      if (Path.of(realPath() + ".wal").toFile().length() > bytes) {
        try (Connection connection = connect()) {
          // A checkpoint that runs out of memory stops the engine, for all tables.
          Memory.unlimited(new JdbcSession(connection), "CHECKPOINT");
        }
      }
    } catch (IOException | SQLException | Failure e) {
      LoggerFactory.getLogger(DuckDbFile.class)
          .debug("The log is left for later: {}", e.getMessage());
    }
  }

  /** Why the file cannot be written, if that shows without opening it. */
  Optional<Failure> obstacle() {
    if (path.toString().contains(";") || path.toString().contains("?")) {
      return Optional.of(
          Failure.refused(
              "DuckDB's driver cannot open " + path + ", as the path holds ';' or '?'.",
              "Choose another path."));
    }
    if (Files.isDirectory(path)) {
      return Optional.of(
          Failure.refused(path + " is a folder.", "Name a file, such as duckdb:warehouse.duckdb."));
    }
    Path nearest = folder();
    while (!Files.exists(nearest) && nearest.getParent() != null) {
      nearest = nearest.getParent();
    }
    boolean folderWritable = Files.isDirectory(nearest) && Files.isWritable(nearest);
    return folderWritable && (!Files.exists(path) || Files.isWritable(path))
        ? Optional.empty()
        : Optional.of(
            new Failure(
                Failure.Kind.DENIED,
                "The file " + path + " cannot be written.",
                "Choose another path, or make "
                    + (folderWritable ? path : nearest + " a folder that is")
                    + " writable for this user. The service can write only in /var/lib/tidemark."));
  }

  /** Runs once for each start of the engine, which one of its own settings shows. */
  private void setUp(Session session, Path spills) throws SQLException, IOException {
    if (session.holds("SELECT current_setting('preserve_insertion_order')")) {
      removeSpills(spills);
      session.update(
          "SET GLOBAL temp_directory = " + new DuckDbDialect().literal(spills.toString()));
      Memory.limit(session, memoryMib);
      session.run(TUNING);
    }
  }

  /** A killed process leaves them behind. We hold the file's lock, so nobody is using them. */
  private static void removeSpills(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return;
    }
    try (DirectoryStream<Path> spills = Files.newDirectoryStream(folder, "duckdb_temp_*")) {
      for (Path spill : spills) {
        Files.delete(spill);
      }
    }
    folder.toFile().delete(); // Unless it holds something else.
  }

  /** The driver tells engines apart by the path's spelling. */
  private Path realPath() throws IOException {
    return path.toFile().getCanonicalFile().toPath();
  }

  private Path folder() {
    return requireNonNullElse(path.getParent(), path);
  }
}
