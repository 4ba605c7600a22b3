package tidemark.adapters.source.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tidemark.ports.batch.Batch;
import tidemark.ports.batch.BytesVector;
import tidemark.ports.batch.LongVector;
import tidemark.ports.batch.Vector;
import tidemark.ports.filter.Filter;
import tidemark.ports.source.Digest;
import tidemark.ports.source.Selection;

/** The digests of some ranges, computed from their rows, for a source with no hash function. */
public final class RowDigests {
  private static final byte NULL = 0;
  private static final byte VALUE = 1;
  private static final byte MISFIT = 2;

  private final MessageDigest sha;
  private final ByteBuffer word = ByteBuffer.allocate(1 + Long.BYTES);
  private final long seed;
  private final long[] counts;
  private final long[] sums;

  public RowDigests(long seed, int ranges) {
    this.seed = seed;
    this.counts = new long[ranges];
    this.sums = new long[ranges];
    try {
      this.sha = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  /** {@code Snapshot.digest}, by one {@code Snapshot.read}. */
  public static Digest of(
      BiConsumer<Selection, Consumer<Batch>> read, Selection selection, long seed) {
    int hashed = selection.columns().size();
    Selection rows =
        hashed > 0
            ? selection
            : selection.select(List.of(selection.table().columns().get(0).name()));
    RowDigests digests = new RowDigests(seed, 1);
    read.accept(rows, batch -> digests.add(batch, hashed, row -> 0));
    return digests.list().get(0);
  }

  /**
   * {@code Snapshot.digests}, by one read if they are {@link #placesInOnePass placed in one pass},
   * else by one read for each range: only the source knows the order of other keys.
   */
  public static List<Digest> of(
      BiConsumer<Selection, Consumer<Batch>> read,
      Selection selection,
      long seed,
      List<String> by,
      List<List<String>> bounds) {
    if (!placesInOnePass(selection, by)) {
      return Ranges.around(by, bounds).stream()
          .map(range -> of(read, selection.where(range), seed))
          .toList();
    }
    List<String> columns =
        Stream.concat(selection.columns().stream(), by.stream()).distinct().toList();
    List<BigInteger[]> ends =
        bounds.stream()
            .map(bound -> bound.stream().map(BigInteger::new).toArray(BigInteger[]::new))
            .toList();
    RowDigests digests = new RowDigests(seed, bounds.size() + 1);
    read.accept(
        selection.select(columns).where(new Filter.Range(by, null, null)),
        batch -> {
          List<Vector> key = by.stream().map(c -> batch.vectors().get(columns.indexOf(c))).toList();
          digests.add(batch, selection.columns().size(), row -> place(key, row, ends));
        });
    return digests.list();
  }

  /** Whether the columns are integers, which Java can put in order as any source does. */
  public static boolean placesInOnePass(Selection selection, List<String> by) {
    return by.stream().allMatch(name -> selection.table().column(name).type().isInteger());
  }

  /** Counts each row in its range, and hashes its first so many columns. */
  public void add(Batch batch, int hashed, IntUnaryOperator rangeOfRow) {
    List<Vector> vectors = batch.vectors().subList(0, hashed);
    for (int row = 0; row < batch.rows(); row++) {
      int range = rangeOfRow.applyAsInt(row);
      counts[range]++;
      sums[range] += hashed == 0 ? 0 : hash(vectors, row);
    }
  }

  public List<Digest> list() {
    return IntStream.range(0, counts.length).mapToObj(i -> new Digest(counts[i], sums[i])).toList();
  }

  private static int place(List<Vector> key, int row, List<BigInteger[]> bounds) {
    BigInteger[] tuple = new BigInteger[key.size()];
    Arrays.setAll(tuple, i -> integer(key.get(i), row));
    Comparator<BigInteger[]> order = Arrays::compare;
    int found = Collections.binarySearch(bounds, tuple, order);
    return Math.abs(found + 1);
  }

  private static BigInteger integer(Vector vector, int row) {
    if (vector.isNull(row)) {
      // A misfit. Any range will do, as long as it is the same one each time.
      return BigInteger.ZERO;
    }
    return vector instanceof LongVector longs
        ? BigInteger.valueOf(longs.get(row))
        : new BigInteger(new String(((BytesVector) vector).get(row), UTF_8));
  }

  private long hash(List<Vector> vectors, int row) {
    put(VALUE, seed);
    for (Vector vector : vectors) {
      Vector.Misfit misfit = vector.misfitAt(row);
      if (misfit != null) {
        put(misfit);
      } else if (vector.isNull(row)) {
        sha.update(NULL);
      } else if (vector instanceof BytesVector bytes) {
        put(VALUE, bytes.length(row));
        sha.update(bytes.data(), bytes.start(row), bytes.length(row));
      } else {
        put(VALUE, ((LongVector) vector).get(row));
      }
    }
    return ByteBuffer.wrap(sha.digest()).getLong();
  }

  private void put(Vector.Misfit misfit) {
    byte[] original = misfit.original().getBytes(UTF_8);
    put(MISFIT, original.length);
    sha.update(original);
  }

  private void put(byte tag, long value) {
    sha.update(word.put(0, tag).putLong(1, value).array());
  }
}
