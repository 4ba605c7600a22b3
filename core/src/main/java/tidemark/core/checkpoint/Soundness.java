package tidemark.core.checkpoint;

import java.time.DateTimeException;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.core.offset.Axis;
import tidemark.core.offset.Offset;
import tidemark.core.offset.Span;
import tidemark.core.schema.Schema;
import tidemark.ports.type.Type;

/** Checks a checkpoint that was read. Anyone may have edited it, and a codec checks only syntax. */
public final class Soundness {
  private Soundness() {}

  /**
   * The same checkpoint.
   *
   * @throws IllegalArgumentException with the part that is missing or malformed
   */
  public static Checkpoint require(Checkpoint read) {
    present("checkpoint", read.savedAt(), read.owner(), read.definition(), read.schema());
    present("checkpoint", read.offset(), read.passes());
    check("version", read.version() > 0);
    present("owner", read.owner().pipeline(), read.owner().table(), read.owner().source());
    Definition definition = read.definition();
    present("definition", definition.mode(), definition.write(), definition.terms());
    present("definition", definition.terms().values());
    schema(read.schema());
    if (read.exposures() != null) {
      present("exposures", read.exposures().values());
      read.exposures().values().forEach(exposure -> present("exposures", exposure.state()));
    }
    Passes passes = read.passes();
    present("passes", passes.keysAt(), passes.valuesAt(), passes.deletionLog());
    offset(passes.deletionLog());
    Stream<String> positions =
        Stream.concat(Stream.ofNullable(read.origin()), offset(read.offset()));
    if (read.due() != null) {
      present("due", read.due().kind(), read.due().reason(), read.due().fill());
    }
    if (read.load() != null) {
      load(read.load());
      positions = Stream.concat(positions, offset(read.load().next()));
    }
    Axis axis = Axis.of(definition.counts() ? Type.BIGINT : Type.DATE, () -> ZoneOffset.UTC);
    try {
      positions.forEach(axis::position);
    } catch (DateTimeException | ArithmeticException | NumberFormatException e) {
      throw new IllegalArgumentException("Its offset is not a value of the cursor.", e);
    }
    return read;
  }

  private static void schema(Schema schema) {
    present("schema", schema.columns(), schema.key(), schema.versions());
    for (Schema.Mapping column : schema.columns()) {
      present("schema", column.source(), column.sourceType(), column.name(), column.type());
    }
    Set<String> sources = Set.copyOf(schema.sources());
    check("schema", !sources.isEmpty() && sources.size() == schema.columns().size());
    check("key", sources.containsAll(schema.key()));
    check("range_column", schema.rangeColumn() == null || sources.contains(schema.rangeColumn()));
  }

  /** Ranges with a gap between them would lose its rows. */
  private static void load(Load load) {
    present("load", load.spans(), load.done(), load.deletes(), load.next());
    List<Span> whole = Span.joined(load.spans());
    check(
        "load",
        whole.equals(List.of(Span.WHOLE, Span.NULLS)) || load.spans().equals(List.of(Span.WHOLE)));
    check("load", load.done().stream().allMatch(done -> done >= 0 && done < load.spans().size()));
  }

  /** Gives the cursor's values that it holds. */
  private static Stream<String> offset(Offset offset) {
    present("offset", offset.marks(), offset.delivered());
    offset.marks().forEach(mark -> present("offset", mark.value(), mark.seenAt()));
    return Stream.concat(
        Stream.of(offset.floor(), offset.highest(), offset.edge()).filter(Objects::nonNull),
        offset.marks().stream().map(Offset.Mark::value));
  }

  private static void present(String part, @Nullable Object... fields) {
    for (Object field : fields) {
      check(part, field != null);
      if (field instanceof Collection<?> items) {
        check(part, items.stream().allMatch(Objects::nonNull));
      }
    }
  }

  private static void check(String part, boolean sound) {
    if (!sound) {
      throw new IllegalArgumentException("Its " + part + " is incomplete or malformed.");
    }
  }
}
