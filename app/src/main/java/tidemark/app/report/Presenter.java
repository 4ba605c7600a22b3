package tidemark.app.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.List;
import java.util.Set;
import tidemark.app.config.InvalidInput.Problem;
import tidemark.app.pipeline.Answer;
import tidemark.app.secret.Secrets;
import tidemark.app.terminal.Screen;
import tidemark.app.terminal.Words;
import tidemark.ports.failure.Failure;

/**
 * Shows a command's result, and gives its exit status.
 *
 * @param json whether stdout gets one JSON object in place of text for people
 */
public record Presenter(Screen screen, Secrets secrets, boolean json) {
  /** Scripts match on these, and they stay whole even where a password happens to equal one. */
  private static final Set<String> IDENTIFIERS =
      Set.of("pipeline", "table", "mode", "status", "state");

  public static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  /** Shows the answers, then each failure, then what was wrong with the request. */
  public <T> int present(List<Answer<T>> answers, View<T> view, List<Problem> problems) {
    if (json) {
      print(withProblems(describe(answers, view), problems));
    } else if (answers.stream().anyMatch(answer -> answer.value() != null)
        || (answers.isEmpty() && problems.isEmpty())) {
      view.show(answers, screen);
    } else {
      OverrideList.show(answers, screen); // One of them may be why all failed.
    }
    int status = ExitStatus.OK;
    for (Answer<T> answer : answers) {
      String subject = Words.name(answer.subject());
      if (answer.value() != null) {
        view.warn(subject, answer.value(), screen);
      }
      if (answer.failure() != null) {
        screen.error(subject + ": ", answer.failure());
      }
      if (answer.failure() != null || (answer.value() != null && !view.isWell(answer.value()))) {
        status = ExitStatus.FAILED;
      }
    }
    problems.forEach(problem -> screen.error(problem.message(), problem.remedy()));
    return problems.isEmpty() ? status : ExitStatus.INVALID;
  }

  private static <T> ObjectNode describe(List<Answer<T>> answers, View<T> view) {
    ObjectNode result = object();
    view.summarise(result);
    ArrayNode tables = result.putArray("tables");
    for (Answer<T> answer : answers) {
      ObjectNode table =
          tables
              .addObject()
              .put("pipeline", answer.pipeline())
              .put("table", answer.table())
              .put("status", "ok");
      if (answer.value() != null) {
        view.describe(answer.value(), table);
      }
      answer
          .overrides()
          .forEach((name, value) -> table.withObjectProperty("overrides").put(name, value));
      Failure failure = answer.failure();
      if (failure != null) {
        table.put("status", "failed").put("error", failure.withRemedy());
      }
    }
    return result;
  }

  /** For a command that could not run at all. */
  public void refuse(List<Problem> problems) {
    problems.forEach(problem -> screen.error(problem.message(), problem.remedy()));
    if (json) {
      print(withProblems(object(), problems));
    }
  }

  private static ObjectNode withProblems(ObjectNode result, List<Problem> problems) {
    for (Problem problem : problems) {
      result.withArrayProperty("errors").add((problem.message() + " " + problem.remedy()).strip());
    }
    return result;
  }

  /** Prints the one object. Values are scrubbed before they are escaped, so no secret is missed. */
  public void print(ObjectNode result) {
    JsonNode clean = scrub(result);
    screen.printJson(screen.isTerminal() ? clean.toPrettyString() : clean.toString());
  }

  private JsonNode scrub(JsonNode node) {
    if (node instanceof ObjectNode object) {
      object.properties().stream()
          .filter(field -> !IDENTIFIERS.contains(field.getKey()))
          .forEach(field -> field.setValue(scrub(field.getValue())));
    } else if (node instanceof ArrayNode array) {
      for (int index = 0; index < array.size(); index++) {
        array.set(index, scrub(array.get(index)));
      }
    }
    return node.isTextual() ? TextNode.valueOf(secrets.scrub(node.textValue())) : node;
  }
}
