package tidemark.app.state;

import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tidemark.app.secret.Secrets;
import tidemark.core.sync.Cache;
import tidemark.core.sync.Codec;
import tidemark.ports.failure.Failure;

/**
 * Remembers, for {@code status}, how each of a pipeline's tables last fared. On one machine these
 * are plain files and not in the store, because every {@code sync} writes them and must start
 * quickly.
 */
public final class LastResults {
  /** No table has an empty name. */
  private static final String WHOLE_PIPELINE = "";

  private final Cache files;
  private final Codec codec;
  private final Secrets secrets;
  private final InstantSource clock;
  private final boolean shared;
  private final Set<String> savedAsWell = new HashSet<>();
  private final Set<String> retried = new HashSet<>();
  private final Map<String, Instant> unsaved = new HashMap<>();

  public LastResults(Cache files, Codec codec, Secrets secrets, InstantSource clock) {
    this(files, codec, secrets, clock, false);
  }

  /** Where they are shared with other machines, which cannot ask for them, none waits in memory. */
  public LastResults(
      Cache files, Codec codec, Secrets secrets, InstantSource clock, boolean shared) {
    this.shared = shared;
    this.files = files;
    this.codec = codec;
    this.secrets = secrets;
    this.clock = clock;
  }

  public synchronized void succeeded(String table) {
    unsaved.remove(table);
    retried.remove(table);
    savedAsWell.add(table);
    files.put(table, codec.write(success(clock.instant())));
  }

  /** A poll found nothing. If only the time is news, that waits in memory for {@link #save}. */
  public synchronized void stillCurrent(String table) {
    if (!shared && savedAsWell.contains(table)) {
      unsaved.put(table, clock.instant());
    } else {
      succeeded(table);
    }
  }

  public synchronized void save() {
    unsaved.forEach((table, at) -> files.put(table, codec.write(success(at))));
    unsaved.clear();
  }

  /** Saves, and from now on assumes nothing about the files, since a command may write them. */
  public synchronized void handOver() {
    save();
    savedAsWell.clear();
  }

  private static LastResult success(@Nullable Instant at) {
    return new LastResult(LastResult.VERSION, at, null, null);
  }

  public synchronized void failed(String table, Failure failure) {
    String error = secrets.scrub(failure.withRemedy());
    Instant succeededAt = read(table).succeededAt();
    unsaved.remove(table);
    retried.remove(table);
    savedAsWell.remove(table);
    files.put(
        table,
        codec.write(new LastResult(LastResult.VERSION, succeededAt, clock.instant(), error)));
  }

  /** An attempt failed, and the sync will try again. */
  public synchronized void retrying(String table, Failure failure) {
    failed(table, failure);
    retried.add(table);
  }

  /** A load committed, and may go on for hours. Says whether that ended a spell of retries. */
  public synchronized boolean committed(String table) {
    boolean recovered = retried.remove(table);
    if (recovered) {
      files.put(table, codec.write(success(read(table).succeededAt())));
    }
    return recovered;
  }

  /** A sync failed before it reached any table. */
  public void pipelineFailed(Failure failure) {
    failed(WHOLE_PIPELINE, failure);
  }

  /** The tables can be reached again, though some may not be due for hours. */
  public void pipelineRecovered() {
    if (read(WHOLE_PIPELINE).error() != null) {
      succeeded(WHOLE_PIPELINE);
    }
  }

  /** The table's last result, with the pipeline's failure if that came later. */
  public LastResult of(String table) {
    LastResult own = read(table);
    LastResult whole = read(WHOLE_PIPELINE);
    Instant ownAt = own.failedAt() == null ? own.succeededAt() : own.failedAt();
    return whole.failedAt() != null && (ownAt == null || whole.failedAt().isAfter(ownAt))
        ? new LastResult(LastResult.VERSION, own.succeededAt(), whole.failedAt(), whole.error())
        : own;
  }

  private synchronized LastResult read(String table) {
    Instant latest = unsaved.get(table);
    if (latest != null) {
      return success(latest);
    }
    try {
      return files
          .get(table)
          .map(text -> codec.read(text, LastResult.class))
          .filter(result -> result.version() == LastResult.VERSION)
          .orElse(LastResult.NONE);
    } catch (IllegalArgumentException damaged) {
      return LastResult.NONE;
    }
  }
}
