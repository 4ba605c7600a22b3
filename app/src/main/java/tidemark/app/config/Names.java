package tidemark.app.config;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;
import tidemark.core.settings.Spelling;

/** Speaks of what the user typed, and of what they may have meant. */
public final class Names {
  /** What stands for text that may hold a password. */
  static final String UNSHOWN = "what is written here";

  private static final int LONGEST = 64;
  private static final int MOST_LISTED = 30;
  private static final Pattern HARMLESS = Pattern.compile("[^:=@]{0," + LONGEST + "}");

  private Names() {}

  /** The text in quotes, unless it could be a URL or an assignment, which may hold a password. */
  public static String quoted(String typed) {
    return HARMLESS.matcher(typed).matches() ? "'" + typed + "'" : UNSHOWN;
  }

  /** A sentence with the nearest valid name or, where none is near, with all of them. */
  public static String suggest(String typed, Collection<String> valid) {
    return nearest(typed, valid).map(Spelling::question).orElseGet(() -> choices(valid));
  }

  static Optional<String> nearest(String typed, Collection<String> valid) {
    if (typed.length() > LONGEST) {
      return Optional.empty();
    }
    String word = typed.toLowerCase(Locale.ROOT);
    return valid.stream()
        .filter(
            name -> distance(word, name) <= Math.max(2, word.length() / 3) || overlap(word, name))
        .min(Comparator.comparingInt(name -> distance(word, name)));
  }

  private static int distance(String word, String name) {
    return new DamerauLevenshteinDistance().apply(word, name.toLowerCase(Locale.ROOT));
  }

  /** As "primary_key" has "key", and "dest" starts "destination". */
  private static boolean overlap(String word, String name) {
    return Math.min(word.length(), name.length()) >= 3
        && (word.contains(name) || name.contains(word));
  }

  static String choices(Collection<String> valid) {
    if (valid.isEmpty()) {
      return "There is none to choose from.";
    }
    String listed = String.join(", ", valid.stream().limit(MOST_LISTED).toList());
    return "Use one of: " + listed + (valid.size() > MOST_LISTED ? ", and more." : ".");
  }
}
