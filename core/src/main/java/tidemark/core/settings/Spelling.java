package tidemark.core.settings;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the name that a user meant. */
public final class Spelling {
  private static final Pattern SEPARATORS = Pattern.compile("[^\\p{L}\\p{N}]");
  private static final Pattern DIGITS = Pattern.compile("\\p{N}");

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

  /**
   * A name that is at most one slip away, whatever its case and separators. This is stricter than a
   * hint needs to be, because it also decides which tables are held back.
   */
  public static Optional<String> near(List<String> names, String typed) {
    String word = letters(typed);
    return names.stream()
        .filter(name -> isSlip(word, letters(name)) && !areInSeries(word, letters(name)))
        .min(Comparator.comparing(name -> !letters(name).equals(word)));
  }

  /** The sentence that offers a name. */
  public static String question(String meant) {
    return "Did you mean '" + meant + "'?";
  }

  private static String letters(String name) {
    return SEPARATORS.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
  }

  /** Names that differ in digits alone are two things, as logs_2025 and logs_2026. */
  private static boolean areInSeries(String one, String other) {
    return !one.equals(other)
        && DIGITS.matcher(one).replaceAll("").equals(DIGITS.matcher(other).replaceAll(""));
  }

  /** A letter is added, left out, mistyped, or swapped with the next. */
  private static boolean isSlip(String one, String other) {
    if (one.length() < other.length()) {
      return isSlip(other, one);
    }
    int at = Arrays.mismatch(one.toCharArray(), other.toCharArray());
    if (at < 0) {
      return !one.isEmpty();
    }
    // Short words are often a letter apart, as id and ip, or dob and job.
    if (one.length() < (at == 0 ? 5 : 3)) {
      return false;
    }
    if (one.length() > other.length()) {
      return one.substring(at + 1).equals(other.substring(at));
    }
    return one.endsWith(other.substring(at + 1))
        || (one.charAt(at) == other.charAt(at + 1)
            && one.charAt(at + 1) == other.charAt(at)
            && one.endsWith(other.substring(at + 2)));
  }
}
