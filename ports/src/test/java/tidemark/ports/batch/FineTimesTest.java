package tidemark.ports.batch;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tidemark.ports.type.Type;

class FineTimesTest {
  @ParameterizedTest
  @CsvSource({
    "timestamp(6), 2026-01-31 13:45:00.123456000001, 2026-01-31 13:45:00.123456, true",
    "timestamp(6), 2026-01-31 13:45:00.123456000000, 2026-01-31 13:45:00.123456, false",
    "timestamp(6), 1969-12-31 23:59:59.9999999, 1969-12-31 23:59:59.999999, true",
    "timestamp(3), 2026-01-31 13:45:00.1239, 2026-01-31 13:45:00.123, true",
    "timestamp(0), 2026-01-31 13:45:00.000000, 2026-01-31 13:45:00, false",
    "timestamptz(6), 2026-01-31T13:45:00.0000009+09:00, 2026-01-31 04:45:00+00, true",
    "time, 23:59:59.9999999, 23:59:59.999999, true",
    "timestamp(6), 2026-02-30 13:45:00.1234567, , true",
    "timestamp(6), 31.1.2026, , true"
  })
  void onlyLostDigitsMakeAMisfit(String type, String text, String loaded, boolean misfit) {
    Vector vector = Vector.of(Type.parse(type), 1);

    FineTimes.add(vector, text);

    assertThat(Values.text(vector, 0)).isEqualTo(loaded);
    assertThat(vector.misfits()).hasSize(misfit ? 1 : 0).allMatch(it -> it.original().equals(text));
  }
}
