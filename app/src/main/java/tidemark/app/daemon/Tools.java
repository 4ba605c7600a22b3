package tidemark.app.daemon;

import jakarta.inject.Inject;
import java.time.InstantSource;
import tidemark.app.pipeline.Fleets;
import tidemark.app.pipeline.StateFolder;
import tidemark.app.plugin.Plugins;
import tidemark.app.secret.Secrets;
import tidemark.app.terminal.Screen;
import tidemark.core.sync.Codec;

/** What all of a daemon's pipelines share. */
record Tools(
    Plugins plugins,
    Sources sources,
    StateFolder states,
    Fleets fleets,
    Codec codec,
    Screen screen,
    Secrets secrets,
    InstantSource clock) {

  @Inject
  Tools {}
}
