package tidemark.plugins.sqlite;

import tidemark.adapters.source.vendor.Catalogue.Field;
import tidemark.adapters.source.vendor.Dialect;
import tidemark.ports.type.Type;

/** A column as its table's definition has it. Its place in the primary key counts from 1. */
record Declared(String name, String words, boolean notNull, int placeInKey) {
  Type type() {
    return SqliteTypes.of(words);
  }

  /** An expression that is equal for all spellings of one value. */
  String asRead(Dialect dialect) {
    String column = dialect.quote(name);
    String reader = SqliteFunctions.READERS.get(type());
    if (reader != null) {
      return reader + "(" + column + ")";
    }
    // Any other column turns what it is given into one storage class, where that is possible.
    boolean storesAsGiven =
        words.isEmpty() || words.equalsIgnoreCase("any") || type().equals(Type.BYTES);
    return storesAsGiven ? "CAST(" + column + " AS BLOB)" : column;
  }

  /** A type with several spellings is NULL to a filter wherever it is a misfit, even in a key. */
  Field asField(boolean keyIsRowid) {
    boolean filled = notNull || (keyIsRowid && placeInKey > 0);
    return new Field(name, null, filled && !SqliteFunctions.READERS.containsKey(type()), false);
  }
}
