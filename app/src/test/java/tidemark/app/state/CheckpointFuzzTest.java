package tidemark.app.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tidemark.app.secret.Secrets;
import tidemark.core.checkpoint.Checkpoint;
import tidemark.core.checkpoint.Soundness;
import tidemark.core.checkpoint.Transition;
import tidemark.core.mode.Withheld;
import tidemark.core.offset.Axis;
import tidemark.core.schema.Evolution;
import tidemark.ports.type.Type;
import tidemark.testkit.fuzz.Fuzz;

class CheckpointFuzzTest {
  /** As 0.1.0 writes it, during a fill. */
  private static final String STORED =
      """
      {"version":1,"saved_at":"2026-06-01T10:00:00Z",
       "owner":{"pipeline":"p","table":"t","source":["mysql://db/shop"]},
       "definition":{"mode":"timestamp+incrementing","write":"merge",
        "terms":{"cursor":"at timestamp","key":"id"}},
       "schema":{"columns":[
        {"source":"id","source_type":"bigint","name":"id","type":"bigint","nullable_key":false,"retired":false},
        {"source":"at","source_type":"timestamp(0)","name":"at","type":"timestamp(0)","nullable_key":false,"retired":false}],
        "key":["id"],"versions":"LATEST"},
       "due":{"kind":"FILL","reason":"The columns changed.","fill":["at"],"guarded":false},
       "load":{"spans":[{"until":["9"],"nulls":false},{"from":["9"],"nulls":false},{"nulls":true}],
        "done":[1],"deletes":"IGNORE","next":{"marks":[],"delivered":[]}},
       "offset":{"floor":"2026-06-01 09:55:00","highest":"2026-06-01 09:59:00",
        "marks":[{"value":"2026-06-01 09:59:00","seen_at":"2026-06-01T10:00:00Z"}],
        "edge":"2026-06-01 09:59:01","safe":"2026-06-01T09:55:00Z","delivered":[]},
       "passes":{"keys_at":"2026-06-01T10:00:00Z","values_at":"2026-06-01T10:00:00Z",
        "deletes_held":0,"deletion_log":{"marks":[],"delivered":[]}}}""";

  private static final ObjectMapper JSON = new ObjectMapper();
  private final JsonCodec codec = new JsonCodec();

  @Test
  void aDamagedCheckpointIsRefusedOrCanBeCarriedOn() {
    Checkpoint whole = read(STORED);
    Fuzz.run(
        3000,
        fuzz -> {
          String text = fuzz.flip() ? fuzz.damage(STORED) : edited(fuzz, STORED);
          Checkpoint read;
          try {
            read = read(text);
          } catch (IllegalArgumentException refused) {
            return;
          }
          assertThat(read(codec.write(read))).isEqualTo(read);
          assertThat(read.schema().layout().fields()).isNotEmpty();
          assertThat(read.position()).isNotNull();
          Axis axis = Axis.of(Type.timestamp(0), () -> ZoneOffset.UTC);
          String floor =
              read.offset()
                  .advance(axis, Optional.empty(), whole::savedAt, whole.savedAt())
                  .floor();
          assertThat(axis.isBefore(floor, read.offset().floor())).isFalse();
          Evolution same = new Evolution(read.schema(), List.of(), List.of(), List.of());
          assertThat(
                  Transition.from(
                          read, true, whole.owner(), whole.definition(), same, Withheld.NONE)
                      .owner())
              .isEqualTo(whole.owner());
        });
  }

  @Test
  void aLoadWithAGapAndAbsurdNestingAreRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read(STORED.replace("\"from\":[\"9\"]", "\"from\":[\"99\"]")))
        .withMessageContaining("load");
    assertThatIllegalArgumentException().isThrownBy(() -> read("{\"a\":" + "[".repeat(1_000_000)));
  }

  @Test
  void aDamagedLastResultIsReadOrForgottenAndThenReplaced(@TempDir Path folder) {
    FileCache files = new FileCache(folder, AssertionError::new);
    Instant now = Instant.parse("2026-06-01T10:00:00Z");
    LastResults results = new LastResults(files, codec, new Secrets(), InstantSource.fixed(now));
    String stored = codec.write(new LastResult(LastResult.VERSION, now, now, "It failed."));
    Fuzz.run(
        200,
        fuzz -> {
          files.put("t", fuzz.flip() ? fuzz.damage(stored) : edited(fuzz, stored));
          assertThat(results.of("t").version()).isEqualTo(LastResult.VERSION);

          results.succeeded("t");
          assertThat(results.of("t").succeededAt()).isEqualTo(now);
        });
  }

  private Checkpoint read(String text) {
    return Soundness.require(codec.read(text, Checkpoint.class));
  }

  /** Still JSON, with one value removed or replaced. */
  private static String edited(Fuzz fuzz, String text) throws IOException {
    JsonNode root = JSON.readTree(text);
    List<JsonNode> parents = new ArrayList<>(List.of(root));
    for (int i = 0; i < parents.size(); i++) {
      parents.get(i).valueStream().filter(child -> !child.isEmpty()).forEach(parents::add);
    }
    JsonNode parent = parents.get(fuzz.below(parents.size()));
    int index = fuzz.below(parent.size());
    JsonNode other =
        JSON.readTree(
            fuzz.any("null", "null", "-1", "1e99", "\"\"", "\"x\"", "[]", "{}", "[null]"));
    if (parent instanceof ObjectNode object) {
      object.set(List.copyOf(object.properties()).get(index).getKey(), other);
    } else {
      ((ArrayNode) parent).set(index, other);
    }
    return fuzz.shown(root.toString());
  }
}
