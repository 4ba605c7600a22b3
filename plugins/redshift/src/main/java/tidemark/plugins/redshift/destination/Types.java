package tidemark.plugins.redshift.destination;

import java.time.LocalDate;
import tidemark.adapters.destination.vendor.ColumnType;
import tidemark.adapters.destination.vendor.Limit;
import tidemark.ports.batch.LongVector;
import tidemark.ports.type.Times;
import tidemark.ports.type.Type;

/** The type table. */
final class Types {
  /** Lengths count bytes. A source's own limit is only a hint, so all text gets the widest type. */
  static final int TEXT_BYTES = 65_535;

  /** VARBYTE goes further, but COPY takes no row of over 4 MB. */
  static final int BINARY_BYTES = 1_024_000;

  private static final String TEXT = "VARCHAR(" + TEXT_BYTES + ")";

  private static final LocalDate FIRST_DAY = LocalDate.of(-4712, 1, 1);
  private static final LocalDate LAST_DAY = LocalDate.of(294_276, 12, 31);

  private static final Limit WORDS = Limit.NO_NUL.and(Limit.text(TEXT_BYTES));
  private static final Limit DOCUMENTS = Limit.bytes(TEXT_BYTES).and(Limit.json(true));

  private Types() {}

  static ColumnType of(Type type) {
    return switch (type.kind()) {
      case BOOLEAN, SMALLINT, INTEGER, BIGINT, TIME -> new ColumnType(type.kind().name());
      case DECIMAL -> decimal((Type.Decimal) type);
      case NUMERIC -> new ColumnType(TEXT, Limit.bytes(TEXT_BYTES));
      case REAL -> new ColumnType("REAL", from(Float.MIN_NORMAL));
      case DOUBLE -> new ColumnType("DOUBLE PRECISION", from(Double.MIN_NORMAL));
      case TEXT -> new ColumnType(TEXT, WORDS);
      // SUPER would respell the document.
      case JSON -> new ColumnType(TEXT, DOCUMENTS);
      case BYTES -> new ColumnType("VARBYTE(" + BINARY_BYTES + ")", Limit.bytes(BINARY_BYTES));
      case UUID -> new ColumnType("VARCHAR(36)");
      // Redshift's intervals hold months or days, never both.
      case INTERVAL -> new ColumnType("VARCHAR(64)");
      case DATE ->
          new ColumnType("DATE", Limit.finite(FIRST_DAY.toEpochDay(), LAST_DAY.toEpochDay()));
      case TIMESTAMP, TIMESTAMPTZ ->
          new ColumnType(
              type.kind().name(),
              Limit.finite(FIRST_DAY.toEpochDay() * Times.MICROS_PER_DAY, Type.INFINITY - 1));
    };
  }

  /** Whether the column is a VARCHAR, which holds the value as {@code Values.text} spells it. */
  static boolean isText(Type type) {
    return switch (type.kind()) {
      case NUMERIC, TEXT, JSON, UUID, INTERVAL -> true;
      case DECIMAL -> ((Type.Decimal) type).precision() > 38 || ((Type.Decimal) type).scale() > 37;
      case BOOLEAN,
          SMALLINT,
          INTEGER,
          BIGINT,
          REAL,
          DOUBLE,
          BYTES,
          DATE,
          TIME,
          TIMESTAMP,
          TIMESTAMPTZ ->
          false;
    };
  }

  /** The type in which a Parquet file carries such values. */
  static Type inParquet(Type type) {
    if (isText(type)) {
      return Type.TEXT;
    }
    return type instanceof Type.Decimal decimal ? stored(decimal) : type;
  }

  /** Nineteen digits are kept in 64 bits, which the highest of them overflow. */
  private static Type.Decimal stored(Type.Decimal type) {
    return type.precision() == 19 ? new Type.Decimal(20, type.scale()) : type;
  }

  private static ColumnType decimal(Type.Decimal type) {
    if (isText(type)) {
      return of(Type.NUMERIC);
    }
    return new ColumnType(
        "DECIMAL(" + stored(type).precision() + "," + type.scale() + ")", Limit.decimal(type));
  }

  private static Limit from(double smallest) {
    return new Limit(
        (vector, row) -> {
          double size = Math.abs(((LongVector) vector).getDouble(row));
          return !(size > 0 && size < smallest);
        },
        "the number is too close to zero for the destination",
        null);
  }
}
