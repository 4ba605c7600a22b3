package tidemark.testkit.destination;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tidemark.ports.destination.Advance;
import tidemark.ports.destination.Applied;
import tidemark.ports.destination.Fence;
import tidemark.ports.destination.Layout.Versions;
import tidemark.ports.destination.Scrub;
import tidemark.ports.failure.Failure;

/** What is scrubbed can no longer be read anywhere, and nothing else changes. */
abstract class ScrubContract extends Topic {
  ScrubContract(Site site) {
    super(site);
  }

  @Test
  void reachesOldVersionsAndDeletedRowsAndKeepsEachKeysHistoryTogether() {
    Replica replica = create(Rows.layout(Versions.HISTORY, "*k text", "pin int", "mail text"));
    replica.load(RELOAD, "a|1|x", "A|2|x ", "a |3|∅");
    replica.load(RELOAD, "a|4|X", "A|2|x ");
    replica.reshape(Rows.layout(Versions.HISTORY, "*k text", "-pin int", "-mail text"));

    Applied applied =
        replica.scrub(
            new Scrub(
                List.of("pin"), Map.of("k", "<%s>"::formatted, "mail", "<%s>"::formatted), true));

    assertThat(applied).isEqualTo(new Applied(2, 0, 0));
    assertThat(sql("SELECT k, pin, mail, _tm_active FROM t"))
        .containsExactlyInAnyOrder(
            "<a>|∅|<x>|false", "<a>|∅|<X>|true", "<A>|∅|<x >|true", "<a >|∅|∅|false");
    assertThat(replica.intact()).isTrue();
    assertThat(replica.load(RELOAD, "<a>", "<A>")).isEqualTo(new Applied(0, 0, 0));
  }

  @Test
  void replacesEachOfManyValuesOnceAndMayLeaveTheLoadTimes() {
    Replica replica = create(Rows.layout("v text"));
    replica.load(INSERT, IntStream.range(0, 260).mapToObj(i -> "" + i / 2).toArray(String[]::new));
    setLoadTime("2100-01-01 00:00:00");
    UnaryOperator<String> next = text -> text.equals("7") ? text : "" + (Long.parseLong(text) + 1);

    replica.scrub(new Scrub(List.of(), Map.of("v", next), false));

    assertThat(sql("SELECT v FROM t"))
        .containsExactlyInAnyOrderElementsOf(
            IntStream.range(0, 260).mapToObj(i -> next.apply("" + i / 2)).toList());
    assertThat(sql("SELECT v FROM t WHERE _tm_loaded_at > " + site.instant("2099-01-01 00:00:00")))
        .isEmpty();
  }

  @Test
  void removesTheRejectsThatShowTheColumnAndNoOthers() {
    Replica keyed = create(Rows.layout("*id int", "born date", "due date"));
    keyed.load(POLL, "1|✗private|✗public", "✗no key|2001-02-03|∅");
    Replica keyless = Replica.create(destination, "u", Rows.layout("due date", "born date"));
    keyless.load(INSERT, "✗beside|2001-02-03");
    Replica.create(destination, "w", Rows.layout("born date")).load(INSERT, "✗elsewhere");

    Scrub scrub = new Scrub(List.of("born"), Map.of(), true);
    keyed.scrub(scrub);
    keyless.scrub(scrub);

    assertThat(rejected()).containsExactly("elsewhere", "public");
  }

  @Test
  void changesNothingOnceTheFenceHasMoved() {
    Replica replica = create(Rows.layout("*id int", "v text"));
    replica.load(POLL, "1|x");
    Scrub scrub = new Scrub(List.of(), Map.of("v", "<%s>"::formatted), true);
    Advance advance = replica.next();
    replica.scrub(scrub);
    Advance again = new Advance(advance.expected(), new Fence(9, 9), "{}");

    assertThat(failure(() -> replica.table().scrub(replica.layout(), scrub, again)).kind())
        .isEqualTo(Failure.Kind.FENCED);
    assertThat(sql("SELECT v FROM t")).containsExactly("<x>");
  }
}
