package tidemark.app.command;

import com.google.inject.Injector;
import jakarta.inject.Inject;
import org.jspecify.annotations.Nullable;
import tidemark.app.config.Configurations;
import tidemark.app.config.WatchedConfiguration;
import tidemark.app.pipeline.Clerk;
import tidemark.app.pipeline.UseCases;
import tidemark.app.plugin.PluginWatch;
import tidemark.app.plugin.Plugins;
import tidemark.app.report.Presenter;

/**
 * The wired application, as a command uses it.
 *
 * @param injector makes the parts that few commands need, so that the others never load them
 */
record Session(
    Host host,
    Plugins plugins,
    Configurations configurations,
    UseCases useCases,
    Clerk clerk,
    Presenter presenter,
    Injector injector) {
  @Inject
  Session {}

  /** The configuration, for a process that stays running and follows it and the plugins. */
  WatchedConfiguration watch(CommonFlags flags, @Nullable String from, @Nullable String to) {
    return new WatchedConfiguration(
            reading -> Scope.of(flags, from, to, this, reading).configuration())
        .following(new PluginWatch(plugins, host.plugins(), host.screen()));
  }
}
