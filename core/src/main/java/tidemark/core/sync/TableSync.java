package tidemark.core.sync;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tidemark.core.checkpoint.Checkpoint;
import tidemark.core.checkpoint.Due;
import tidemark.core.checkpoint.Passes;
import tidemark.core.mode.Reading;
import tidemark.core.reconcile.Depth;
import tidemark.core.settings.Mode;
import tidemark.core.settings.ReconcileEvery;
import tidemark.core.settings.TableOption;
import tidemark.core.settings.Wish;

/** One table's pass: whatever is owed first, then what has changed. */
final class TableSync {
  private final Context context;
  private final Wish wish;
  private final SyncRequest request;
  private final Tally tally;
  private Mode mode;
  private @Nullable Route opened;
  private @Nullable Handout handout;

  TableSync(Context context, Wish wish, SyncRequest request) {
    this.context = context;
    this.wish = wish;
    this.request = request;
    this.tally = new Tally(wish.name(), context.ports().progress());
    this.mode = wish.get(TableOption.MODE);
  }

  /** Does all of it in this process. */
  Stand.Reported run() {
    return tally.conclude(context.ports(), () -> begin(open(false)), this::stand);
  }

  Tally.Summary summary() {
    return tally.summary(stand());
  }

  private Stand stand() {
    return opened == null ? Stand.unknown(mode) : Stand.of(opened);
  }

  /** The units at which it has stopped, if it has. */
  @Nullable Handout handout() {
    return handout;
  }

  /**
   * Starts from what the destination holds, so it is right whatever became of the last attempt.
   *
   * @param handsOut whether to stop at work that several processes can share
   */
  Pass open(boolean handsOut) {
    Subject subject = Subject.describe(context, wish);
    mode = subject.strategy().mode();
    opened = Route.open(context, subject, false);
    return new Pass(opened, request, tally, handsOut ? units -> handout = units : null);
  }

  void begin(Pass pass) {
    Route route = pass.route();
    Editions editions = new Editions(pass);
    if (!editions.isLoaded()) {
      editions.refuseIfCutShort();
    }
    // A new table waits for its first load, unless its checkpoint must pin where history begins.
    if (route.replica().exists() || !wish.get(TableOption.HISTORICAL)) {
      route.replica().reshape();
    }
    route.changes().forEach(tally::note);
    new Scrubbing(route).run(tally);
    if (!payDebt(pass) && !editions.isLoaded() && goesOnTo(Handout.Then.POLL_AND_RECONCILE)) {
      keepUp(pass);
    }
    route.replica().save();
  }

  /** Goes on from where it stopped, now that those units are done. */
  void resume(Pass pass, Handout done, List<Round.Found> found) {
    pass.route().replica().require(done);
    if (done.round() == null) {
      new RangeLoad(pass).conclude();
    } else {
      new Reconciliation(pass).concludeShared(done.round(), found);
    }
    switch (done.then()) {
      case POLL_AND_RECONCILE -> keepUp(pass);
      case RECONCILE ->
          dueDepth(pass.route().checkpoint().passes())
              .ifPresent(depth -> new Reconciliation(pass).run(depth));
      case NOTHING -> {}
    }
    pass.route().replica().save();
  }

  /** False if the last step was handed out. The rest then waits for it. */
  private boolean goesOnTo(Handout.Then rest) {
    if (handout != null) {
      handout = handout.followedBy(rest);
    }
    return handout == null;
  }

  /** Does the load that is due or under way, and says whether that left the table current. */
  private boolean payDebt(Pass pass) {
    Checkpoint checkpoint = pass.route().checkpoint();
    Due due = checkpoint.due();
    if (checkpoint.load() != null) {
      new RangeLoad(pass).run();
      return false;
    }
    if (due == null) {
      return false;
    }
    if (due.kind() == Due.Kind.RELOAD) {
      tally.note("Reloaded. " + due.reason());
    }
    boolean whole = pass.route().strategy().reading() == Reading.EVERYTHING;
    if (due.kind() == Due.Kind.RELOAD || (due.kind() == Due.Kind.FILL && whole)) {
      new WholeLoad(pass).run();
      return true;
    }
    if (due.kind() == Due.Kind.FIRST_LOAD) {
      pass.route().extract().deletions().ifPresent(new KeyPoll(pass)::skip);
      if (pass.route().subject().skipsUntracked()) {
        new KeyPoll(pass).skip((ChangeTrail) pass.route().tracker());
        return true;
      }
    }
    RangeLoad load = new RangeLoad(pass);
    load.plan();
    load.run();
    return due.kind() == Due.Kind.FIRST_LOAD;
  }

  private void keepUp(Pass pass) {
    Route route = pass.route();
    Passes passes = route.checkpoint().passes();
    Optional<Depth> due = route.subject().skipsUntracked() ? Optional.empty() : dueDepth(passes);
    route.extract().deletions().ifPresent(new KeyPoll(pass)::deletions);
    switch (route.strategy().reading()) {
      case EVERYTHING -> {
        // An attempt whose commit went unanswered may have landed, and must not append twice.
        if (!passes.valuesAt().equals(context.startedAt())) {
          new WholeLoad(pass).run();
        }
        return;
      }
      case CHANGED_RANGES -> due = Optional.of(Depth.VALUES);
      case NEW_KEYS -> due = due.or(() -> Optional.of(Depth.KEYS));
      case AUDIT_TRAIL -> new Poll(pass).run((AuditTrail) route.tracker());
      case LINES -> new KeyPoll(pass).lines((KeyTrail) route.tracker());
      case CHANGES -> {
        if (!new KeyPoll(pass).changes((ChangeTrail) route.tracker())) {
          Due reload =
              new Due(
                  Due.Kind.RELOAD,
                  "The source no longer knows every change since the last sync.",
                  List.of());
          route.replica().note(checkpoint -> checkpoint.owing(reload));
          payDebt(pass);
          return;
        }
      }
      case TAIL -> {
        if (!due.equals(Optional.of(Depth.VALUES)) && !new Poll(pass).run((Tail) route.tracker())) {
          due = Optional.of(Depth.VALUES);
        }
      }
    }
    if (due.isPresent() && goesOnTo(Handout.Then.RECONCILE)) {
      new Reconciliation(pass).run(due.get());
    }
  }

  private Optional<Depth> dueDepth(Passes passes) {
    ReconcileEvery every = wish.get(TableOption.RECONCILE_EVERY);
    if (request.reconcile() || hasPassed(every.values(), passes.valuesAt())) {
      return Optional.of(Depth.VALUES);
    }
    boolean releasing = request.allowDeletes() && passes.deletesHeld() > 0;
    return releasing || hasPassed(every.keys(), passes.keysAt())
        ? Optional.of(Depth.KEYS)
        : Optional.empty();
  }

  private boolean hasPassed(Optional<Duration> interval, Instant since) {
    return interval.isPresent()
        && Duration.between(since, context.startedAt()).abs().compareTo(interval.get()) >= 0;
  }
}
