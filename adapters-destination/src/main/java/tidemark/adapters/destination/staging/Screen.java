package tidemark.adapters.destination.staging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import tidemark.adapters.destination.vendor.Dialect;
import tidemark.adapters.destination.vendor.Hashes;
import tidemark.adapters.destination.vendor.Limit;
import tidemark.ports.batch.BytesVector;
import tidemark.ports.batch.Values;
import tidemark.ports.batch.Vector;
import tidemark.ports.type.Type;

/** Takes out of batches what the warehouse cannot hold, and says what it took. */
final class Screen {
  /** Between a key's nearest text and the hash of its original. */
  private static final String KEY_MARK = "\uFFFD";

  private static final byte[] KEY_MARK_BYTES = KEY_MARK.getBytes(UTF_8);
  private static final int HASH_DIGITS = 64;

  /**
   * A value that does not load as it is.
   *
   * @param wholeRow it is part of the key and has no stand-in, so that its row does not load
   */
  record Fault(int row, int column, String reason, boolean wholeRow) {}

  /** The vectors to load, and how they came to differ. */
  record Screened(List<Vector> vectors, List<Fault> faults) {}

  private final Dialect dialect;
  private final List<Column> columns;
  private final List<Column> key;

  Screen(Dialect dialect, List<Column> columns, List<Column> key) {
    this.dialect = dialect;
    this.columns = columns;
    this.key = key;
  }

  /** Vectors after those of the columns are only kept in step. */
  Screened pass(List<Vector> original) {
    List<Vector> vectors = new ArrayList<>(original);
    List<Fault> faults = new ArrayList<>();
    for (int column = 0; column < columns.size(); column++) {
      vectors.set(column, pass(original.get(column), column, faults));
    }
    BitSet dropped = new BitSet();
    faults.stream().filter(Fault::wholeRow).forEach(fault -> dropped.set(fault.row()));
    if (!dropped.isEmpty()) {
      vectors.replaceAll(vector -> without(vector, dropped));
    }
    return new Screened(vectors, faults);
  }

  private Vector pass(Vector vector, int column, List<Fault> faults) {
    boolean inKey = key.contains(columns.get(column));
    for (Vector.Misfit misfit : vector.misfits()) {
      faults.add(new Fault(misfit.row(), column, misfit.reason(), inKey));
    }
    Limit limit = dialect.columnType(columns.get(column).type()).limit();
    if (limit == null) {
      return vector;
    }
    // Only a text has room for the hash that keeps a key's stand-in apart from other keys.
    UnaryOperator<String> nearest =
        inKey && vector.type().kind() != Type.Kind.TEXT ? null : limit.nearest();
    BitSet refused = refused(vector, limit.admits(), inKey && nearest != null);
    if (refused.isEmpty()) {
      return vector;
    }
    Vector mended = Vector.of(vector.type(), vector.size());
    for (int row = 0; row < vector.size(); row++) {
      if (!refused.get(row)) {
        mended.addFrom(vector, row);
        continue;
      }
      String reason =
          limit.admits().test(vector, row) ? "the key looks like a stand-in" : limit.reason();
      faults.add(new Fault(row, column, reason, inKey && nearest == null));
      if (nearest == null) {
        mended.addNull();
      } else {
        String text = requireNonNull(Values.text(vector, row));
        Values.add(mended, nearest.apply(text) + (inKey ? KEY_MARK + Hashes.of(text) : ""));
      }
    }
    return mended;
  }

  private static BitSet refused(Vector vector, Limit.Admits admits, boolean keyWithStandIns) {
    BitSet refused = new BitSet();
    for (int row = 0; row < vector.size(); row++) {
      if (!vector.isNull(row)
          && (!admits.test(vector, row)
              || (keyWithStandIns && looksLikeStandIn((BytesVector) vector, row)))) {
        refused.set(row);
      }
    }
    return refused;
  }

  /** Such a key gets a stand-in too, or it could meet the stand-in of another. */
  private static boolean looksLikeStandIn(BytesVector keys, int row) {
    int end = keys.start(row) + keys.length(row);
    int hash = end - HASH_DIGITS;
    int mark = hash - KEY_MARK_BYTES.length;
    if (mark < keys.start(row)
        || !Arrays.equals(keys.data(), mark, hash, KEY_MARK_BYTES, 0, KEY_MARK_BYTES.length)) {
      return false;
    }
    return IntStream.range(hash, end).allMatch(at -> HexFormat.isHexDigit(keys.data()[at] & 0xFF));
  }

  private static Vector without(Vector vector, BitSet dropped) {
    Vector kept = Vector.of(vector.type(), vector.size());
    for (int row = dropped.nextClearBit(0);
        row < vector.size();
        row = dropped.nextClearBit(row + 1)) {
      kept.addFrom(vector, row);
    }
    return kept;
  }
}
