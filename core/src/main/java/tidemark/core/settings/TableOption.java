package tidemark.core.settings;

import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tidemark.ports.destination.Deletes;
import tidemark.ports.type.Type;

/**
 * An option of a table. This one declaration gives its name, its type, its default and its help.
 *
 * @param <T> the type of its value
 */
public record TableOption<T>(
    String name, Shape shape, @Nullable T defaultValue, String description) {
  /** How a value is written, and the Java type that it becomes. */
  public enum Shape {
    /** {@code Boolean}. */
    FLAG,
    /** {@code Long}, from 1. */
    COUNT,
    /** {@code String}. */
    TEXT,
    /** {@code List<String>}, written as one name or a list. */
    NAMES,
    /** {@code Duration}, not negative. */
    DURATION,
    /** {@code ZoneId}. */
    ZONE,
    /** {@link Mode}. */
    MODE,
    /** {@link Write}. */
    WRITE,
    /** {@code Deletes}. */
    DELETES,
    /** {@code Map<String, Type>}. */
    TYPES,
    /** {@link ReconcileEvery}. */
    RECONCILE_EVERY
  }

  public static final TableOption<Boolean> ENABLED =
      new TableOption<>("enabled", Shape.FLAG, true, "Whether the table is replicated.");
  public static final TableOption<Mode> MODE =
      new TableOption<>("mode", Shape.MODE, Mode.AUTO, "How the table is read.");
  public static final TableOption<List<String>> KEY =
      new TableOption<>(
          "key", Shape.NAMES, null, "The columns that identify a row. Default: discovered.");
  public static final TableOption<String> CURSOR =
      new TableOption<>(
          "cursor", Shape.TEXT, null, "The timestamp or incrementing column. Default: discovered.");
  public static final TableOption<ZoneId> CURSOR_TIMEZONE =
      new TableOption<>(
          "cursor_timezone",
          Shape.ZONE,
          null,
          "The zone in which a zoneless cursor is written. Default: the source's.");
  public static final TableOption<Write> WRITE =
      new TableOption<>(
          "write", Shape.WRITE, null, "How the table is written. Default: by mode and key.");
  public static final TableOption<Deletes> DELETES =
      new TableOption<>(
          "deletes",
          Shape.DELETES,
          Deletes.SOFT,
          "What happens to a row that the source no longer has.");
  public static final TableOption<Duration> LOOKBACK =
      new TableOption<>(
          "lookback", Shape.DURATION, Duration.ofMinutes(5), "How late a commit may be.");
  public static final TableOption<Duration> DELAY =
      new TableOption<>("delay", Shape.DURATION, Duration.ZERO, "How long new rows are held back.");
  public static final TableOption<ReconcileEvery> RECONCILE_EVERY =
      new TableOption<>(
          "reconcile_every",
          Shape.RECONCILE_EVERY,
          ReconcileEvery.DEFAULT,
          "How often to look for deletes (keys) and for silent updates (values).");
  public static final TableOption<Boolean> STOP_ON_GAP =
      new TableOption<>(
          "stop_on_gap", Shape.FLAG, false, "Wait at a missing id until it can no longer commit.");
  public static final TableOption<Boolean> HISTORICAL =
      new TableOption<>(
          "historical", Shape.FLAG, true, "Load the rows that exist when replication starts.");
  public static final TableOption<Long> MAX_ROWS =
      new TableOption<>("max_rows", Shape.COUNT, null, "Fail a full load of more rows than this.");
  public static final TableOption<Duration> EVERY =
      new TableOption<>("every", Shape.DURATION, null, "The table's own interval between polls.");
  public static final TableOption<String> START =
      new TableOption<>("start", Shape.TEXT, null, "Skip rows whose cursor is below this value.");
  public static final TableOption<String> WHERE =
      new TableOption<>(
          "where", Shape.TEXT, null, "A condition, in the source's SQL, that rows must meet.");
  public static final TableOption<String> QUERY =
      new TableOption<>("query", Shape.TEXT, null, "A SELECT to read in place of a table.");
  public static final TableOption<String> AS =
      new TableOption<>("as", Shape.TEXT, null, "The table's name in the destination.");
  public static final TableOption<List<String>> COLUMNS =
      new TableOption<>("columns", Shape.NAMES, null, "The only columns to copy.");
  public static final TableOption<List<String>> EXCLUDE =
      new TableOption<>(
          "exclude",
          Shape.NAMES,
          List.of(),
          "Columns that are never read, and whose stored values are erased.");
  public static final TableOption<List<String>> HASH =
      new TableOption<>(
          "hash",
          Shape.NAMES,
          List.of(),
          "Columns that are replaced by their HMAC under hash_key.");
  public static final TableOption<Map<String, Type>> TYPES =
      new TableOption<>("types", Shape.TYPES, Map.of(), "Columns with the type to load them as.");
  public static final TableOption<String> INSERT_QUERY =
      new TableOption<>(
          "insert_query", Shape.TEXT, null, "In audit mode, the SELECT that finds inserted rows.");
  public static final TableOption<String> UPDATE_QUERY =
      new TableOption<>(
          "update_query", Shape.TEXT, null, "In audit mode, the SELECT that finds updated rows.");
  public static final TableOption<Duration> START_OFFSET =
      new TableOption<>(
          "start_offset",
          Shape.DURATION,
          Duration.ZERO,
          "In audit mode, how far to move the window's start back.");
  public static final TableOption<Duration> END_OFFSET =
      new TableOption<>(
          "end_offset",
          Shape.DURATION,
          Duration.ZERO,
          "In audit mode, how far to move the window's end back.");

  public static final TableOption<String> TRACKS =
      new TableOption<>(
          "tracks",
          Shape.TEXT,
          null,
          "For a query, the table whose change tracking says which keys changed.");
  public static final TableOption<String> PARENT =
      new TableOption<>(
          "parent",
          Shape.TEXT,
          null,
          "The table whose lines these rows are. When one of its rows changes, they are replaced.");
  public static final TableOption<List<String>> PARENT_KEY =
      new TableOption<>("parent_key", Shape.NAMES, null, "The columns that hold the parent's key.");
  public static final TableOption<String> PARENT_CURSOR =
      new TableOption<>(
          "parent_cursor",
          Shape.TEXT,
          null,
          "The parent's last-modified column. Default: discovered.");

  public static final List<TableOption<?>> ALL =
      List.of(
          ENABLED,
          MODE,
          KEY,
          CURSOR,
          CURSOR_TIMEZONE,
          WRITE,
          DELETES,
          LOOKBACK,
          DELAY,
          RECONCILE_EVERY,
          STOP_ON_GAP,
          HISTORICAL,
          MAX_ROWS,
          EVERY,
          START,
          WHERE,
          QUERY,
          AS,
          COLUMNS,
          EXCLUDE,
          HASH,
          TYPES,
          INSERT_QUERY,
          UPDATE_QUERY,
          START_OFFSET,
          END_OFFSET,
          TRACKS,
          PARENT,
          PARENT_KEY,
          PARENT_CURSOR);
}
