package tidemark.plugins.snowflake;

import tidemark.adapters.destination.vendor.ColumnType;
import tidemark.adapters.destination.vendor.Limit;
import tidemark.ports.type.Type;

/** The type table. */
final class Types {
  static final int TEXT_BYTES = 128 << 20;
  private static final int BINARY_BYTES = 64 << 20;

  /** Without a length it would hold 16 MB. */
  private static final String VARCHAR = "VARCHAR(" + TEXT_BYTES + ")";

  private static final String INTEGER = "NUMBER(38,0)";

  private static final Limit TEXTS = Limit.text(TEXT_BYTES);

  /** VARIANT would reorder keys, refuse repeated ones and respell numbers, so JSON stays text. */
  private static final Limit DOCUMENTS = Limit.json(true).and(TEXTS);

  private Types() {}

  static ColumnType of(Type type) {
    return switch (type.kind()) {
      case BOOLEAN -> new ColumnType("BOOLEAN");
      case SMALLINT, INTEGER, BIGINT -> new ColumnType(INTEGER);
      case DECIMAL -> decimal((Type.Decimal) type);
      case REAL, DOUBLE -> new ColumnType("FLOAT");
      case NUMERIC, UUID, INTERVAL -> new ColumnType(VARCHAR);
      case TEXT -> new ColumnType(VARCHAR, TEXTS);
      case JSON -> new ColumnType(VARCHAR, DOCUMENTS);
      case BYTES -> new ColumnType("BINARY(" + BINARY_BYTES + ")", Limit.bytes(BINARY_BYTES));
      case DATE -> new ColumnType("DATE", Limit.STANDARD_DATES);
      case TIME -> new ColumnType("TIME(6)", Limit.STANDARD_TIMES);
      case TIMESTAMP -> new ColumnType("TIMESTAMP_NTZ(6)", Limit.STANDARD_TIMESTAMPS);
      case TIMESTAMPTZ -> new ColumnType("TIMESTAMP_LTZ(6)", Limit.STANDARD_TIMESTAMPS);
    };
  }

  static boolean isText(Type type) {
    return of(type).name().equals(VARCHAR);
  }

  static boolean isNumber(Type type) {
    return of(type).name().startsWith("NUMBER");
  }

  /** The type in which a Parquet file carries such values. */
  static Type inParquet(Type type) {
    if (isText(type)) {
      return Type.TEXT;
    }
    if (type.isInteger() && type.fitsLong()) {
      return Type.BIGINT;
    }
    return type.equals(Type.REAL) ? Type.DOUBLE : type;
  }

  private static ColumnType decimal(Type.Decimal type) {
    if (type.precision() > 38 || type.scale() > 37) {
      return new ColumnType(VARCHAR);
    }
    return new ColumnType(
        type.isInteger() ? INTEGER : "NUMBER(" + type.precision() + "," + type.scale() + ")",
        Limit.decimal(type));
  }
}
