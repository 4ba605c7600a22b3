package tidemark.app.command;

import com.google.inject.Guice;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import tidemark.app.config.InvalidInput;
import tidemark.app.config.InvalidInput.Problem;
import tidemark.app.report.ExitStatus;
import tidemark.app.report.Presenter;
import tidemark.app.state.JsonCodec;
import tidemark.app.work.Background;
import tidemark.core.checkpoint.Checkpoint;
import tidemark.ports.failure.Failure;

/** Runs a command line to its exit status. Nothing is thrown past it. */
public final class CommandRunner {
  private final Host host;

  public CommandRunner(Host host) {
    this.host = host;
  }

  public int run(String... arguments) {
    // Known before parsing, so that a command line that cannot be parsed is answered in kind.
    Presenter presenter =
        new Presenter(host.screen(), host.secrets(), List.of(arguments).contains("--json"));
    List.of(arguments).forEach(host.secrets()::addFrom);
    try {
      return execute(arguments, presenter);
    } catch (ParameterException mistake) {
      presenter.refuse(UsageMistake.of(mistake).problems());
      return ExitStatus.INVALID;
    } catch (InvalidInput invalid) {
      presenter.refuse(invalid.problems());
      return ExitStatus.INVALID;
    } catch (RuntimeException | Error thrown) {
      Failure failure = Failure.of(thrown);
      presenter.refuse(List.of(new Problem(failure.getMessage(), failure.remedy())));
      host.screen().trace(thrown);
      return ExitStatus.FAILED;
    }
  }

  private int execute(String[] arguments, Presenter presenter) {
    if (List.of(arguments).contains("sync") || List.of(arguments).contains("worker")) {
      // Jackson is slow to start, and the next steps use only one core.
      Background.start("warm-up", () -> JsonCodec.prepare(Checkpoint.class));
    }
    CommonFlags flags = new CommonFlags();
    ParseResult parsed = parser(flags).parseArgs(arguments);
    CommandLine chosen =
        (parsed.hasSubcommand() ? parsed.subcommand() : parsed).commandSpec().commandLine();
    if (flags.version) {
      host.screen().print("tidemark " + host.version());
      return ExitStatus.OK;
    }
    if (flags.help || !(chosen.getCommand() instanceof Subcommand command)) {
      chosen.getCommandSpec().usageMessage().sortOptions(false).abbreviateSynopsis(true);
      host.screen()
          .printHelp(chosen.getUsageMessage(host.screen().hasColour() ? Ansi.ON : Ansi.OFF));
      return flags.help ? ExitStatus.OK : ExitStatus.INVALID;
    }
    boolean daemon =
        command instanceof RunCommand
            || command instanceof WorkerCommand
            || (command instanceof DemoCommand demo && demo.serve);
    host.screen().logAs(LogFormats.chosen(flags.logFormat, host.surroundings(), daemon));
    if (flags.debug) {
      host.screen().showTraces();
    }
    return command.run(
        flags, Guice.createInjector(new Wiring(host, presenter)).getInstance(Session.class));
  }

  static CommandLine parser(CommonFlags flags) {
    CommandLine parser = new CommandLine(flags);
    List.of(
            new DemoCommand(),
            new InitCommand(),
            new CheckCommand(),
            new PlanCommand(),
            new SyncCommand(),
            new RunCommand(),
            new WorkerCommand(),
            new StatusCommand(),
            new VerifyCommand(),
            new ResetCommand(),
            new PluginsCommand(),
            new SchemaCommand(),
            new CompletionCommand())
        .forEach(parser::addSubcommand);
    return parser.setExpandAtFiles(false);
  }
}
