package tidemark.plugins.bigquery;

import com.google.cloud.bigquery.StandardSQLTypeName;
import org.jspecify.annotations.Nullable;
import tidemark.adapters.destination.vendor.ColumnType;
import tidemark.adapters.destination.vendor.Limit;
import tidemark.ports.type.Type;

/** The type table. No type has a length or a scale, so most widenings change no column. */
final class Types {
  /** BigQuery loads Parquet rows of up to 50 MB. */
  static final int LONGEST = 40_000_000;

  private Types() {}

  /** BigQuery's JSON rounds large numbers, and its INTERVAL cannot be loaded from Parquet. */
  static StandardSQLTypeName stored(Type type) {
    return switch (type.kind()) {
      case BOOLEAN -> StandardSQLTypeName.BOOL;
      case SMALLINT, INTEGER, BIGINT -> StandardSQLTypeName.INT64;
      case DECIMAL -> decimal((Type.Decimal) type);
      case REAL, DOUBLE -> StandardSQLTypeName.FLOAT64;
      case NUMERIC, TEXT, JSON, UUID, INTERVAL -> StandardSQLTypeName.STRING;
      case BYTES -> StandardSQLTypeName.BYTES;
      case DATE -> StandardSQLTypeName.DATE;
      case TIME -> StandardSQLTypeName.TIME;
      case TIMESTAMP -> StandardSQLTypeName.DATETIME;
      case TIMESTAMPTZ -> StandardSQLTypeName.TIMESTAMP;
    };
  }

  static ColumnType columnType(Type type) {
    return new ColumnType(stored(type).name(), limit(type));
  }

  /** The type that a Parquet file must have to load into such a column. */
  static Type inFile(Type type) {
    return stored(type) == StandardSQLTypeName.STRING ? Type.TEXT : type;
  }

  static boolean clusters(Type type) {
    return switch (stored(type)) {
      case FLOAT64, BYTES, TIME -> false;
      default -> true;
    };
  }

  /** The literal of a value that the type's column holds, from its {@code Values.text}. */
  static String literal(Type type, String text) {
    return switch (stored(type)) {
      case BOOL, INT64 -> text;
      case STRING -> string(text);
      default -> stored(type) + " " + string(text);
    };
  }

  /** A quote cannot be doubled here, and a line cannot end within a string. */
  static String string(String text) {
    StringBuilder sql = new StringBuilder("'");
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if (next < ' ') {
        sql.append("\\u%04x".formatted((int) next));
      } else {
        sql.append(next == '\'' || next == '\\' ? "\\" : "").append(next);
      }
    }
    return sql.append('\'').toString();
  }

  private static StandardSQLTypeName decimal(Type.Decimal type) {
    int whole = type.precision() - type.scale();
    if (whole <= 29 && type.scale() <= 9) {
      return StandardSQLTypeName.NUMERIC;
    }
    return whole <= 38 && type.scale() <= 38
        ? StandardSQLTypeName.BIGNUMERIC
        : StandardSQLTypeName.STRING;
  }

  private static @Nullable Limit limit(Type type) {
    return switch (type.kind()) {
      case DECIMAL ->
          stored(type) == StandardSQLTypeName.STRING ? null : Limit.decimal((Type.Decimal) type);
      case REAL, DOUBLE -> Limit.unsignedZero("BigQuery");
      case TEXT -> Limit.text(LONGEST);
      case BYTES -> Limit.bytes(LONGEST);
      case JSON -> Limit.bytes(LONGEST).and(Limit.json(true));
      case DATE -> Limit.STANDARD_DATES;
      case TIME -> Limit.STANDARD_TIMES;
      case TIMESTAMP, TIMESTAMPTZ -> Limit.STANDARD_TIMESTAMPS;
      default -> null;
    };
  }
}
