package tidemark.app.control;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Maps;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import tidemark.app.metrics.TableMeters;
import tidemark.app.store.Counts;
import tidemark.app.store.Hold;
import tidemark.app.store.Overrides;
import tidemark.core.report.Bearing;
import tidemark.core.report.Outlook;
import tidemark.core.settings.Mode;

/** What is known of one table now. Like its meters, it outlives a reload. */
public final class Tile {

  private final String name;
  private final TableMeters meters;
  private final Inspection inspection;
  private final AtomicBoolean runAsked = new AtomicBoolean();
  private final Map<Period, Lag> lags = Maps.toMap(List.of(Period.values()), Lag::new);

  private Counts totals = Counts.NONE;
  private @Nullable Bearing bearing;
  private Mode asked = Mode.AUTO;
  private boolean owing = true;
  private @Nullable String phase;
  private Instant phaseBegan = Instant.EPOCH;
  private @Nullable Trouble trouble;

  Tile(String name, TableMeters meters, InstantSource clock) {
    this.inspection = new Inspection(clock);
    this.name = name;
    this.meters = meters;
  }

  public TableMeters meters() {
    return meters;
  }

  Inspection inspection() {
    return inspection;
  }

  synchronized Counts totals() {
    return totals;
  }

  /** Whether someone wants it synced now. Each request is handed out once. */
  public boolean takeRunRequest() {
    return runAsked.getAndSet(false);
  }

  void askToRun() {
    runAsked.set(true);
  }

  public synchronized void stands(Outlook outlook, @Nullable Bearing found) {
    meters.stands(outlook);
    owing = outlook.debt() != Outlook.Debt.NONE;
    bearing = found;
  }

  /** The mode to show until a look has found more. */
  public synchronized void askFor(Mode mode) {
    asked = mode;
  }

  /** What was known of its mode and offset no longer holds. */
  public synchronized void forget() {
    owing = true;
    bearing = null;
  }

  public synchronized void began(String next, long expectedRows, Instant now) {
    meters.began(expectedRows);
    phase = next;
    phaseBegan = now;
  }

  public synchronized void ended() {
    phase = null;
  }

  /** A poll left the destination current then. */
  public synchronized void current(Instant at) {
    Instant before = meters.currentAt();
    if (before != null && before.isBefore(at)) {
      lags.values().forEach(lag -> lag.waited(before, at));
    }
    meters.current(at);
  }

  /** For each step of the period, and zero before the table was first current. */
  synchronized List<Duration> lag(Period period, Instant now) {
    return requireNonNull(lags.get(period)).peaks(requireNonNullElse(meters.currentAt(), now), now);
  }

  public synchronized void committed(Counts counts) {
    totals = totals.plus(counts);
  }

  /** Whether it has failed since its last sync that worked. */
  public synchronized boolean isTroubled() {
    return trouble != null;
  }

  /** With null, it works again. */
  synchronized void troubledBy(@Nullable Trouble latest) {
    trouble = latest;
    meters.failing(latest != null);
  }

  synchronized TableView view(Overrides overrides, boolean pipelineFails) {
    return new TableView(
        name,
        state(overrides, pipelineFails),
        bearing == null ? asked : bearing.definition().mode(),
        bearing,
        meters.currentAt(),
        meters.expectation().dueAt().orElse(null),
        phase == null
            ? null
            : new TableView.Phase(
                phase, phaseBegan, meters.readInPhase(), meters.expectedInPhase()),
        trouble,
        meters.deletesHeld(),
        inspection.view(),
        totals,
        overrides.of(name));
  }

  private TableView.State state(Overrides overrides, boolean pipelineFails) {
    if (overrides.holds(name)) {
      return overrides.of(name).hold() == Hold.SKIPPED
          ? TableView.State.SKIPPED
          : TableView.State.PAUSED;
    }
    if (trouble != null || pipelineFails) {
      return TableView.State.FAILING;
    }
    if (owing) {
      return phase == null ? TableView.State.WAITING : TableView.State.LOADING;
    }
    return TableView.State.CURRENT;
  }
}
