package tidemark.core.offset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import tidemark.ports.source.Probe;
import tidemark.ports.type.Type;

class OffsetTest {
  private static final Axis SECONDS = new Axis.Clock(Type.timestamp(0), ZoneOffset.UTC);
  private static final Axis DENVER = new Axis.Clock(Type.timestamp(0), ZoneId.of("America/Denver"));

  @Test
  void theWindowTrailsTheHighestValueAndThenCloses() {
    Offset first = poll(Offset.NONE, SECONDS, "2026-06-01 10:00:00", "2026-06-01T10:02:00Z");
    assertThat(first.floor()).isEqualTo("2026-06-01 09:55:00");

    Offset second = poll(first, SECONDS, "2026-06-01 10:00:00", "2026-06-01T10:08:00Z");
    assertThat(second.floor()).isEqualTo("2026-06-01 10:00:01");
    assertThat(second.marks()).isEmpty();
    assertThat(second.movedTo(poll(second, SECONDS, "2026-06-01 10:00:00", "2026-06-01T11:00:00Z")))
        .isSameAs(second);
  }

  @Test
  void anOpenTransactionAndReplicaLagStretchTheWindow() {
    Instant now = Instant.parse("2026-06-01T10:00:00Z");
    Probe probe =
        new Probe(
            now, Optional.of(now.minusSeconds(3600)), Duration.ofMinutes(1), Optional.empty());

    assertThat(Offset.safe(probe, Duration.ofMinutes(5))).isEqualTo("2026-06-01T08:54:00Z");
  }

  @Test
  void theFloorStaysBelowTheHourThatWillRepeat() {
    Offset seen = poll(Offset.NONE, DENVER, "2026-11-01 01:40:00", "2026-11-01T07:41:00Z");

    assertThat(poll(seen, DENVER, "2026-11-01 01:40:00", "2026-11-01T07:59:00Z").floor())
        .isEqualTo("2026-11-01 01:00:00");
  }

  @Test
  void aDateStaysInTheTailAllDay() {
    Axis days = new Axis.Clock(Type.DATE, ZoneOffset.UTC);
    Offset evening =
        poll(
            poll(Offset.NONE, days, "2026-06-01", "2026-06-01T08:00:00Z"),
            days,
            "2026-06-01",
            "2026-06-01T23:59:00Z");

    assertThat(evening.floor()).isEqualTo("2026-06-01");
    assertThat(poll(evening, days, "2026-06-01", "2026-06-02T08:06:00Z").floor())
        .isEqualTo("2026-06-02");
  }

  @Test
  void anIntegerMovesOnlyBySettledMarksAndKeepsTheOldestAndNewest() {
    Axis ids = new Axis.Counter();
    Offset offset = poll(Offset.NONE, ids, "18446744073709551610", "2026-06-01T10:00:00Z");
    offset = poll(offset, ids, "18446744073709551612", "2026-06-01T10:01:00Z");
    offset = poll(offset, ids, "18446744073709551614", "2026-06-01T10:02:00Z");
    assertThat(offset.floor()).isNull();
    assertThat(offset.marks())
        .extracting(Offset.Mark::value)
        .containsExactly("18446744073709551610", "18446744073709551614");

    assertThat(poll(offset, ids, "18446744073709551614", "2026-06-01T10:06:00Z").floor())
        .isEqualTo("18446744073709551611");
  }

  @Test
  void aTypedValueIsReadInTheCursorsZone() {
    Axis instants = new Axis.Clock(Type.timestamptz(0), ZoneId.of("Asia/Tokyo"));

    assertThat(instants.typed("2026-01-31")).isEqualTo("2026-01-30 15:00:00+00");
    assertThat(DENVER.typed("2026-01-31T12:00:00.9Z")).isEqualTo("2026-01-31 05:00:00");
    assertThat(DENVER.typed("2026/01/31 12:00")).isEqualTo("2026-01-31 12:00:00");
    assertThatThrownBy(() -> DENVER.typed("01/02/2026")).hasMessageContaining("2026-01-31");
    assertThatThrownBy(() -> DENVER.typed("infinity")).isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void asksForTheTimeOnlyOfAValueThatIsNew() {
    Offset first = poll(Offset.NONE, DENVER, "2026-01-31 12:00:00", "2026-01-31T19:00:01Z");

    Offset again =
        first.advance(
            DENVER,
            Optional.of("2026-01-31 12:00:00"),
            () -> fail("The source was asked."),
            first.safe());

    assertThat(again).isEqualTo(first);
  }

  private static Offset poll(Offset from, Axis axis, String highest, String time) {
    Instant now = Instant.parse(time);
    return from.advance(axis, Optional.of(highest), () -> now, now.minus(Duration.ofMinutes(5)));
  }
}
