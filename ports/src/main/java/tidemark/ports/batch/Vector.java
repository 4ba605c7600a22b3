package tidemark.ports.batch;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tidemark.ports.type.Type;

/**
 * One column's values, appended in row order. {@link Type.Kind} says how each type is held. The
 * array accessors give the backing storage, which may be longer than the data.
 */
public abstract sealed class Vector permits LongVector, BytesVector {
  private static final Comparator<Misfit> BY_ROW = Comparator.comparingInt(Misfit::row);

  private final Type type;
  private final List<Misfit> misfits = new ArrayList<>();
  private long[] present;
  private int size;
  private int nulls;
  private long misfitBytes;

  Vector(Type type, int capacity) {
    this.type = type;
    this.present = new long[capacity / 64 + 1];
  }

  /** An empty vector with room for so many rows. It grows as needed. */
  public static Vector of(Type type, int capacity) {
    return type.fitsLong()
        ? new LongVector(type, capacity)
        : new BytesVector(type, capacity, capacity * 16);
  }

  public final Type type() {
    return type;
  }

  public final int size() {
    return size;
  }

  public final int nullCount() {
    return nulls;
  }

  public final boolean isNull(int row) {
    return (present[row >>> 6] & (1L << row)) == 0;
  }

  /** One bit a row, lowest first, set where the row has a value. This is Arrow's layout. */
  public final long[] presence() {
    return present;
  }

  /**
   * The values that the type cannot hold, in row order. Each arrived as NULL, unless it is a time
   * that was {@link FineTimes cut}.
   */
  public final List<Misfit> misfits() {
    return Collections.unmodifiableList(misfits);
  }

  public abstract void addNull();

  /** Appends NULL in place of a value that the type cannot hold, and keeps the original. */
  public final void addMisfit(String original, String reason) {
    keep(original, reason);
    addNull();
  }

  /** Appends the value or NULL of a vector whose type is held alike. A misfit stays behind. */
  public final void addFrom(Vector other, int row) {
    if (other.isNull(row)) {
      addNull();
    } else if (other instanceof BytesVector bytes) {
      ((BytesVector) this).add(bytes.data(), bytes.start(row), bytes.length(row));
    } else {
      ((LongVector) this).add(((LongVector) other).get(row));
    }
  }

  /** The misfit in a row, if there is one. */
  public final @Nullable Misfit misfitAt(int row) {
    int found =
        misfits.isEmpty() ? -1 : Collections.binarySearch(misfits, new Misfit(row, "", ""), BY_ROW);
    return found < 0 ? null : misfits.get(found);
  }

  /** Makes the next row a misfit. */
  final void keep(String original, String reason) {
    misfits.add(new Misfit(size, original, reason));
    misfitBytes += 64 + 2L * original.length();
  }

  /** The memory that the values take. */
  public long bytes() {
    return misfitBytes + size / 8;
  }

  final void endRow(boolean hasValue) {
    if (size >>> 6 == present.length) {
      present = Arrays.copyOf(present, present.length * 2);
    }
    if (hasValue) {
      present[size >>> 6] |= 1L << size;
    } else {
      nulls++;
    }
    size++;
  }

  /** A value that could not be carried, with the row that it belongs to. */
  public record Misfit(int row, String original, String reason) {}
}
