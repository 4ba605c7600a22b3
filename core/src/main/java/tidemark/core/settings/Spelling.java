package tidemark.core.settings;

import java.util.List;
import java.util.Optional;

/** Finds the name that a user meant. */
public final class Spelling {
  private Spelling() {}

  /** The name as typed, else the only one that differs from it in case alone. */
  public static Optional<String> among(List<String> names, String typed) {
    List<String> alike = all(names, typed);
    return alike.size() == 1 ? Optional.of(alike.get(0)) : Optional.empty();
  }

  /** The name as typed, else all that differ from it in case alone. */
  public static List<String> all(List<String> names, String typed) {
    return names.contains(typed)
        ? List.of(typed)
        : names.stream().filter(typed::equalsIgnoreCase).toList();
  }
}
