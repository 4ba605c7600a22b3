package tidemark.app.pipeline;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import tidemark.app.config.Configuration;
import tidemark.app.config.Configuration.Route;
import tidemark.app.config.Sharing;
import tidemark.app.secret.Secrets;
import tidemark.app.state.FileCache;
import tidemark.app.state.LastResults;
import tidemark.app.state.PipelineState;
import tidemark.app.store.Store;
import tidemark.app.terminal.Screen;
import tidemark.core.sync.Cache;
import tidemark.core.sync.Codec;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.failure.Failure;

/**
 * Finds each pipeline's place in the state folder, which need not exist yet, or in a shared store.
 */
@Singleton
public final class StateFolder {
  private final Screen screen;
  private final Secrets secrets;
  private final Codec codec;
  private final InstantSource clock;
  private final Fleets fleets;
  private final AtomicLong failedWrites = new AtomicLong();
  private Instant troubleAt = Instant.EPOCH;
  private final AtomicBoolean warnedOfStore = new AtomicBoolean();

  @Inject
  StateFolder(Screen screen, Secrets secrets, Codec codec, InstantSource clock, Fleets fleets) {
    this.fleets = fleets;
    this.screen = screen;
    this.secrets = secrets;
    this.codec = codec;
    this.clock = clock;
  }

  public PipelineState of(Path root, Sharing sharing, Route route) {
    String name = FileCache.fileName(route.name(), identity(route));
    Path baton =
        root.resolve(FileCache.fileName("locks", route.destination().toString())).resolve(name);
    Endpoint shared = sharing.store();
    if (shared == null) {
      Path folder = root.resolve(name);
      // A daemon cannot leave word of this for `status`, whose results would just look old.
      if (root.toFile().getUsableSpace() == 0 && root.toFile().getTotalSpace() > 0) {
        warn("its disk is full");
      }
      return new PipelineState(
          cache(folder.resolve("cache")),
          new LastResults(cache(folder.resolve("results")), codec, secrets, clock),
          baton);
    }
    return new PipelineState(
        notes(shared, route, "cache"),
        new LastResults(notes(shared, route, "results"), codec, secrets, clock, true),
        baton);
  }

  public long failedWrites() {
    return failedWrites.get();
  }

  public Store store(Configuration configuration) {
    Endpoint shared = configuration.sharing().store();
    return shared == null
        ? Store.in(configuration.stateFolder(), codec, secrets, clock)
        : fleets.store(shared).store(codec, secrets, clock);
  }

  /** Without the source's address, since each machine may have its own way there. */
  private Cache notes(Endpoint store, Route route, String kind) {

    return fleets
        .store(store)
        .notes(
            FileCache.fileName(route.name(), route.name() + "\n" + route.target()) + "/" + kind,
            failure ->
                warnOfStore(failure, "Reconciliation will read more, and status will know less."));
  }

  /** Once in a process. */
  void warnOfStore(Failure failure, String effect) {
    if (!warnedOfStore.getAndSet(true)) {
      screen.warning(failure.getMessage(), effect + " No row is at risk. " + failure.remedy());
    }
  }

  /** Two runs with --from may share a name and a folder, and must not share their notes. */
  private static String identity(Route route) {
    return String.join("\n", route.name(), route.source().toString(), route.target());
  }

  private Cache cache(Path folder) {
    return new FileCache(folder, this::notWritten);
  }

  private void notWritten(IOException cause) {
    failedWrites.incrementAndGet();
    warn(cause.getMessage());
  }

  /** Once for each spell of trouble, which a quiet hour ends. */
  private synchronized void warn(@Nullable String cause) {
    Instant before = troubleAt;
    troubleAt = clock.instant();
    if (Duration.between(before, troubleAt).toHours() > 0) {
      screen.warning(
          "The state folder cannot be written (" + cause + ").",
          "No row is at risk, but reconciliation will read more and status will know less. Set state_dir to a writable folder.");
    }
  }
}
