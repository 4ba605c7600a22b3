package tidemark.core.sync;

import java.util.Optional;
import tidemark.core.checkpoint.Checkpoint;
import tidemark.core.reconcile.MassDelete;
import tidemark.ports.destination.Deletes;
import tidemark.ports.failure.Failure;
import tidemark.ports.filter.Filter;
import tidemark.ports.source.Edition;
import tidemark.ports.source.Snapshot;

/**
 * Decides whether a file is to be loaded. The loaded edition is kept as the name of the ledger,
 * which every load and repair replaces. A table that is no file is never held back.
 */
record Editions(Pass pass) {
  private static final String OPEN_ENDED = ", open-ended";

  boolean isLoaded() {
    Checkpoint checkpoint = pass.route().checkpoint();
    return checkpoint.due() == null
        && checkpoint.load() == null
        && (!pass.request().reconcile() || pass.route().policy().accumulates())
        && name().filter(name -> name.equals(checkpoint.passes().ledger())).isPresent();
  }

  /** For the commit of a file's rows, so that no crash has them loaded again. */
  Checkpoint naming(Checkpoint loaded) {
    return name().map(name -> loaded.with(loaded.passes().withLedger(name))).orElse(loaded);
  }

  /**
   * It comes before any change, because part of a file may also have other types or another key.
   */
  void refuseIfCutShort() {
    Route route = pass.route();
    if (edition().isEmpty()
        || !route.replica().exists()
        || route.policy().deletes() == Deletes.IGNORE
        || pass.request().allowDeletes()) {
      return;
    }
    long live = route.replica().count(Filter.ALL);
    long rows;
    try (Snapshot snapshot = route.snapshot()) {
      rows = route.extract().rows().count(snapshot);
    }
    String loaded = route.checkpoint().passes().ledger();
    boolean brokenOff =
        !edition().orElseThrow().closed() && (loaded == null || !loaded.endsWith(OPEN_ENDED));
    if (rows < live && (rows == 0 || brokenOff || MassDelete.held(live, () -> rows) > 0)) {
      throw Failure.refused(
          "The file of %s looks cut short: it has %s rows where the destination has %s%s. Nothing was loaded."
              .formatted(
                  route.name(), rows, live, brokenOff ? ", and its last line has no line end" : ""),
          "Export it again. If it is complete, run `tidemark sync --allow-deletes`.");
    }
  }

  private Optional<Edition> edition() {
    return pass.route().subject().traits().edition();
  }

  /** Deletes that were ignored are owed once they no longer are. */
  private Optional<String> name() {
    Deletes deletes = pass.route().policy().deletes();
    return edition().map(file -> file.id() + ", " + deletes + (file.closed() ? "" : OPEN_ENDED));
  }
}
