package tidemark.app.command;

import java.util.List;
import picocli.CommandLine.Command;
import tidemark.app.config.InvalidInput.Problem;
import tidemark.app.report.CheckView;

@Command(
    name = "check",
    description = "Check the configuration, connections and privileges. Writes nothing.")
final class CheckCommand extends PipelineCommand {
  @Override
  int run(Scope scope, Session session) {
    var answers = session.useCases().check(scope.configuration(), scope.tables());
    // Findings do not say which tables were looked at; plans do.
    List<Problem> unmatched =
        scope.tables().isEmpty()
            ? List.of()
            : scope.unmatched(
                session.useCases().plan(scope.configuration(), scope.tables()), session);
    return session.presenter().present(answers, new CheckView(), unmatched);
  }
}
