package tidemark.testkit.source;

import java.util.List;

/**
 * A declared type, the type that it arrives as, and some of its values.
 *
 * @param literals in the database's SQL
 * @param texts what each arrives as. A misfit is what is left of it, {@code !} and its original
 */
public record Sample(String declared, String type, List<String> literals, List<String> texts) {
  /** Each value is {@code literal => text}, or a literal that, unquoted, is its own text. */
  public static Sample of(String declared, String type, String... values) {
    List<String> all = List.of(values);
    return new Sample(
        declared,
        type,
        all.stream().map(value -> value.split(" => ", -1)[0]).toList(),
        all.stream()
            .map(v -> v.contains(" => ") ? v.split(" => ", -1)[1] : v.replaceAll("^'|'$", ""))
            .toList());
  }

  public static Sample key(String declared, String... literals) {
    return of(declared, "", literals);
  }

  @Override
  public String toString() {
    return declared;
  }
}
