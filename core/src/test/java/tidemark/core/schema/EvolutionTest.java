package tidemark.core.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tidemark.core.dedup.WritePolicy;
import tidemark.core.mode.Pick;
import tidemark.core.mode.Reading;
import tidemark.core.mode.Strategy;
import tidemark.core.mode.Withheld;
import tidemark.core.settings.Mode;
import tidemark.core.settings.Write;
import tidemark.ports.destination.Deletes;
import tidemark.ports.destination.Naming;
import tidemark.ports.source.Column;
import tidemark.ports.type.Type;

class EvolutionTest {
  private static final Names NAMES = new Names(new Naming(20, true, Set.of("rowid")));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      integer       | bigint         | bigint
      boolean       | smallint       | smallint
      bigint        | decimal(5,2)   | decimal(21,2)
      decimal(10,4) | decimal(10,2)  | decimal(12,4)
      decimal(10,4) | numeric        | numeric
      real          | double         | double
      integer       | double         | double
      bigint        | double         | text
      varchar(3)    | varchar(9)     | varchar(9)
      varchar(3)    | integer        | text
      date          | timestamp(0)   | timestamp(0)
      timestamp(0)  | timestamp(6)   | timestamp(6)
      timestamp(6)  | timestamptz(6) | text
      """)
  void typesMeetInOneThatHoldsBoth(String one, String other, String both) {
    assertThat(Widening.join(Type.parse(one), Type.parse(other)))
        .isEqualTo(Widening.join(Type.parse(other), Type.parse(one)))
        .hasToString(both);
  }

  @Test
  void aRenamedColumnIsRetiredAndItsNewNameFilled() {
    Schema before = evolve(null, "id integer", "v text").schema();
    Evolution renamed = evolve(before, "id bigint", "w text");

    assertThat(renamed.schema().layout().fields())
        .extracting(field -> field.name() + " " + field.type() + " " + field.retired())
        .containsExactly("id bigint false", "v text true", "w text false");
    assertThat(renamed.added()).containsExactly("w");
    assertThat(renamed.rewritten()).isEmpty();
    assertThat(evolve(renamed.schema(), "id bigint", "v text", "w text").added())
        .containsExactly("v");
  }

  @Test
  void aNarrowedColumnKeepsItsTypeButIsReadAgain() {
    Evolution narrowed = evolve(evolve(null, "price decimal(10,4)").schema(), "price decimal(8,2)");

    assertThat(narrowed.schema().column("price").type()).hasToString("decimal(10,4)");
    assertThat(narrowed.rewritten()).containsExactly("price");
  }

  @Test
  void namesStayDistinctAndStable() {
    String[] columns = {
      "Total text",
      "total text",
      "rowid text",
      "_tm_deleted text",
      "名前名前名前名前a text",
      "名前名前名前名前b text"
    };
    Schema schema = evolve(null, columns).schema();
    List<String> names = schema.columns().stream().map(Schema.Mapping::name).toList();

    assertThat(names.stream().map(NAMES::fold))
        .doesNotHaveDuplicates()
        .doesNotContain("rowid", "_tm_deleted")
        .allMatch(name -> name.getBytes(UTF_8).length <= 20);
    assertThat(names.get(0)).isEqualTo("Total");
    assertThat(evolve(schema, "total text").schema().column("total").name())
        .isEqualTo(names.get(1));
  }

  private static Evolution evolve(Schema before, String... declarations) {
    List<Pick> picks =
        Stream.of(declarations)
            .map(text -> text.split(" ", 2))
            .map(
                parts ->
                    new Pick(
                        new Column(parts[0], Type.parse(parts[1]), parts[1], true, false),
                        Type.parse(parts[1]),
                        false))
            .toList();
    WritePolicy policy =
        new WritePolicy(Write.REPLACE, List.of(), true, Deletes.HARD, false, false);
    return Evolution.of(
        before,
        new Strategy(Mode.FULL_LOAD, "", Reading.EVERYTHING, null, policy, picks),
        Withheld.NONE,
        NAMES);
  }
}
