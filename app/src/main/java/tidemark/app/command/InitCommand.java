package tidemark.app.command;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tidemark.app.config.Configuration.Route;
import tidemark.app.config.Configurations;
import tidemark.app.config.InvalidInput;
import tidemark.app.config.InvalidInput.Problem;
import tidemark.app.config.StarterFile;
import tidemark.app.pipeline.Answer;
import tidemark.app.report.InitView;
import tidemark.core.report.TablePlan;
import tidemark.ports.connector.DestinationConnector;
import tidemark.ports.connector.SourceConnector;
import tidemark.ports.failure.Failure;

@Command(name = "init", description = "Look at both ends, and write a commented tidemark.yaml.")
final class InitCommand implements Subcommand {
  @Option(names = "--from", paramLabel = "URL", order = 1, description = "The source.")
  @Nullable String from;

  @Option(names = "--to", paramLabel = "URL", order = 2, description = "The destination.")
  @Nullable String to;

  @Override
  public int run(CommonFlags flags, Session session) {
    String name = flags.config == null ? Configurations.DEFAULT_FILE : flags.config;
    Path file = session.host().surroundings().path(name);
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      throw new InvalidInput(
          file + " already exists, and was left as it is.",
          "Move it away, or name another file with --config.");
    }
    Scope scope = Scope.ofUrls(flags, from, to, session, unused -> {});
    List<Answer<TablePlan>> plans = session.useCases().plan(scope.configuration(), scope.tables());
    List<Problem> mistakes = new ArrayList<>(scope.unmatched(plans, session));
    for (Answer<TablePlan> plan : plans) {
      Failure failure = plan.failure();
      if (failure != null && plan.isWholePipeline()) {
        throw failure;
      }
      // A file with the misspelt name would stand in the way of the corrected command.
      if (failure != null && failure.kind() == Failure.Kind.MISSING && !scope.tables().isEmpty()) {
        mistakes.add(new Problem("--table: " + failure.getMessage(), failure.remedy()));
      }
    }
    if (!mistakes.isEmpty()) {
      throw new InvalidInput(mistakes);
    }
    StarterFile starter = draft(scope, plans, file, session);
    try {
      Files.writeString(file, starter.text(), StandardOpenOption.CREATE_NEW);
    } catch (IOException e) {
      throw new Failure(
          Failure.Kind.OTHER,
          file + " cannot be written.",
          "Check that its folder exists and is writable.",
          e);
    }
    if (!plans.isEmpty() && plans.stream().allMatch(plan -> plan.value() == null)) {
      session.host().screen().log("Wrote " + name + ", but none of its tables can be loaded yet.");
    }
    return session.presenter().present(plans, new InitView(name, starter.variables()), List.of());
  }

  private StarterFile draft(
      Scope scope, List<Answer<TablePlan>> plans, Path file, Session session) {
    Route route = scope.configuration().routes().get(0);
    Map<String, Optional<TablePlan>> found = new LinkedHashMap<>();
    plans.forEach(plan -> found.put(plan.table(), Optional.ofNullable(plan.value())));
    return new StarterFile(route, requireNonNull(file.getParent()))
        .source(
            requireNonNull(from),
            session.plugins().connector(SourceConnector.class, route.source().scheme()))
        .destination(
            requireNonNull(to),
            session.plugins().connector(DestinationConnector.class, route.destination().scheme()))
        .tables(scope.tables(), found);
  }
}
