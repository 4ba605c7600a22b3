package tidemark.core.mode;

import tidemark.ports.source.Column;
import tidemark.ports.type.Type;

/**
 * A column that is copied.
 *
 * @param wanted the type that it should arrive as
 */
public record Pick(Column column, Type wanted, boolean hashed) {
  /** The type of a hashed column. */
  public static final Type HASH = new Type.Varchar(64);

  public String name() {
    return column.name();
  }

  /** Whether the destination sees the source's own values. */
  public boolean unaltered() {
    return !hashed && wanted.equals(column.type());
  }
}
