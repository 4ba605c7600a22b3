package tidemark.app.control;

import com.google.common.hash.Hashing;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import tidemark.app.terminal.Words;
import tidemark.core.settings.Wish;
import tidemark.ports.batch.Batch;
import tidemark.ports.batch.Values;
import tidemark.ports.failure.Failure;
import tidemark.ports.source.Selection;
import tidemark.ports.source.Snapshot;
import tidemark.ports.source.Source;
import tidemark.ports.source.SourceTable;

/** Looks for a repeat in a column that is only said to be unique. As a key, it would fold rows. */
final class KeyTrial {
  /** A request waits for them, and each takes 16 bytes. */
  private static final int MOST_ROWS = 10_000_000;

  /** Even among the most rows, two different values share a hash once in 370,000 trials. */
  private final LongStream.Builder hashes = LongStream.builder();

  private final Wish wish;
  private final String column;
  private long rows;

  KeyTrial(Wish wish, String column) {
    this.wish = wish;
    this.column = column;
  }

  void run(Source source, SourceTable table) {
    try (Snapshot snapshot = source.snapshot()) {
      snapshot.read(new Selection(table, List.of(column), wish.condition()), this::take);
    }
    long[] sorted = hashes.build().toArray();
    Arrays.sort(sorted);
    if (IntStream.range(1, sorted.length).anyMatch(at -> sorted[at] == sorted[at - 1])) {
      throw noKey("repeats a value");
    }
  }

  private void take(Batch batch) {
    rows += batch.rows();
    if (rows > MOST_ROWS) {
      throw Failure.refused(
          "%s has no key, and too many rows to try %s as one: over %s."
              .formatted(wish.name(), column, Words.number(MOST_ROWS)),
          "If that column is unique, name it in `key` in the file, or give it a unique index.");
    }
    for (int row = 0; row < batch.rows(); row++) {
      String value = Values.text(batch.vectors().get(0), row);
      if (value == null) {
        throw noKey("has NULLs");
      }
      hashes.add(Hashing.sipHash24().hashUnencodedChars(value).asLong());
    }
  }

  private Failure noKey(String flaw) {
    return Failure.refused(
        "%s has no key, and %s cannot be one: it %s, so rows would be lost."
            .formatted(wish.name(), column, flaw),
        "Name a column that is unique, or use mode timestamp or full_load.");
  }
}
