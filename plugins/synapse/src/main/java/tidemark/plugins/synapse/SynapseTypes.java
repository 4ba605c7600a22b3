package tidemark.plugins.synapse;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tidemark.adapters.destination.vendor.ColumnType;
import tidemark.adapters.destination.vendor.Limit;
import tidemark.ports.batch.BytesVector;
import tidemark.ports.batch.LongVector;
import tidemark.ports.batch.Vector;
import tidemark.ports.destination.Layout;
import tidemark.ports.type.Type;

/** The type table. */
final class SynapseTypes {
  static final int MAX_PRECISION = 38;

  /** The most UTF-16 units in a text column that is not MAX, and so may be in a columnstore. */
  static final int SHORT_TEXT = 4000;

  /** What a stand-in keeps, leaving room for the hash that follows it in a key. */
  private static final int KEPT = SHORT_TEXT - 100;

  private SynapseTypes() {}

  static ColumnType of(Type type) {
    return switch (type.kind()) {
      case BOOLEAN -> new ColumnType("BIT");
      case SMALLINT, BIGINT -> new ColumnType(type.kind().name());
      case INTEGER -> new ColumnType("INT");
      case DECIMAL -> decimal((Type.Decimal) type);
      case NUMERIC -> shortText(null);
      case REAL -> new ColumnType("REAL", normal(Float.MIN_NORMAL));
      case DOUBLE -> new ColumnType("FLOAT", normal(Double.MIN_NORMAL));
      // A character may take two units.
      case TEXT ->
          type instanceof Type.Varchar sized && sized.characters() <= SHORT_TEXT / 2
              ? shortText(SynapseTypes::cut)
              : new ColumnType("NVARCHAR(MAX)");
      case JSON -> new ColumnType("NVARCHAR(MAX)", Limit.json(true));
      case BYTES -> new ColumnType("VARBINARY(MAX)");
      case UUID -> new ColumnType("UNIQUEIDENTIFIER");
      case DATE -> new ColumnType("DATE", Limit.STANDARD_DATES);
      case TIME -> new ColumnType("TIME(6)", Limit.STANDARD_TIMES);
      case TIMESTAMP -> new ColumnType("DATETIME2(6)", Limit.STANDARD_TIMESTAMPS);
      case TIMESTAMPTZ -> new ColumnType("DATETIMEOFFSET(6)", Limit.STANDARD_TIMESTAMPS);
      case INTERVAL -> new ColumnType("NVARCHAR(64)");
    };
  }

  static boolean isText(Type type) {
    return of(type).name().startsWith("NVARCHAR");
  }

  static boolean fitColumnstore(Layout layout) {
    return layout.fields().stream().noneMatch(field -> of(field.type()).name().endsWith("(MAX)"));
  }

  private static ColumnType decimal(Type.Decimal type) {
    return type.precision() > MAX_PRECISION ? shortText(null) : ColumnType.decimal("DECIMAL", type);
  }

  private static ColumnType shortText(@Nullable UnaryOperator<String> nearest) {
    return new ColumnType(
        "NVARCHAR(" + SHORT_TEXT + ")",
        new Limit(
            SynapseTypes::isShort, "the text is longer than " + SHORT_TEXT + " units", nearest));
  }

  private static boolean isShort(Vector vector, int row) {
    BytesVector text = (BytesVector) vector;
    if (text.length(row) <= SHORT_TEXT) {
      return true;
    }
    int units = 0;
    for (int at = text.start(row), end = at + text.length(row); at < end; at++) {
      int lead = text.data()[at] & 0xFF;
      units += lead >= 0xF0 ? 2 : (lead & 0xC0) == 0x80 ? 0 : 1;
    }
    return units <= SHORT_TEXT;
  }

  private static String cut(String text) {
    return text.length() <= KEPT
        ? text
        : text.substring(0, Character.isLowSurrogate(text.charAt(KEPT)) ? KEPT - 1 : KEPT);
  }

  private static Limit normal(double least) {
    return new Limit(
        (vector, row) -> {
          double size = Math.abs(((LongVector) vector).getDouble(row));
          return size == 0 || (size >= least && size <= Double.MAX_VALUE);
        },
        "Synapse holds no NaN, infinite or subnormal number",
        null);
  }
}
