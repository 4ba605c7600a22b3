package tidemark.plugins.redshift.destination;

import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import tidemark.adapters.destination.vendor.DeclaredKey;
import tidemark.adapters.destination.vendor.Dialect;
import tidemark.adapters.destination.vendor.Hashes;
import tidemark.adapters.destination.vendor.Session;
import tidemark.adapters.destination.vendor.Warehouse.Table;
import tidemark.ports.destination.Layout;
import tidemark.ports.destination.Layout.Field;
import tidemark.ports.type.Type.Kind;

/**
 * The source's key. Redshift trusts it without checking, so it is declared only where it is true.
 */
record UniqueKey(Dialect dialect, Table table, Layout layout) implements DeclaredKey {
  private static final String PREFIX = "_tm_key_";

  /** Redshift takes some different values of these for equal, or cannot have them in a key. */
  private static final Set<Kind> UNFIT =
      Set.of(Kind.TEXT, Kind.JSON, Kind.REAL, Kind.DOUBLE, Kind.BYTES);

  @Override
  public boolean holds() {
    return DeclaredKey.super.holds()
        && fields().noneMatch(field -> UNFIT.contains(field.type().kind()));
  }

  /** While another key is declared, the rows have yet to be made unique by this one. */
  @Override
  public boolean isDue(List<String> present) {
    return !present.contains(name()) && present.stream().allMatch(name -> name.startsWith(stem()));
  }

  /** It has the types too, because a column is replaced to change its type. */
  @Override
  public String name() {
    return stem() + Hashes.of(fields().map(Field::type).toList().toString()).substring(0, 8);
  }

  @Override
  public String sql(String name) {
    return dialect.quote(name);
  }

  @Override
  public List<String> present(Session session) throws SQLException {
    String sql = "SELECT k.conname FROM %s\nJOIN pg_constraint k ON k.conrelid = c.oid";
    return session.query(sql.formatted(RedshiftWarehouse.relation(dialect, table))).stream()
        .map(row -> row.text(1))
        .filter(name -> name.startsWith(PREFIX))
        .toList();
  }

  private String stem() {
    return PREFIX + Hashes.of(table.name() + layout.key()).substring(0, 16) + "_";
  }
}
