package tidemark.app.store;

import static java.util.Objects.requireNonNull;

import java.time.InstantSource;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tidemark.app.config.InvalidInput;
import tidemark.app.terminal.Screen;
import tidemark.ports.failure.Failure;

/**
 * The store as a daemon uses it. The overrides in force are in memory and history is written in
 * batches, so replication goes on whatever becomes of the store.
 */
public final class Archive {
  private final Screen screen;
  private final InstantSource clock;
  private final Map<String, Logbook> logbooks = new LinkedHashMap<>();
  private @Nullable Store store;
  private boolean troubled;

  public Archive(Screen screen, InstantSource clock) {
    this.screen = screen;
    this.clock = clock;
  }

  /**
   * Keeps a logbook for each of these pipelines from now on, and gives them by name.
   *
   * @throws InvalidInput if the store is a newer release's. Nothing has changed then
   */
  public synchronized Map<String, Logbook> open(Store next, List<PipelineKey> pipelines) {
    try {
      var unused = next.overrides(List.of());
    } catch (Failure failure) {
      warn(failure);
    }
    tend();
    boolean moved = store == null || !store.name().equals(next.name());
    store = next;
    logbooks.keySet().retainAll(pipelines.stream().map(PipelineKey::name).toList());
    for (PipelineKey key : pipelines) {
      Logbook logbook = logbooks.computeIfAbsent(key.name(), name -> new Logbook(this, key));
      logbook.enrolled &= !moved && logbook.key.equals(key);
      logbook.key = key;
    }
    tend();
    return Map.copyOf(logbooks);
  }

  /** Takes up changes from elsewhere and saves the history. With no news, it writes nothing. */
  public synchronized void tend() {
    if (!logbooks.isEmpty()) {
      quietly(() -> align(logbooks.values()));
      logbooks.values().forEach(logbook -> quietly(() -> save(logbook)));
    }
  }

  synchronized void refresh(Logbook logbook) {
    quietly(() -> align(List.of(logbook)));
  }

  synchronized boolean change(
      Logbook logbook, String table, UnaryOperator<Change> edit, String news) {
    return loudly(
        () -> {
          align(List.of(logbook));
          Change next = edit.apply(logbook.overrides.of(table));
          if (next.equals(logbook.overrides.of(table))) {
            return false;
          }
          save(logbook); // The history stays in order.
          store()
              .change(
                  logbook.key,
                  Map.of(table, next),
                  List.of(Event.ofChange(table, news, clock.instant())));
          logbook.overrides = logbook.overrides.with(table, next);
          written();
          return true;
        });
  }

  synchronized void verified(Logbook logbook, Verdict verdict) {
    loudly(
        () -> {
          align(List.of(logbook));
          save(logbook);
          store().verified(logbook.key, List.of(verdict));
          written();
          return verdict;
        });
  }

  synchronized <T> T read(Logbook logbook, Function<Store, T> query) {
    quietly(() -> save(logbook));
    return loudly(() -> query.apply(store()));
  }

  /** The store is right about the pipelines that it knows, and is told of the others. */
  private void align(Collection<Logbook> these) {
    Map<PipelineKey, Overrides> stored =
        store().overrides(these.stream().map(logbook -> logbook.key).toList());
    boolean lost = false;
    for (Logbook logbook : these) {
      Overrides found = stored.get(logbook.key);
      if (found == null) {
        lost |= logbook.enrolled;
        logbook.enrolled = false;
      } else if (!found.equals(logbook.overrides)) {
        logbook.overrides = found;
      }
    }
    if (lost) {
      screen.warning(
          "The store " + store().name() + " has gone, and the history with it.",
          "No row is at risk. A new one is made, with the changes through the API that are in force.");
    }
    for (Logbook logbook : these) {
      if (!logbook.enrolled) {
        store()
            .change(
                logbook.key,
                stored.containsKey(logbook.key) ? Map.of() : logbook.overrides.changes(),
                List.of());
        logbook.enrolled = true;
        written();
      }
    }
  }

  /**
   * History that cannot be saved is dropped, or memory would grow for as long as the trouble lasts.
   */
  private void save(Logbook logbook) {
    Optional<Logbook.Unsaved> unsaved = logbook.takeUnsaved();
    if (unsaved.isPresent()) {
      // A new store that first heard of the pipeline this way would say that it has no overrides.
      align(List.of(logbook));
      store().record(logbook.key, unsaved.get().events(), unsaved.get().flows());
      written();
    }
  }

  private void quietly(Runnable work) {
    try {
      loudly(
          () -> {
            work.run();
            return true;
          });
    } catch (Failure logged) {
      // Replication goes on.
    }
  }

  private <T> T loudly(Supplier<T> work) {
    try {
      return work.get();
    } catch (InvalidInput newer) {
      throw warn(newer.asFailure());
    } catch (Failure failure) {
      throw warn(failure);
    }
  }

  /** Logs trouble once, however long it lasts. */
  private Failure warn(Failure failure) {
    if (!troubled) {
      screen.warning(
          failure.getMessage(),
          "Replication goes on, with the overrides that could be read, and no row is at risk. No history is kept, and changes through the API are refused. "
              + failure.remedy());
      screen.trace(failure);
    }
    troubled = true;
    return failure;
  }

  private void written() {
    if (troubled) {
      troubled = false;
      screen.log("The store is working again.");
    }
  }

  private Store store() {
    return requireNonNull(store);
  }
}
