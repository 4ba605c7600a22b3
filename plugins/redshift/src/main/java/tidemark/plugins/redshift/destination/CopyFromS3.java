package tidemark.plugins.redshift.destination;

import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import software.amazon.awssdk.core.sync.RequestBody;
import tidemark.adapters.destination.parquet.ParquetFile;
import tidemark.adapters.destination.parquet.ParquetScratch;
import tidemark.adapters.destination.vendor.Session;
import tidemark.ports.batch.Batch;
import tidemark.ports.batch.LongVector;
import tidemark.ports.destination.Layout.Field;
import tidemark.ports.type.Type;

/**
 * The fast transport: Parquet files in S3, and a COPY of the manifest that names them. Files wait
 * on the local disk, so they are in S3 only for as long as their COPY takes.
 */
final class CopyFromS3 extends ParquetScratch {
  /** Redshift's slices each read whole files, so a COPY wants several. */
  static final long FILE_BYTES = 16 << 20;

  private static final int FILES_PER_COPY = 8;

  /** COPY refuses a row of over 4 MB. */
  private static final int ROW_BYTES = 3_500_000;

  private final Inserts inserts;
  private final List<Field> columns;
  private final Bucket bucket;

  /** The table has the {@link #landing} columns. It takes the rows that COPY will not. */
  CopyFromS3(Inserts inserts, List<Field> columns, Bucket bucket, long fileBytes) {
    super(inserts.table(), landing(columns), Types::inParquet, fileBytes, FILES_PER_COPY);
    this.inserts = inserts;
    this.columns = columns;
    this.bucket = bucket;
  }

  /** COPY reads no TIME from Parquet, so it lands as text. */
  static List<Field> landing(List<Field> columns) {
    return columns.stream()
        .map(column -> isTime(column) ? new Field(column.name(), Type.TEXT, true, false) : column)
        .toList();
  }

  @Override
  public String rows() {
    if (columns.stream().noneMatch(CopyFromS3::isTime)) {
      return table();
    }
    return columns.stream()
        .map(
            column ->
                isTime(column)
                    ? "CAST(%1$s AS TIME) AS %1$s".formatted(column.name())
                    : column.name())
        .collect(joining(", ", "(SELECT ", " FROM " + table() + ")"));
  }

  @Override
  protected boolean divert(Session session, Batch rows) throws SQLException {
    long fixed = Long.BYTES * rows.vectors().stream().filter(LongVector.class::isInstance).count();
    boolean huge = hasRowOver(rows, ROW_BYTES - fixed);
    if (huge) {
      inserts.add(session, rows);
    }
    return huge;
  }

  @Override
  protected void send(Session session, List<ParquetFile> full) throws SQLException {
    List<String> keys = new ArrayList<>();
    try {
      StringJoiner manifest = new StringJoiner(",\n", "{\"entries\": [\n", "]}");
      for (ParquetFile file : full) {
        // Unless it is mandatory, a missing file is passed over in silence.
        manifest.add(
            "{\"url\": \"%s\", \"mandatory\": true, \"meta\": {\"content_length\": %s}}"
                .formatted(
                    upload("parquet", RequestBody.fromFile(file.path()), keys), file.bytes()));
      }
      session.update(
          "COPY %s FROM '%s' IAM_ROLE %s FORMAT AS PARQUET MANIFEST STATUPDATE OFF"
              .formatted(
                  table(),
                  upload("manifest", RequestBody.fromString(manifest.toString()), keys),
                  bucket.role()));
    } finally {
      bucket.remove(keys);
    }
  }

  /** The key is noted first, as an upload may succeed and still seem to fail. */
  private String upload(String ending, RequestBody content, List<String> keys) {
    String key = bucket.newKey(ending);
    keys.add(key);
    bucket.put(key, content);
    return bucket.url(key);
  }

  private static boolean isTime(Field column) {
    return column.type().equals(Type.TIME);
  }
}
