package tidemark.app.command;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import tidemark.app.config.WatchedConfiguration;
import tidemark.app.daemon.Service;

@Command(name = "run", description = "Keep every table up to date, and serve metrics.")
final class RunCommand extends EndFlags implements Subcommand {
  @Mixin ListenFlag listen = new ListenFlag();

  @Override
  public int run(CommonFlags flags, Session session) {
    WatchedConfiguration watched = session.watch(flags, from, to);
    return session
        .injector()
        .getInstance(Service.class)
        .run(watched, flags.tables(), listen.address(), session.host().version());
  }
}
