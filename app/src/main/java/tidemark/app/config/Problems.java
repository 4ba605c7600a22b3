package tidemark.app.config;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import tidemark.app.config.InvalidInput.Problem;
import tidemark.app.config.Node.Entry;

/** Collects what is wrong, so that the user hears all of it at once. */
final class Problems {
  private static final int MOST_SHOWN = 100;

  /** With repeats, which are shown once but each cost a search for the nearest name. */
  private static final int MOST_REPORTED = 2_000;

  private final Map<Problem, Place> found = new LinkedHashMap<>();
  private int reported;

  void add(Place place, String message, String remedy) {
    reported++;
    found.put(new Problem(place + ": " + message, remedy), place);
    if (found.size() == MOST_SHOWN || reported == MOST_REPORTED) {
      throw all();
    }
  }

  /** Grows with each problem, so a reader can tell whether a part was sound. */
  int count() {
    return reported;
  }

  /** The value, or nothing if reading it threw {@link BadValue}, which is then noted here. */
  <T> Optional<T> attempt(Place place, Supplier<T> read) {
    try {
      return Optional.of(read.get());
    } catch (BadValue bad) {
      add(place, bad.message(), bad.remedy());
      return Optional.empty();
    }
  }

  /** The entries of what must be a map. Nothing at all counts as an empty one. */
  Map<String, Entry> entries(Entry owner, String example) {
    if (owner.value() instanceof Node.Mapping mapping) {
      return mapping.entries();
    }
    if (!owner.value().isEmpty()) {
      add(
          owner.place(),
          Names.quoted(owner.key()) + " must hold options, each as name: value.",
          "Indent them on the lines below it, as in " + example + ".");
    }
    return Map.of();
  }

  /** Notes each key that is not one of those known. */
  void refuseUnknown(Map<String, Entry> entries, Collection<String> known, String kind) {
    for (Entry entry : entries.values()) {
      if (!known.contains(entry.key())) {
        // A word without a value may be the rest of a password that needed quotes.
        boolean stray =
            entry.value().isEmpty()
                && !(entry.key().matches("\\w+") && Names.nearest(entry.key(), known).isPresent());
        String slip =
            stray
                ? "A colon needs a space after it, and inside {...} a value with a comma needs quotes. "
                : "";
        add(
            entry.place(),
            (stray ? Names.UNSHOWN : Names.quoted(entry.key())) + " is not " + kind + ".",
            slip + Names.suggest(entry.key(), known));
      }
    }
  }

  /** Notes one of two options that is given without the other. */
  void requireBoth(String owner, Map<String, Entry> entries, String one, String other) {
    if (entries.containsKey(one) != entries.containsKey(other)) {
      Entry given = requireNonNull(entries.getOrDefault(one, entries.get(other)));
      add(
          given.place(),
          "'%s' needs both '%s' and '%s'.".formatted(owner, one, other),
          "Give both, or neither.");
    }
  }

  void throwIfAny() {
    if (!found.isEmpty()) {
      throw all();
    }
  }

  /** Those found, of which there must be some, in the file's order. */
  InvalidInput all() {
    return new InvalidInput(
        found.entrySet().stream()
            .sorted(Comparator.comparingInt(entry -> entry.getValue().line()))
            .map(Map.Entry::getKey)
            .toList());
  }
}
