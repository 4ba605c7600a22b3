package tidemark.app.config;

import java.util.List;
import tidemark.ports.failure.Failure;

/** Bad usage or configuration. Nothing was run. */
public final class InvalidInput extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** One thing to put right. The message starts with the place, where there is one. */
  public record Problem(String message, String remedy) {}

  private final transient List<Problem> problems;

  public InvalidInput(String message, String remedy) {
    this(List.of(new Problem(message, remedy)));
  }

  public InvalidInput(List<Problem> problems) {
    super(problems.get(0).message());
    this.problems = List.copyOf(problems);
  }

  /** Its first problem, for a process that keeps running. */
  public Failure asFailure() {
    return Failure.refused(problems.get(0).message(), problems.get(0).remedy());
  }

  public List<Problem> problems() {
    return problems;
  }
}
