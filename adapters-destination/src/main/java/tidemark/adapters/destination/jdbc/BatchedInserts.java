package tidemark.adapters.destination.jdbc;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tidemark.adapters.destination.vendor.Dialect;
import tidemark.adapters.destination.vendor.Session;
import tidemark.adapters.destination.vendor.TemporaryTable;
import tidemark.adapters.destination.vendor.Warehouse.Schema;
import tidemark.ports.batch.Batch;
import tidemark.ports.batch.BytesVector;
import tidemark.ports.batch.LongVector;
import tidemark.ports.batch.Values;
import tidemark.ports.batch.Vector;
import tidemark.ports.destination.Layout.Field;
import tidemark.ports.type.Times;

/** The transport that needs nothing but JDBC 4.2. It makes an object of each value. */
final class BatchedInserts extends TemporaryTable {
  private final Dialect dialect;
  private final String insert;

  BatchedInserts(Session session, Dialect dialect, Schema schema, String name, List<Field> columns)
      throws SQLException {
    super(session, dialect, schema, name, columns);
    this.dialect = dialect;
    this.insert =
        "INSERT INTO %s VALUES (%s)"
            .formatted(table(), String.join(", ", Collections.nCopies(columns.size(), "?")));
  }

  @Override
  public void add(Session session, Batch rows) throws SQLException {
    List<Vector> vectors = rows.vectors();
    List<Boolean> asText =
        vectors.stream().map(vector -> dialect.isHeldAsText(vector.type())).toList();
    try (PreparedStatement statement = session.unwrap(Connection.class).prepareStatement(insert)) {
      for (int row = 0; row < rows.rows(); row++) {
        for (int column = 0; column < vectors.size(); column++) {
          Vector vector = vectors.get(column);
          statement.setObject(
              column + 1, asText.get(column) ? Values.text(vector, row) : object(vector, row));
        }
        statement.addBatch();
      }
      JdbcSession.inTransaction(
          session,
          unused -> {
            statement.executeBatch();
            return true;
          });
    }
  }

  /** Dates and times go as java.time's, which neither the JVM's zone nor a calendar touches. */
  private static @Nullable Object object(Vector vector, int row) {
    if (vector.isNull(row)) {
      return null;
    }
    long number = vector instanceof LongVector longs ? longs.get(row) : 0;
    return switch (vector.type().kind()) {
      case BOOLEAN -> number != 0;
      case SMALLINT, INTEGER, BIGINT -> number;
      case DECIMAL -> new BigDecimal(requireNonNull(Values.text(vector, row)));
      case REAL -> (float) Double.longBitsToDouble(number);
      case DOUBLE -> Double.longBitsToDouble(number);
      case NUMERIC, TEXT, JSON, UUID, INTERVAL -> Values.text(vector, row);
      case BYTES -> ((BytesVector) vector).get(row);
      case DATE -> LocalDate.ofEpochDay(number);
      case TIME -> LocalTime.ofNanoOfDay(number * 1000);
      case TIMESTAMP -> Times.wallClock(number);
      case TIMESTAMPTZ -> Times.wallClock(number).atOffset(ZoneOffset.UTC);
    };
  }
}
