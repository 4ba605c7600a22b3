package tidemark.app.command;

import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tidemark.app.config.InvalidInput;
import tidemark.app.report.BalanceView;
import tidemark.app.report.VerifyView;

@Command(name = "verify", description = "Compare the destination with the source, value by value.")
final class VerifyCommand extends PipelineCommand {
  @Option(names = "--repair", order = 3, description = "Mend the rows that differ.")
  boolean repair;

  @Option(
      names = "--sums",
      order = 4,
      description = "Compare the configuration's sums by group instead.")
  boolean sums;

  private int balance(Scope scope, Session session) {
    if (repair) {
      throw new InvalidInput(
          "--sums does not find rows, so it cannot repair them.", "Give one of the two.");
    }
    var answers = session.useCases().balance(scope.configuration(), scope.tables());
    if (answers.isEmpty()) {
      throw new InvalidInput(
          "No sum is chosen.",
          "Write them under a pipeline's 'sums'. With --sums, --table names a sum.");
    }
    return session.presenter().present(answers, new BalanceView(), List.of());
  }

  @Override
  int run(Scope scope, Session session) {
    if (sums) {
      return balance(scope, session);
    }
    var answers = session.useCases().verify(scope.configuration(), scope.tables(), repair);
    return session
        .presenter()
        .present(answers, new VerifyView(), scope.unmatched(answers, session));
  }
}
