package tidemark.adapters.destination.parquet;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import tidemark.adapters.destination.vendor.Scratch;
import tidemark.adapters.destination.vendor.Session;
import tidemark.ports.batch.Batch;
import tidemark.ports.batch.BytesVector;
import tidemark.ports.batch.Vector;
import tidemark.ports.destination.Layout.Field;
import tidemark.ports.type.Type;

/**
 * A scratch table that is filled from Parquet files. Full files wait on the local disk, and go
 * before more rows are taken, so that a call that failed has taken none and can be repeated.
 */
public abstract class ParquetScratch implements Scratch {
  private final String table;
  private final ParquetFiles files;
  private final int filesPerSend;
  private final List<ParquetFile> waiting = new ArrayList<>();

  /**
   * For a table that exists.
   *
   * @param inFile the type in which a file carries a column's values
   */
  protected ParquetScratch(
      String table,
      List<Field> columns,
      UnaryOperator<Type> inFile,
      long fileBytes,
      int filesPerSend) {
    this.table = table;
    this.files =
        new ParquetFiles(
            columns.stream()
                .map(column -> new ParquetColumn(column.name(), inFile.apply(column.type())))
                .toList(),
            fileBytes);
    this.filesPerSend = filesPerSend;
  }

  /** Hands over from one file to {@code filesPerSend}, all or none. They are deleted afterwards. */
  protected abstract void send(Session session, List<ParquetFile> full) throws SQLException;

  /** Loads in some other way a batch that the warehouse would refuse in a file, and says if so. */
  protected boolean divert(Session session, Batch rows) throws SQLException {
    return false;
  }

  /** Whether the texts and other values of varying length in any row have more bytes than this. */
  protected static boolean hasRowOver(Batch rows, long most) {
    int suspects = rows.bytes() > most ? rows.rows() : 0;
    for (int row = 0; row < suspects; row++) {
      long bytes = 0;
      for (Vector vector : rows.vectors()) {
        bytes += vector instanceof BytesVector values ? values.length(row) : 0;
      }
      if (bytes > most) {
        return true;
      }
    }
    return false;
  }

  @Override
  public final String table() {
    return table;
  }

  @Override
  public final void add(Session session, Batch rows) throws SQLException {
    if (waiting.size() >= filesPerSend) {
      sendWaiting(session);
    }
    if (!divert(session, rows)) {
      files.add(rows).ifPresent(waiting::add);
    }
  }

  @Override
  public void flush(Session session) throws SQLException {
    files.finish().ifPresent(waiting::add);
    if (!waiting.isEmpty()) {
      sendWaiting(session);
    }
  }

  @Override
  public void close() {
    files.close();
  }

  private void sendWaiting(Session session) throws SQLException {
    send(session, List.copyOf(waiting));
    waiting.forEach(ParquetFile::close);
    waiting.clear();
  }
}
