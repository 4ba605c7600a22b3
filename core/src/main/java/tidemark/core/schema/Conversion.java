package tidemark.core.schema;

import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tidemark.ports.batch.FineTimes;
import tidemark.ports.batch.Values;
import tidemark.ports.batch.Vector;
import tidemark.ports.source.Column.Quirk;
import tidemark.ports.type.Type;

/**
 * Turns one column as it was read into that column as it is stored. A value that would change on
 * the way becomes a misfit.
 *
 * @param isKey two keys such as 7 and 007 must not become one
 * @param hashKey present where the column is hashed
 * @param quirks those of the source's column
 */
public record Conversion(Type target, boolean isKey, @Nullable HashKey hashKey, Set<Quirk> quirks) {
  private static final Set<Type.Kind> TEXTS = Set.of(Type.Kind.TEXT, Type.Kind.JSON);

  public Vector apply(Vector read) {
    boolean forgets = forgetsCutDigits();
    if (hashKey == null && read.type().equals(target) && (!forgets || read.misfits().isEmpty())) {
      return read;
    }
    UnaryOperator<String> hash = hashKey == null ? UnaryOperator.identity() : hashKey.hasher();
    boolean sameBits = hashKey == null && sameBits(read.type());

    Vector stored = Vector.of(target, read.size());
    for (int row = 0; row < read.size(); row++) {
      Vector.Misfit misfit = forgets && !read.isNull(row) ? null : read.misfitAt(row);
      if (sameBits && misfit == null && !read.isNull(row)) {
        stored.addFrom(read, row);
        continue;
      }
      // What the source's type could not hold may well fit the target, above all if that is text.
      String text = misfit == null ? Values.text(read, row) : misfit.original();
      if (text == null) {
        stored.addNull();
      } else if (isKey
          && hashKey == null
          && TEXTS.contains(read.type().kind())
          && !isCanonical(text)) {
        stored.addMisfit(text, "as a key of type " + target + " it could be taken for another");
      } else if (misfit != null && !read.isNull(row)) {
        FineTimes.add(stored, hash.apply(text));
      } else {
        Values.add(stored, hash.apply(text));
      }
    }
    return stored;
  }

  /** Whether a time that was cut counts as what is left of it. In a key, two would become one. */
  private boolean forgetsCutDigits() {
    if (isKey) {
      return false;
    }
    // A hash is of the value as it would load, since a reject would give its secret away.
    return hashKey != null
        ? !quirks.contains(Quirk.AS_WRITTEN)
        : quirks.contains(Quirk.CUT_ACCEPTED) && target.fitsLong();
  }

  private boolean sameBits(Type source) {
    if (TEXTS.contains(source.kind())) {
      return TEXTS.contains(target.kind()) || target.equals(Type.BYTES);
    }
    boolean sameFamily =
        source.kind() == target.kind()
            ? source instanceof Type.Timestamp
            : (source.equals(Type.REAL) || (source.isInteger() && target.equals(Type.BIGINT)));
    return sameFamily && Widening.keepsValues(source, target);
  }

  private boolean isCanonical(String text) {
    Vector trial = Vector.of(target, 1);
    Values.add(trial, text);
    return text.equals(Values.text(trial, 0));
  }
}
