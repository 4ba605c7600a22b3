package tidemark.app.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tidemark.app.config.InvalidInput;
import tidemark.app.config.InvalidInput.Problem;
import tidemark.app.pipeline.Answer;
import tidemark.app.report.ResetView;
import tidemark.app.terminal.Screen;
import tidemark.app.terminal.Style;
import tidemark.app.terminal.Words;
import tidemark.ports.failure.Failure;

@Command(
    name = "reset",
    description = "Reload a table, move its offset, or drop changes made through the API.")
final class ResetCommand implements Subcommand {
  @Option(
      names = "--from",
      paramLabel = "URL",
      order = 1,
      description = "The source, in place of a configuration file.")
  @Nullable String from;

  @Option(
      names = "--to",
      paramLabel = "VALUE",
      order = 2,
      description =
          "Go on from this cursor value in place of reloading. With --from, another --to gives the destination's URL.")
  List<String> to = new ArrayList<>();

  @Option(
      names = "--overrides",
      order = 3,
      description = "Drop what was changed through the API, so that the file applies again.")
  boolean overrides;

  @Option(
      names = {"-y", "--yes"},
      order = 4,
      description = "Do not ask first.")
  boolean yes;

  @Override
  public int run(CommonFlags flags, Session session) {
    if (flags.tables().isEmpty() && !overrides) {
      throw new InvalidInput(
          "reset needs --table.", "Name a table, or give --table '*' for all of them.");
    }
    // A cursor's value is a number or a time, so it never starts like a URL.
    String destination = only(to.stream().filter(ResetCommand::isUrl).toList());
    String offset = only(to.stream().filter(value -> !isUrl(value)).toList());
    Scope scope = Scope.of(flags, from, destination, session);
    if (overrides) {
      return dropOverrides(scope, offset, session);
    }

    List<Answer<String>> preview =
        session.useCases().reset(scope.configuration(), scope.tables(), offset, /* dryRun= */ true);
    List<Problem> unmatched = scope.unmatched(preview, session);
    List<Answer<String>> refused =
        preview.stream().filter(answer -> answer.failure() != null).toList();
    if (!unmatched.isEmpty() || refused.size() == preview.size()) {
      return session.presenter().present(refused, new ResetView(), unmatched);
    }
    if (!yes) {
      confirm(preview, session.host());
    }
    return session
        .presenter()
        .present(
            session
                .useCases()
                .reset(scope.configuration(), scope.tables(), offset, /* dryRun= */ false),
            new ResetView(),
            List.of());
  }

  private int dropOverrides(Scope scope, @Nullable String offset, Session session) {
    if (offset != null) {
      throw new InvalidInput(
          "--overrides moves no offset.", "Give it, or --to VALUE, but not both.");
    }
    List<Answer<String>> preview =
        session.clerk().dropOverrides(scope.configuration(), scope.tables(), /* dryRun= */ true);
    if (preview.isEmpty()) {
      session.host().screen().log("There is no override to drop.");
    } else if (!yes) {
      confirm(preview, session.host());
    }
    return session
        .presenter()
        .present(
            session
                .clerk()
                .dropOverrides(scope.configuration(), scope.tables(), /* dryRun= */ false),
            new ResetView(),
            List.of());
  }

  private static boolean isUrl(String value) {
    return value.matches("(?s)([A-Za-z][A-Za-z0-9+]*:|\\$\\{).*");
  }

  private static @Nullable String only(List<String> values) {
    if (values.size() > 1) {
      throw new InvalidInput(
          "--to is given too often.", "Give one offset and, with --from, one URL.");
    }
    return values.isEmpty() ? null : values.get(0);
  }

  private static void confirm(List<Answer<String>> preview, Host host) {
    Screen screen = host.screen();
    for (Answer<String> answer : preview) {
      String effect =
          answer.failure() == null
              ? answer.value()
              : "It cannot be reset. " + answer.failure().getMessage();
      screen.log(Style.STRONG.of(Words.name(answer.subject())), Style.PLAIN.of(": " + effect));
    }
    screen.ask("Go ahead? [y/N]");
    Scanner input = new Scanner(host.input(), UTF_8);
    if (!input.hasNextLine()) {
      screen.log();
      throw new InvalidInput(
          "There was no answer, so nothing was changed.",
          "Give --yes to reset without being asked.");
    }
    if (!input.nextLine().strip().matches("(?i)y|yes")) {
      throw Failure.refused("The answer was not yes, so nothing was changed.", "");
    }
  }
}
