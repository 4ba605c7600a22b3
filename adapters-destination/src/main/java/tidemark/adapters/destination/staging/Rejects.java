package tidemark.adapters.destination.staging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Consumer;
import tidemark.adapters.destination.vendor.Commit;
import tidemark.adapters.destination.vendor.Dialect;
import tidemark.adapters.destination.vendor.Hashes;
import tidemark.adapters.destination.vendor.Parts;
import tidemark.ports.batch.Batch;
import tidemark.ports.batch.BytesVector;
import tidemark.ports.batch.LongVector;
import tidemark.ports.batch.Values;
import tidemark.ports.batch.Vector;
import tidemark.ports.destination.Layout.Field;
import tidemark.ports.destination.Reject;
import tidemark.ports.type.Type;

/** The rows of {@code _tm_rejects}. */
public final class Rejects {
  public static final String TABLE = "_tm_rejects";

  /** The version of the table's format, which each row carries. */
  private static final int FORMAT = 1;

  /** A key is there to find the row by, and a keyless row may be huge. */
  private static final int KEY_CHARACTERS = 500;

  /** The most bytes that one UTF-16 unit of an original takes, which is NUL as an escape. */
  private static final int ESCAPE_BYTES = 6;

  /** Ends the reason of a reject that holds a whole row. */
  private static final String LEFT_OUT = "; it is in the key, so the row is left out";

  /** The type of a name or an id. */
  public static final Type NAME = Type.parse("varchar(1024)");

  /** The id is a hash of table, row, column, original and part. */
  private static final List<Field> STAGED =
      List.of(
          column("row_key", Type.TEXT),
          column("column_name", NAME),
          column("reason", Type.TEXT),
          column("original", Type.TEXT),
          column("original_bytes", Type.BYTES),
          column("part", Type.INTEGER),
          column("id", NAME));

  private final Dialect dialect;
  private final String table;
  private final Columns columns;
  private boolean split;

  Rejects(Dialect dialect, String table, Columns columns) {
    this.dialect = dialect;
    this.table = table;
    this.columns = columns;
  }

  /** The columns of {@link #TABLE}. */
  public static List<Field> columns() {
    List<Field> all = new ArrayList<>(List.of(column("table_name", NAME)));
    all.addAll(STAGED);
    all.add(column("rejected_at", Type.timestamptz(6)));
    all.add(column("format", Type.INTEGER));
    return all;
  }

  /** The query for the newest that meet a condition, in the order of {@link Reject}'s parts. */
  public static String latest(Dialect dialect, String rejects, String condition, int most) {
    return """
        SELECT %1$s, row_key, column_name, reason, original
        FROM (SELECT r.*, row_number() OVER (ORDER BY rejected_at DESC, id) AS n FROM %2$s r
          WHERE %3$s AND part = 1) ranked
        WHERE n <= %4$s ORDER BY n"""
        .formatted(
            dialect.convert("rejected_at", Type.timestamptz(6), Type.TEXT),
            rejects,
            condition,
            most);
  }

  /** The condition that a reject shows one of these fields: as its value, its key or its row. */
  public static String showing(Dialect dialect, List<String> fields) {
    StringJoiner any = new StringJoiner(" OR ", "(", ")");
    any.add(contains(dialect, "reason", LEFT_OUT));
    for (String field : fields) {
      any.add("column_name = " + dialect.literal(field));
      any.add(contains(dialect, "row_key", quoted(field) + ":"));
    }
    return any.toString();
  }

  /** Unlike LIKE, this needs no escapes, and reads the same in every warehouse. */
  private static String contains(Dialect dialect, String column, String text) {
    return "REPLACE(%1$s, %2$s, '') <> %1$s".formatted(column, dialect.literal(text));
  }

  List<Field> shape() {
    return STAGED;
  }

  /** Copies those of the staged rejects that are new. A value counts once, by its first part. */
  List<Commit.Step> save(String scratch, String rejects, String instant) {
    String sql =
        """
        INSERT INTO %1$s (%2$s)
        SELECT %3$s, %4$s, %5$s, %6$s
        FROM (SELECT s.*, row_number() OVER (PARTITION BY id ORDER BY part) AS n FROM %7$s s) s
        WHERE n = 1 AND NOT EXISTS (SELECT 1 FROM %1$s r WHERE r.id = s.id) AND part"""
            .formatted(
                rejects,
                columns().stream().map(field -> dialect.quote(field.name())).collect(joining(", ")),
                dialect.literal(table),
                STAGED.stream().map(Field::name).collect(joining(", ")),
                instant,
                FORMAT,
                scratch);
    Commit.Step first = new Commit.Step(sql + " = 1", List.of(Commit.Count.REJECTED));
    return split ? List.of(first, new Commit.Step(sql + " > 1", List.of())) : List.of(first);
  }

  /** Describes the faults of a batch, in batches of bounded size. */
  void describe(Batch rows, List<Screen.Fault> faults, Consumer<Batch> sink) {
    int longest = dialect.longestText() / ESCAPE_BYTES;
    Batch rejects = empty(16);
    for (Screen.Fault fault : faults) {
      String name = columns.loaded().get(fault.column()).field().name();
      String original =
          fault.wholeRow()
              ? json(rows, fault.row(), columns.loaded(), Integer.MAX_VALUE)
              : requireNonNull(Values.original(rows.vectors().get(fault.column()), fault.row()));
      String identity = json(rows, fault.row(), columns.identity(), Integer.MAX_VALUE);
      String id = Hashes.of(String.join("\0", table, identity, name, original));
      String shown =
          identity.length() <= KEY_CHARACTERS
              ? identity
              : json(rows, fault.row(), columns.identity(), KEY_CHARACTERS);
      String key = Parts.of(shown, longest).get(0);
      String reason = fault.wholeRow() ? fault.reason() + LEFT_OUT : fault.reason();
      int number = 0;
      for (String part : Parts.of(original, longest)) {
        split |= ++number > 1;
        List<String> texts = List.of(key, name, reason, part);
        for (int i = 0; i < texts.size(); i++) {
          Values.add(rejects.vectors().get(i), texts.get(i).replace("\0", "\\u0000"));
        }
        ((BytesVector) rejects.vectors().get(4)).add(part.getBytes(UTF_8));
        ((LongVector) rejects.vectors().get(5)).add(number);
        Values.add(rejects.vectors().get(6), number == 1 ? id : id + "-" + number);
      }
      if (rejects.bytes() >= Batch.TARGET_BYTES) {
        sink.accept(rejects);
        rejects = empty(rejects.rows());
      }
    }
    sink.accept(rejects);
  }

  private static Batch empty(int rows) {
    return new Batch(STAGED.stream().map(column -> Vector.of(column.type(), rows)).toList());
  }

  private String json(Batch rows, int row, List<Column> chosen, int maxCharacters) {
    StringJoiner json = new StringJoiner(",", "{", "}");
    for (Column column : chosen) {
      String text = Values.original(rows.vectors().get(columns.loaded().indexOf(column)), row);
      if (text != null && text.codePointCount(0, text.length()) > maxCharacters) {
        text = text.substring(0, text.offsetByCodePoints(0, maxCharacters)) + "…";
      }
      json.add(quoted(column.field().name()) + ":" + (text == null ? "null" : quoted(text)));
    }
    return json.toString();
  }

  private static String quoted(String text) {
    StringBuilder json = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if (next < ' ') {
        json.append("\\u").append(HexFormat.of().toHexDigits(next));
      } else {
        json.append(next == '"' || next == '\\' ? "\\" : "").append(next);
      }
    }
    return json.append('"').toString();
  }

  private static Field column(String name, Type type) {
    return new Field(name, type, true, false);
  }
}
