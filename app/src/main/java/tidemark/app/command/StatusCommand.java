package tidemark.app.command;

import picocli.CommandLine.Command;
import tidemark.app.report.FleetView;
import tidemark.app.report.StatusView;

@Command(
    name = "status",
    description = "Show each table's state, offset, age and last error. Writes nothing.")
final class StatusCommand extends PipelineCommand {

  @Override
  int run(Scope scope, Session session) {
    var answers = session.useCases().status(scope.configuration(), scope.tables());
    var workers = session.useCases().workers(scope.configuration());
    StatusView tables = new StatusView();
    return session
        .presenter()
        .present(
            answers,
            workers.isEmpty() ? tables : new FleetView(tables, workers),
            scope.unmatched(answers, session));
  }
}
