package tidemark.ports.source;

import java.util.EnumSet;
import java.util.Set;
import tidemark.ports.type.Type;

/**
 * A column at the source.
 *
 * @param declared the type in the source's own words
 * @param nullable whether a value may arrive as NULL, a misfit included
 * @param stampedOnUpdate whether the catalogue says that the source sets it at each change
 */
public record Column(
    String name,
    Type type,
    String declared,
    boolean nullable,
    boolean stampedOnUpdate,
    Set<Quirk> quirks) {

  /** What the type does not say about a column of times. */
  public enum Quirk {
    /** It is declared with more than six digits after the second. */
    FINE,
    /** Each value has an offset from UTC of its own, and arrives as the instant. */
    OFFSET,
    /** Values are stored as their writers spelt them. One that is cut is hashed as it is spelt. */
    AS_WRITTEN,
    /** The user does without the digits that are cut. */
    CUT_ACCEPTED
  }

  public Column(
      String name, Type type, String declared, boolean nullable, boolean stampedOnUpdate) {
    this(name, type, declared, nullable, stampedOnUpdate, Set.of());
  }

  public boolean has(Quirk quirk) {
    return quirks.contains(quirk);
  }

  /** The same, read as another type. */
  public Column as(Type other) {
    return new Column(name, other, declared, nullable, stampedOnUpdate, quirks);
  }

  /** The same, with a further quirk if it holds. */
  public Column with(Quirk quirk, boolean holds) {
    if (!holds) {
      return this;
    }
    Set<Quirk> all = EnumSet.of(quirk);
    all.addAll(quirks);
    return new Column(name, type, declared, nullable, stampedOnUpdate, Set.copyOf(all));
  }
}
