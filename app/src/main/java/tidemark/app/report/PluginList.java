package tidemark.app.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Strings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tidemark.app.plugin.PluginFolder;
import tidemark.app.plugin.Plugins;
import tidemark.app.terminal.Screen;
import tidemark.app.terminal.Style;
import tidemark.app.terminal.Words;
import tidemark.ports.connector.Connector;
import tidemark.ports.connector.Option;
import tidemark.ports.connector.SourceConnector;
import tidemark.ports.failure.Failure;

/**
 * Every plugin, with its connectors and their options.
 *
 * @param markdown whether people get a reference page in place of a list
 */
public record PluginList(Plugins plugins, Presenter presenter, boolean markdown) {
  /** Shows them, and gives the exit status. */
  public int present() {
    ObjectNode result = Presenter.object();
    ArrayNode described = result.putArray("plugins");
    Map<PluginFolder, Failure> broken = new LinkedHashMap<>();
    if (markdown) {
      presenter.screen().print(OptionReference.HEAD);
    }
    for (PluginFolder folder : plugins.folders()) {
      ObjectNode json =
          described
              .addObject()
              .put("id", folder.id())
              .put("version", folder.version())
              .put("description", folder.description())
              .put("path", folder.path().toString());
      try {
        List<Connector> connectors = plugins.load(folder).connectors();
        ArrayNode array = json.put("status", "ok").putArray("connectors");
        connectors.forEach(connector -> describe(connector, array.addObject()));
        Optional<PluginFolder> rival = plugins.rival(folder);
        if (rival.isPresent()) {
          json.put("status", "hidden").put("hidden_by", rival.get().path().toString());
          presenter.screen().warning(folder.hiddenBy(rival.get()), "");
        } else if (markdown) {
          for (Connector connector : connectors) {
            presenter.screen().print(OptionReference.section(connector, role(connector)));
          }
        } else if (!presenter.json()) {
          show(folder, connectors, presenter.screen());
        }
      } catch (Failure failure) {
        json.put("status", "failed").put("error", failure.getMessage());
        broken.put(folder, failure);
      }
    }
    if (presenter.json()) {
      presenter.print(result);
    }
    broken.values().forEach(failure -> presenter.screen().error("", failure));
    return broken.isEmpty() ? ExitStatus.OK : ExitStatus.FAILED;
  }

  private static void show(PluginFolder folder, List<Connector> connectors, Screen screen) {
    screen.print(
        Style.STRONG.of(folder.id() + " " + folder.version()),
        Style.FAINT.of("  " + folder.description()));
    for (Connector connector : connectors) {
      screen.print(
          Style.PLAIN.of("  " + connector.name() + " " + role(connector) + ": "),
          Style.GOOD.of(String.join(", ", connector.schemes())),
          Style.FAINT.of(connector.tunnels() ? "  Also through ssh." : ""));
      for (Option option : connector.options()) {
        String choices =
            option.choices().isEmpty()
                ? ""
                : " One of: " + String.join(", ", option.choices()) + ".";
        String usual =
            Strings.isNullOrEmpty(option.defaultValue())
                ? ""
                : " Default: " + option.defaultValue() + ".";
        screen.print(
            Style.CODE.of(String.format("    %-21s   ", option.name())),
            Style.PLAIN.of(option.description()),
            Style.FAINT.of(choices + usual));
      }
    }
    screen.print("");
  }

  private static void describe(Connector connector, ObjectNode json) {
    json.put("name", connector.name()).put("role", role(connector)).put("ssh", connector.tunnels());
    Cells.describeTexts(connector.schemes(), json, "schemes");
    ArrayNode options = json.putArray("options");
    for (Option option : connector.options()) {
      ObjectNode described =
          options
              .addObject()
              .put("name", option.name())
              .put("kind", Words.label(option.kind()))
              .put("default", option.defaultValue())
              .put("description", option.description());
      Cells.describeTexts(option.choices(), described, "choices");
    }
  }

  private static String role(Connector connector) {
    return connector instanceof SourceConnector ? "source" : "destination";
  }
}
