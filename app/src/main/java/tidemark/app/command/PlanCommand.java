package tidemark.app.command;

import picocli.CommandLine.Command;
import tidemark.app.report.PlanView;

@Command(
    name = "plan",
    description = "Show each table's mode, guarantee, types and SQL. Writes nothing.")
final class PlanCommand extends PipelineCommand {

  @Override
  int run(Scope scope, Session session) {
    var answers = session.useCases().plan(scope.configuration(), scope.tables());
    return session.presenter().present(answers, new PlanView(), scope.unmatched(answers, session));
  }
}
