package tidemark.core.schema;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tidemark.ports.batch.FineTimes;
import tidemark.ports.batch.LongVector;
import tidemark.ports.batch.Values;
import tidemark.ports.batch.Vector;
import tidemark.ports.source.Column.Quirk;
import tidemark.ports.type.Type;

class ConversionTest {
  private static final String CUT = "2026-01-31 13:45:00.123456";
  private static final String FINE = CUT + "7";

  @Test
  void aValueThatTheNewTypeCannotHoldIsKeptAsAMisfit() {
    Vector stored =
        new Conversion(Type.INTEGER, false, null, Set.of())
            .apply(vector(Type.TEXT, "007", "seven", null));

    assertThat(texts(stored)).containsExactly("7", null, null);
    assertThat(stored.misfits()).extracting(Vector.Misfit::original).containsExactly("seven");
  }

  @Test
  void twoKeysNeverBecomeOne() {
    assertThat(
            texts(
                new Conversion(Type.INTEGER, true, null, Set.of())
                    .apply(vector(Type.TEXT, "7", "007"))))
        .containsExactly("7", null);
  }

  @Test
  void textRescuesWhatTheSourceTypeCouldNotHold() {
    assertThat(
            texts(
                new Conversion(Type.TEXT, false, null, Set.of())
                    .apply(vector(Type.DATE, "2026-01-31", "0000-00-00"))))
        .containsExactly("2026-01-31", "0000-00-00");
  }

  @Test
  void textKeepsItsBytesInAWiderType() {
    assertThat(
            texts(
                new Conversion(Type.TEXT, true, null, Set.of())
                    .apply(vector(new Type.Varchar(3), "é", null, ""))))
        .containsExactly("é", null, "");
  }

  @Test
  void aColumnThatAlreadyHasTheTypeOfAHashIsStillHashed() {
    Type type = new Type.Varchar(64);
    HashKey key = new HashKey("key");

    assertThat(texts(new Conversion(type, false, key, Set.of()).apply(vector(type, "ann"))))
        .containsExactly(key.hasher().apply("ann"));
  }

  @Test
  void aNumberIsRescaledWhereItsBitsWouldMeanAnother() {
    assertThat(
            texts(
                new Conversion(new Type.Decimal(12, 2), false, null, Set.of())
                    .apply(vector(Type.INTEGER, "7"))))
        .containsExactly("7.00");
    assertThat(
            texts(
                new Conversion(Type.DOUBLE, false, null, Set.of())
                    .apply(vector(Type.INTEGER, "7"))))
        .containsExactly("7.0");
  }

  @Test
  void aWidenedFloatKeepsItsExactValue() {
    LongVector stored =
        (LongVector)
            new Conversion(Type.DOUBLE, false, null, Set.of()).apply(vector(Type.REAL, "0.1"));

    assertThat(stored.getDouble(0)).isEqualTo((double) 0.1f);
  }

  @Test
  void aHashIsTheHmacAndLeavesNoOriginalBehind() {
    Conversion hash = new Conversion(new Type.Varchar(64), false, new HashKey("Jefe"), Set.of());

    // The second test case of RFC 4231.
    assertThat(texts(hash.apply(vector(Type.TEXT, "what do ya want for nothing?", null))))
        .containsExactly("5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843", null);
    Vector misfit = hash.apply(vector(Type.DATE, "1990-00-00"));
    assertThat(misfit.misfits()).isEmpty();
    assertThat(Values.text(misfit, 0)).hasSize(64);
  }

  @Test
  void aCutTimeKeepsItsHashUnlessItIsAKeyOrWasAlwaysHashedAsWritten() {
    HashKey key = new HashKey("key");
    Type type = new Type.Varchar(64);

    Vector hashed = new Conversion(type, false, key, Set.of()).apply(fine());
    assertThat(texts(hashed)).containsExactly(key.hasher().apply(CUT));
    assertThat(hashed.misfits()).isEmpty();
    assertThat(texts(new Conversion(type, true, key, Set.of()).apply(fine())))
        .containsExactly(key.hasher().apply(FINE));
    assertThat(texts(new Conversion(type, false, key, Set.of(Quirk.AS_WRITTEN)).apply(fine())))
        .containsExactly(key.hasher().apply(FINE));
  }

  @Test
  void aCutIsRecordedUnlessItIsAcceptedOutsideAKey() {
    Set<Quirk> accepted = Set.of(Quirk.CUT_ACCEPTED);
    Type time = Type.timestamp(6);

    Vector instant = new Conversion(Type.timestamptz(6), false, null, Set.of()).apply(fine());
    assertThat(texts(instant)).containsExactly(CUT + "+00");
    assertThat(instant.misfits()).extracting(Vector.Misfit::original).containsExactly(FINE);
    Vector cut = new Conversion(time, false, null, accepted).apply(fine());
    assertThat(texts(cut)).containsExactly(CUT);
    assertThat(cut.misfits()).isEmpty();
    assertThat(new Conversion(time, true, null, accepted).apply(fine()).misfits()).hasSize(1);
    assertThat(texts(new Conversion(Type.TEXT, false, null, accepted).apply(fine())))
        .containsExactly(FINE);
  }

  private static Vector fine() {
    Vector vector = Vector.of(Type.timestamp(6), 1);
    FineTimes.add(vector, FINE);
    return vector;
  }

  private static Vector vector(Type type, String... texts) {
    Vector vector = Vector.of(type, texts.length);
    Stream.of(texts).forEach(text -> Values.add(vector, text));
    return vector;
  }

  private static List<String> texts(Vector vector) {
    return IntStream.range(0, vector.size()).mapToObj(row -> Values.text(vector, row)).toList();
  }
}
