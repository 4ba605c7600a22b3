package tidemark.app.store;

import com.google.common.hash.Hashing;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import tidemark.app.config.Configuration;
import tidemark.app.config.Configuration.Route;

/**
 * Finds a pipeline in the store: by its name, and either its destination or its file. So its
 * overrides outlive a change of one of those, and prod.yaml's "shop" is not staging.yaml's.
 *
 * @param file the way from the state folder to the configuration, which a move of both keeps
 */
public record PipelineKey(String name, String destination, @Nullable String file) {

  public static PipelineKey of(Configuration configuration, Route route) {

    Path file = configuration.file();
    return new PipelineKey(
        route.name(),
        // Hashed, as the path of a URL is not ours to keep.
        Hashing.sipHash24().hashUnencodedChars(route.target()).toString(),
        file == null ? null : configuration.stateFolder().relativize(file).toString());
  }
}
