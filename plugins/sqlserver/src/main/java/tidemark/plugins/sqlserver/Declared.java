package tidemark.plugins.sqlserver;

import static java.util.Objects.requireNonNullElse;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tidemark.ports.source.Column;
import tidemark.ports.source.Column.Quirk;
import tidemark.ports.type.Type;

/**
 * A type in SQL Server's words, such as {@code varchar(20) COLLATE Latin1_General_CI_AS}.
 *
 * @param size the length, the precision, or a time's digits after the second; 0 for none or max
 * @param collation given only for text that is not Unicode
 */
record Declared(String name, int size, int scale, @Nullable String collation) {
  private static final Pattern WORDS =
      Pattern.compile("(.*?)(?:\\((?:(\\d+)(?:,(\\d+))?|[^)]*)\\))?(?: COLLATE (\\w+))?");

  /** Those that the driver reads, and that can be sorted. */
  private static final Set<String> ORDINARY =
      Set.of(
          """
          bit tinyint smallint int bigint decimal numeric money smallmoney real float date time
          smalldatetime datetime datetime2 datetimeoffset uniqueidentifier char varchar nchar nvarchar
          binary varbinary"""
              .split("\\s"));

  static final String ROWVERSION = "rowversion";

  /** Stands for any .NET type that is not SQL Server's own. */
  private static final String ASSEMBLY = "assembly type";

  private static final Set<String> BUILT_IN = Set.of("hierarchyid", "geography", "geometry");

  /** The column that a row of {@code sp_describe_first_result_set} describes. */
  static Column column(ResultSet row) throws SQLException {
    String words = row.getString("system_type_name");
    if (row.getInt("system_type_id") == 240) {
      String name = String.valueOf(row.getString("user_type_name"));
      words = BUILT_IN.contains(name) ? name : ASSEMBLY;
    } else if (words.equals("timestamp")) {
      words = ROWVERSION;
    } else if (words.startsWith("char") || words.startsWith("varchar")) {
      words += " COLLATE " + row.getString("collation_name");
    }
    Declared declared = parse(words);
    return new Column(
            row.getString("name"),
            declared.type(),
            words,
            row.getBoolean("is_nullable"),
            words.equals(ROWVERSION))
        .with(Quirk.FINE, declared.hasSevenDigits())
        .with(Quirk.OFFSET, declared.is("datetimeoffset"));
  }

  static Declared of(Column column) {
    return parse(column.declared());
  }

  private static Declared parse(String words) {
    Matcher parts = WORDS.matcher(words);
    if (!parts.matches()) {
      throw new IllegalArgumentException(words);
    }
    return new Declared(
        parts.group(1),
        Integer.parseInt(requireNonNullElse(parts.group(2), "0")),
        Integer.parseInt(requireNonNullElse(parts.group(3), "0")),
        parts.group(4));
  }

  boolean is(String other) {
    return name.equals(other);
  }

  boolean isOrdinary() {
    return ORDINARY.contains(name);
  }

  boolean isSortable() {
    return isOrdinary() || is(ROWVERSION) || is("hierarchyid");
  }

  /** Whether it is a time in steps of 100 ns, which no {@link Type} holds. */
  boolean hasSevenDigits() {
    return size == 7 && (is("time") || is("datetime2") || is("datetimeoffset"));
  }

  private Type type() {
    return switch (name) {
      case "bit" -> Type.BOOLEAN;
      case "tinyint", "smallint" -> Type.SMALLINT;
      case "int" -> Type.INTEGER;
      case "bigint", ROWVERSION -> Type.BIGINT;
      case "decimal", "numeric" -> new Type.Decimal(size, scale);
      case "money" -> new Type.Decimal(19, 4);
      case "smallmoney" -> new Type.Decimal(10, 4);
      case "real" -> Type.REAL;
      case "float" -> Type.DOUBLE;
      case "date" -> Type.DATE;
      case "time" -> Type.TIME;
      case "smalldatetime" -> Type.timestamp(0);
      case "datetime" -> Type.timestamp(3);
      case "datetime2" -> Type.timestamp(Math.min(size, 6));
      case "datetimeoffset" -> Type.timestamptz(Math.min(size, 6));
      case "uniqueidentifier" -> Type.UUID;
      case "char", "varchar", "nchar", "nvarchar" -> size == 0 ? Type.TEXT : new Type.Varchar(size);
      case "binary", "varbinary", "image", ASSEMBLY -> Type.BYTES;
      case "json" -> Type.JSON;
      default -> Type.TEXT;
    };
  }
}
