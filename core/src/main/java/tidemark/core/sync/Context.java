package tidemark.core.sync;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tidemark.core.schema.HashKey;
import tidemark.core.settings.PipelineSettings;

/** What all the tables of one use case share. */
record Context(
    PipelineSettings settings,
    Ports ports,
    Sizes sizes,
    Placement placement,
    StrayEntries strays,
    StrayColumns strayColumns,
    Census census,
    Instant startedAt) {

  /** When the tables were listed, and the names or globs that were asked for. */
  record Census(Instant takenAt, List<String> asked) {}

  @Nullable HashKey hashKey() {
    return settings.hashKey() == null ? null : new HashKey(settings.hashKey());
  }
}
