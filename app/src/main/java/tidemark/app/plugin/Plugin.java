package tidemark.app.plugin;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.pf4j.PluginClassLoader;
import org.pf4j.PluginState;
import org.pf4j.PluginWrapper;
import org.slf4j.LoggerFactory;
import tidemark.ports.connector.Connector;
import tidemark.ports.connector.DestinationConnector;
import tidemark.ports.connector.SourceConnector;
import tidemark.ports.failure.Failure;

/** One attempt to load a plugin, and what came of it. */
public final class Plugin {
  private final PluginFolder folder;
  private final PluginFiles files;
  private final List<Connector> connectors = new ArrayList<>();
  private @Nullable PluginClassLoader loader;
  private @Nullable Failure failure;
  private volatile boolean lacksClasses;

  /** Loads it, or keeps the reason why not, which PF4J would only log. */
  Plugin(PluginFolder folder, String portsVersion) {
    this.folder = folder;
    this.files = new PluginFiles(folder.path());
    Thread thread = Thread.currentThread();
    ClassLoader previous = thread.getContextClassLoader();
    try {
      if (folder.fault() != null) {
        throw broken(folder.fault(), null);
      }
      load(files.open(), portsVersion);
    } catch (Failure known) {
      failure = known;
    } catch (IOException e) {
      // The message of the file system's own errors may be no more than a path.
      failure = broken(e instanceof FileSystemException ? e.toString() : "" + e.getMessage(), e);
    } catch (Exception | Error e) {
      failure = broken(Throwables.getRootCause(e).toString(), e);
    } finally {
      thread.setContextClassLoader(previous);
    }
    if (failure != null) {
      discard();
    }
  }

  private void load(Path path, String portsVersion) throws ClassNotFoundException {
    SinglePluginManager manager = new SinglePluginManager(path, portsVersion);
    PluginWrapper plugin = manager.getPlugin(manager.loadPlugin(path));
    PluginClassLoader classes = (PluginClassLoader) plugin.getPluginClassLoader();
    loader = classes;
    if (plugin.getPluginState().isDisabled()) {
      String requires = plugin.getDescriptor().getRequires();
      throw broken("it needs Tidemark " + requires + ", and this is " + portsVersion, null);
    }
    // A search in vain opens every jar, and an open jar outlasts its removal.
    var unused = classes.findResource("META-INF/no-such-file");
    Thread.currentThread().setContextClassLoader(classes);
    if (manager.startPlugin(plugin.getPluginId()) != PluginState.STARTED) {
      throw new IllegalStateException("it did not start", plugin.getFailedException());
    }
    // By name, because getExtensions skips a class that it cannot load.
    for (String name : new TreeSet<>(manager.getExtensionClassNames(plugin.getPluginId()))) {
      Object extension = manager.getExtensionFactory().create(classes.loadClass(name));
      if (extension instanceof SourceConnector) {
        connectors.add(new PortProxy(extension, this).as(SourceConnector.class));
      }
      if (extension instanceof DestinationConnector) {
        connectors.add(new PortProxy(extension, this).as(DestinationConnector.class));
      }
    }
    if (connectors.isEmpty()) {
      throw broken("its META-INF/extensions.idx names no connector", null);
    }
    connectors.forEach(this::checkDeclarations);
    for (String scheme : folder.schemes()) {
      if (connector(Connector.class, scheme).isEmpty()) {
        throw broken(
            "its plugin.properties has the scheme "
                + scheme
                + ", but no connector's schemes() does",
            null);
      }
    }
  }

  /**
   * They are next asked for while a whole file is read, where a fault would stop every pipeline.
   */
  private void checkDeclarations(Connector connector) {
    if (connector.name().isBlank()
        || connector.schemes().isEmpty()
        || (connector instanceof SourceConnector source && source.habits() == null)
        || connector.options().stream()
            .anyMatch(
                option ->
                    option.name().isBlank()
                        || option.kind() == null
                        || option.choices() == null
                        || option.description() == null)) {
      throw broken("a connector's name, schemes, habits or options are not declared in full", null);
    }
  }

  public PluginFolder folder() {
    return folder;
  }

  public ClassLoader loader() {
    return Optional.ofNullable(loader).orElseThrow();
  }

  public List<Connector> connectors() {
    return List.copyOf(connectors);
  }

  /** Its connector of that role for the scheme, if it has one. */
  public <C extends Connector> Optional<C> connector(Class<C> role, String scheme) {
    return connectors.stream()
        .filter(connector -> role.isInstance(connector) && connector.schemes().contains(scheme))
        .map(role::cast)
        .findFirst();
  }

  Optional<Failure> failure() {
    return Optional.ofNullable(failure);
  }

  /** Whether a call has failed for want of a class, which no later call would find either. */
  boolean lacksClasses() {
    return lacksClasses;
  }

  /** Takes note of what a call threw, and gives what to throw in its place. */
  Throwable threw(Throwable thrown) {
    if (thrown instanceof LinkageError
        || thrown.getCause() instanceof LinkageError
        || thrown.getCause() instanceof ClassNotFoundException) {
      lacksClasses = true;
    }
    return thrown instanceof LinkageError ? broken(thrown.toString(), thrown) : thrown;
  }

  /** Frees the files of a plugin that no pipeline has used. */
  void discard() {
    try {
      if (loader != null) {
        loader.close();
      }
      files.discard();
    } catch (IOException e) {
      LoggerFactory.getLogger(Plugin.class).debug("The files of a plugin were left behind.", e);
    }
  }

  private Failure broken(String reason, @Nullable Throwable cause) {
    return new Failure(
        Failure.Kind.OTHER,
        "The plugin " + folder.id() + " cannot be used: " + reason + ".",
        "Replace " + folder.path() + " with a whole build for this version of Tidemark.",
        cause);
  }
}
