package tidemark.plugins.sqlite;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import org.sqlite.Function;
import org.sqlite.core.Codes;
import tidemark.ports.batch.BytesVector;
import tidemark.ports.batch.LongVector;
import tidemark.ports.batch.Values;
import tidemark.ports.batch.Vector;
import tidemark.ports.type.Type;

/** The SQL functions that SQLite lacks. They exist only on our own connections. */
final class SqliteFunctions {
  /**
   * For the types that have several spellings, a function that gives the value as it is read.
   * Filters therefore cannot disagree with reads.
   */
  static final Map<Type, String> READERS =
      Map.of(
          Type.BOOLEAN,
          "tm_boolean",
          Type.UUID,
          "tm_uuid",
          Type.DATE,
          "tm_date",
          Type.TIME,
          "tm_time",
          Type.timestamp(6),
          "tm_timestamp",
          Type.timestamptz(6),
          "tm_timestamptz");

  private SqliteFunctions() {}

  static void register(Connection connection) throws SQLException {
    int pure = Function.FLAG_DETERMINISTIC;
    for (var reader : READERS.entrySet()) {
      Function.create(connection, reader.getValue(), new Read(reader.getKey()), 1, pure);
      Function.create(
          connection, reader.getValue() + "_is_cut", new IsCut(reader.getKey()), 1, pure);
      Function.create(connection, reader.getValue() + "_text", new Spell(reader.getKey()), 1, pure);
    }
    Function.create(connection, "tm_hash", new Hash(), -1, pure);
    Function.create(connection, "tm_sum", new Sum(), 1, pure);
  }

  private static class Read extends Function implements Cell {
    private final Type type;

    Read(Type type) {
      this.type = type;
    }

    @Override
    protected void xFunc() throws SQLException {
      Vector value = Vector.of(type, 1);
      appendTo(value);
      answer(value);
    }

    void answer(Vector value) throws SQLException {
      if (value.isNull(0)) {
        result();
      } else if (value instanceof LongVector longs) {
        result(longs.get(0));
      } else {
        result(((BytesVector) value).get(0));
      }
    }

    @Override
    public int storageClass() throws SQLException {
      return value_type(0);
    }

    @Override
    public long integer() throws SQLException {
      return value_long(0);
    }

    @Override
    public double real() throws SQLException {
      return value_double(0);
    }

    @Override
    public String text() throws SQLException {
      return value_text(0);
    }

    @Override
    public byte[] blob() throws SQLException {
      return value_blob(0);
    }
  }

  /** Whether a time loses digits as it is read. */
  private static final class IsCut extends Read {
    IsCut(Type type) {
      super(type);
    }

    @Override
    void answer(Vector value) throws SQLException {
      result(value.isNull(0) || value.misfits().isEmpty() ? 0 : 1);
    }
  }

  /** The inverse of {@link Read}, for the types that are held as a long. */
  private static final class Spell extends Function {
    private final Type type;

    Spell(Type type) {
      this.type = type;
    }

    @Override
    protected void xFunc() throws SQLException {
      LongVector value = new LongVector(type, 1);
      value.add(value_long(0));
      result(value_type(0) == Codes.SQLITE_NULL ? null : Values.text(value, 0));
    }
  }

  /** The first 64 bits of SHA-256 over each argument's storage class, length and bytes. */
  private static final class Hash extends Function {
    private final MessageDigest digest;
    private final ByteBuffer header = ByteBuffer.allocate(9);

    Hash() throws SQLException {
      try {
        digest = MessageDigest.getInstance("SHA-256");
      } catch (NoSuchAlgorithmException e) {
        throw new SQLException(e);
      }
    }

    @Override
    protected void xFunc() throws SQLException {
      for (int i = 0; i < args(); i++) {
        int storageClass = value_type(i);
        header.put(0, (byte) storageClass);
        switch (storageClass) {
          case Codes.SQLITE_INTEGER -> add(value_long(i));
          case Codes.SQLITE_FLOAT -> add(Double.doubleToRawLongBits(value_double(i)));
          case Codes.SQLITE_NULL -> add(0);
          default -> {
            byte[] bytes = value_blob(i);
            bytes = bytes == null ? new byte[0] : bytes;
            add(bytes.length);
            digest.update(bytes);
          }
        }
      }
      result(ByteBuffer.wrap(digest.digest()).getLong());
    }

    private void add(long value) {
      digest.update(header.putLong(1, value).array());
    }
  }

  /** Wraps around where SUM would fail. The driver copies it for each group. */
  private static final class Sum extends Function.Aggregate {
    private long total;

    @Override
    protected void xStep() throws SQLException {
      total += value_long(0);
    }

    @Override
    protected void xFinal() throws SQLException {
      result(total);
    }
  }
}
