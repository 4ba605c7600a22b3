package tidemark.app.command;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tidemark.app.config.InvalidInput;
import tidemark.app.config.WatchedConfiguration;
import tidemark.app.worker.Worker;

@Command(name = "worker", description = "Do the work that sync and run hand out through Temporal.")
final class WorkerCommand implements Subcommand {
  private static final int MOST_SLOTS = 256;

  @Option(
      names = "--slots",
      paramLabel = "N",
      order = 1,
      description =
          "How many ranges of a pipeline to work on at once, and as many polls besides. Default: 2.")
  int slots = 2;

  @Override
  public int run(CommonFlags flags, Session session) {
    if (slots < 1 || slots > MOST_SLOTS) {
      throw new InvalidInput(
          "--slots takes a number from 1 to " + MOST_SLOTS + ".", "Start with one for each core.");
    }
    if (!flags.tables().isEmpty()) {
      throw new InvalidInput(
          "A worker takes any table of its pipelines.",
          "Give --table to sync or run. --pipeline narrows a worker.");
    }
    WatchedConfiguration watched = session.watch(flags, null, null);
    return session.injector().getInstance(Worker.class).run(watched, slots);
  }
}
