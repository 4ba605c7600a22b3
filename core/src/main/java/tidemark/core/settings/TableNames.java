package tidemark.core.settings;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * Finds the source table that a user meant, with or without its schema, in quotes, or in another
 * case. A spelling that missed its table would leave an `exclude` unapplied.
 *
 * @param listed the source's tables
 * @param qualifier puts the schema in front of a name or glob
 */
public record TableNames(List<String> listed, UnaryOperator<String> qualifier) {
  private static final Pattern QUOTED_PART =
      Pattern.compile("(?<=^|\\.)[\"`\\[]([^\"`\\]]+)[\"`\\]](?=$|\\.)");

  /** The listed name, if exactly one fits. */
  public Optional<String> find(String typed) {
    if (listed.contains(typed)) {
      return Optional.of(typed);
    }
    List<String> full = listed.stream().map(this::full).toList();
    return Spelling.among(full, full(typed)).map(name -> listed.get(full.indexOf(name)));
  }

  /** The listed table that a name which fits none may be a slip for, in its schema or another. */
  Optional<String> near(String typed) {
    return listed.contains(typed)
        ? Optional.empty()
        : near(typed, this::full).or(() -> near(typed, TableNames::lastPart));
  }

  private Optional<String> near(String typed, UnaryOperator<String> form) {
    List<String> forms = listed.stream().map(form).toList();
    return Spelling.near(forms, form.apply(typed)).map(name -> listed.get(forms.indexOf(name)));
  }

  /** Those of some names that were asked for in any spelling; all if none was. */
  public List<String> chosen(List<String> names, List<String> asked) {
    Set<String> exact = Set.copyOf(names);
    return names.stream()
        .filter(
            name ->
                asked.isEmpty()
                    || asked.stream()
                        .anyMatch(
                            one -> exact.contains(one) ? one.equals(name) : matches(one, name)))
        .toList();
  }

  boolean isGlob(String typed) {
    return (typed.contains("*") || typed.contains("?")) && !listed.contains(typed);
  }

  boolean matches(String glob, String name) {
    return like(glob, name) || like(full(glob), full(name));
  }

  /** Whether two names end in the same table, give or take a slip, whatever their schemas. */
  public static boolean endAlike(String one, String other) {
    return lastPart(one).equalsIgnoreCase(lastPart(other))
        || Spelling.near(List.of(lastPart(one)), lastPart(other)).isPresent();
  }

  private static boolean like(String glob, String name) {
    // Each part between two stars takes its first match for good, or many stars would take years.
    String[] parts = glob.split("\\*", -1);
    StringBuilder regex = new StringBuilder();
    for (int i = 0; i < parts.length; i++) {
      String part = Pattern.quote(parts[i]).replace("?", "\\E.\\Q");
      regex.append(i == 0 ? part : i == parts.length - 1 ? ".*" + part : "(?>.*?" + part + ")");
    }
    return Pattern.compile(
            regex.toString(), Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL)
        .matcher(name)
        .matches();
  }

  private String full(String name) {
    return qualifier.apply(unquoted(name));
  }

  private static String lastPart(String name) {
    String plain = unquoted(name);
    return plain.substring(plain.lastIndexOf('.') + 1).strip();
  }

  private static String unquoted(String name) {
    return QUOTED_PART.matcher(name).replaceAll("$1");
  }
}
