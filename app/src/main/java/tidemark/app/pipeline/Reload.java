package tidemark.app.pipeline;

import java.util.function.Consumer;
import tidemark.app.config.Configuration;
import tidemark.app.config.InvalidInput;
import tidemark.app.config.WatchedConfiguration;
import tidemark.app.terminal.Screen;
import tidemark.ports.failure.Failure;

/** Takes up an edit of the configuration, in a process that stays running. */
public final class Reload {
  private Reload() {}

  /** Reads it and applies it, and says whether that worked. It logs the outcome. */
  public static boolean of(
      WatchedConfiguration watched, Consumer<Configuration> apply, Screen screen) {
    try {
      apply.accept(watched.read());
      screen.log("The configuration was reloaded.");
      return true;
    } catch (InvalidInput invalid) {
      invalid.problems().forEach(problem -> screen.error(problem.message(), problem.remedy()));
    } catch (RuntimeException e) {
      screen.error("", Failure.of(e));
    }
    screen.warning("The edit was refused, and the earlier configuration keeps running.", "");
    return false;
  }
}
