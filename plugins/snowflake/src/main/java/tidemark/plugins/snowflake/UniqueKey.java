package tidemark.plugins.snowflake;

import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.util.List;
import tidemark.adapters.destination.vendor.DeclaredKey;
import tidemark.adapters.destination.vendor.Dialect;
import tidemark.adapters.destination.vendor.Hashes;
import tidemark.adapters.destination.vendor.Session;
import tidemark.adapters.destination.vendor.Warehouse.Table;
import tidemark.ports.destination.Layout;

/** The source's key, for tools that read the catalogue. Snowflake itself ignores it. */
record UniqueKey(Dialect dialect, Table table, Layout layout) implements DeclaredKey {
  private static final String PREFIX = "_TM_KEY_";

  /** It changes with the key's columns and types. */
  @Override
  public String name() {
    String key =
        fields()
            .map(field -> field.name() + " " + dialect.columnType(field.type()).name())
            .collect(joining("\0", table.name() + "\0", ""));
    return dialect.spell(PREFIX + Hashes.of(key).substring(0, 16));
  }

  @Override
  public List<String> present(Session session) throws SQLException {
    return session.query("SHOW UNIQUE KEYS IN TABLE " + table.sql()).stream()
        .flatMap(row -> row.values().stream())
        .map(String::valueOf)
        .filter(value -> value.matches(PREFIX + "\\p{XDigit}{16}"))
        .distinct()
        .toList();
  }
}
