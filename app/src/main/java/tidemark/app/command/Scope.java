package tidemark.app.command;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tidemark.app.config.Configuration;
import tidemark.app.config.Configurations;
import tidemark.app.config.InvalidInput;
import tidemark.app.config.InvalidInput.Problem;
import tidemark.app.config.Names;
import tidemark.app.pipeline.Answer;
import tidemark.core.settings.Roster;
import tidemark.core.settings.Spelling;

/**
 * The pipelines and tables that the command line chose.
 *
 * @param tables names or globs; empty for all
 */
record Scope(Configuration configuration, List<String> tables) {
  static Scope of(CommonFlags flags, @Nullable String from, @Nullable String to, Session session) {
    return of(flags, from, to, session, unused -> {});
  }

  /** Tells of each file that the configuration depends on, just before reading it. */
  static Scope of(
      CommonFlags flags,
      @Nullable String from,
      @Nullable String to,
      Session session,
      Consumer<Path> reading) {
    if (from == null && to == null) {
      String file = flags.config == null ? Configurations.DEFAULT_FILE : flags.config;
      return new Scope(
          session.configurations().fromFile(file, flags.pipelines(), reading), flags.tables());
    }
    if (flags.config != null) {
      throw new InvalidInput(
          "--from and --to take the place of a configuration file.",
          "Give them, or --config, but not both.");
    }
    return ofUrls(flags, from, to, session, reading);
  }

  static Scope ofUrls(
      CommonFlags flags,
      @Nullable String from,
      @Nullable String to,
      Session session,
      Consumer<Path> reading) {
    if (from == null || to == null) {
      throw new InvalidInput(
          (from == null ? "--from" : "--to") + " is missing.",
          "Give both ends, as in --from mysql://USER:PASSWORD@HOST/shop --to duckdb:shop.duckdb");
    }
    if (flags.pipelines().size() > 1) {
      throw new InvalidInput(
          "--from and --to make one pipeline.", "Give --pipeline once, to name it.");
    }
    String name = flags.pipelines().isEmpty() ? null : flags.pipelines().get(0);
    return new Scope(
        session.configurations().fromUrls(from, to, name, !flags.tables().isEmpty(), reading),
        flags.tables());
  }

  /** Each {@code --table} that chose nothing. A pipeline that failed might have had it. */
  List<Problem> unmatched(List<? extends Answer<?>> answers, Session session) {
    if (tables.isEmpty() || answers.stream().anyMatch(Answer::isWholePipeline)) {
      return List.of();
    }
    List<String> found = answers.stream().map(Answer::table).toList();
    return tables.stream()
        .filter(asked -> Roster.chosen(found, List.of(asked)).isEmpty())
        .map(
            asked ->
                new Problem(
                    "--table: " + Names.quoted(asked) + " matches no table that is replicated.",
                    Spelling.near(resembling(asked, session), asked)
                        .map(Spelling::question)
                        .orElse(
                            "'tidemark status' lists them. A view or a query must be named under 'tables'.")))
        .toList();
  }

  /** A slip leaves a name's start or its end whole, so most checkpoints need not be read. */
  private List<String> resembling(String asked, Session session) {
    int half = Math.max(0, asked.length() - 1) / 2;
    List<String> globs =
        List.of(asked.substring(0, half) + "*", "*" + asked.substring(asked.length() - half));
    return session.useCases().status(configuration, globs).stream().map(Answer::table).toList();
  }
}
