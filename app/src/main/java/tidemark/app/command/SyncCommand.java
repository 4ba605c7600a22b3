package tidemark.app.command;

import com.google.common.base.Stopwatch;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tidemark.app.pipeline.Answer;
import tidemark.app.report.SyncView;
import tidemark.core.report.SyncReport;
import tidemark.core.sync.SyncRequest;

@Command(name = "sync", description = "Bring every table up to date, then exit.")
final class SyncCommand extends PipelineCommand {
  @Option(
      names = "--reconcile",
      order = 3,
      description = "Also look for deletes and missed changes now.")
  boolean reconcile;

  @Option(
      names = "--allow-deletes",
      order = 4,
      description = "Apply deletes that are held because most of a table seems gone.")
  boolean allowDeletes;

  @Override
  int run(Scope scope, Session session) {
    Stopwatch watch = Stopwatch.createStarted();
    List<Answer<SyncReport>> answers =
        session
            .useCases()
            .sync(scope.configuration(), new SyncRequest(scope.tables(), reconcile, allowDeletes));
    if (answers.isEmpty()
        && scope.tables().isEmpty()
        && !session.clerk().holdsAny(scope.configuration())) {
      session
          .host()
          .screen()
          .warning(
              "There is no table to replicate.",
              "Check the database in the source's URL, the user's privileges, and any globs under 'tables'.");
    }
    return session
        .presenter()
        .present(answers, new SyncView(watch.elapsed()), scope.unmatched(answers, session));
  }
}
