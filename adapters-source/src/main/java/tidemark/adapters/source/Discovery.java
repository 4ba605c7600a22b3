package tidemark.adapters.source;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tidemark.adapters.source.connection.Session;
import tidemark.adapters.source.rows.ColumnGroups;
import tidemark.adapters.source.sql.Sql;
import tidemark.adapters.source.sql.UserSql;
import tidemark.adapters.source.vendor.Catalogue;
import tidemark.adapters.source.vendor.Catalogue.Field;
import tidemark.adapters.source.vendor.Catalogue.Index;
import tidemark.adapters.source.vendor.Catalogue.Name;
import tidemark.adapters.source.vendor.Catalogue.Role;
import tidemark.adapters.source.vendor.Dialect;
import tidemark.ports.failure.Failure;
import tidemark.ports.source.Column;
import tidemark.ports.source.Column.Quirk;
import tidemark.ports.source.Relation;
import tidemark.ports.source.SourceTable;

/** Turns names into tables, and picks their keys. */
final class Discovery {
  private static final Pattern QUOTED =
      Pattern.compile("\"((?:[^\"]|\"\")++)\"\\.\"((?:[^\"]|\"\")++)\"");

  private final Catalogue catalogue;
  private final Dialect dialect;
  private final boolean acceptsCuts;
  private final Map<String, String> locations = new ConcurrentHashMap<>();

  private volatile UnaryOperator<String> qualifier = UnaryOperator.identity();

  Discovery(Catalogue catalogue, Dialect dialect, boolean acceptsCuts) {
    this.acceptsCuts = acceptsCuts;
    this.catalogue = catalogue;
    this.dialect = dialect;
  }

  List<String> tables(Session session) throws SQLException {
    List<Name> tables = catalogue.tables(session);
    Set<Name> existing = new HashSet<>(tables);
    Set<String> names = new TreeSet<>();
    for (Name name : tables) {
      String schema = name.schema();
      String plain = schema == null ? name.table() : schema + "." + name.table();
      // Dots within names can make two tables read alike. The one that loses gets quotes.
      if (schema != null
          && readings(plain).stream()
              .takeWhile(n -> !n.equals(name))
              .anyMatch(existing::contains)) {
        names.add(inQuotes(schema) + "." + inQuotes(name.table()));
      } else {
        names.add(plain);
      }
    }
    String home = catalogue.defaultSchema(session);
    qualifier =
        name ->
            existing.contains(new Name(null, name)) || !name.contains(".")
                ? home + "." + name
                : name;
    return List.copyOf(names);
  }

  String qualified(String name) {
    return qualifier.apply(name);
  }

  SourceTable describe(Session session, Relation.Table relation) throws SQLException {
    Catalogue.Table table = find(session, relation.name());
    if (table.fields().isEmpty()) {
      throw Failure.refused("The table " + relation.name() + " has no columns.", "Leave it out.");
    }
    List<Column> typed = new ArrayList<>();
    for (List<Field> group : ColumnGroups.split(table.fields(), dialect.mostColumns())) {
      String names = group.stream().map(f -> dialect.quote(f.name())).collect(joining(", "));
      typed.addAll(dialect.describe(session, Sql.of("SELECT ", names, " FROM ", table.location())));
    }
    Set<String> cut = typed.stream().filter(dialect::isCut).map(Column::name).collect(toSet());
    List<String> key = key(table, cut);
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < typed.size(); i++) {
      Field field = table.fields().get(i);
      Column column = key.contains(field.name()) ? dialect.asKey(typed.get(i)) : typed.get(i);
      columns.add(
          new Column(
              field.name(),
              column.type(),
              requireNonNullElse(field.declared(), column.declared()),
              !field.notNull() || (dialect.mayMisfit(column) && !key.contains(field.name())),
              field.stampedOnUpdate(),
              column.quirks()));
    }
    Set<String> indexed =
        table.indexes().stream()
            .filter(Index::ordered)
            .map(index -> index.columns().get(0))
            .collect(toSet());
    return new SourceTable(
        relation, withChoice(columns), key, Set.copyOf(indexed), table.rows(), table.bytes());
  }

  SourceTable describe(Session session, Relation.Query query) throws SQLException {
    List<Column> columns = dialect.describe(session, Sql.of("SELECT * FROM ", from(query)));
    Set<String> names = new HashSet<>();
    for (Column column : columns) {
      if (!names.add(column.name())) {
        throw Failure.refused(
            "The query has two columns named " + column.name() + ".", "Rename one with AS.");
      }
    }
    if (columns.isEmpty()) {
      throw Failure.refused("The query has no columns.", "Select at least one.");
    }
    return new SourceTable(query, withChoice(columns), List.of(), Set.of(), 0, 0);
  }

  private List<Column> withChoice(List<Column> columns) {
    return columns.stream().map(column -> column.with(Quirk.CUT_ACCEPTED, acceptsCuts)).toList();
  }

  /** What follows FROM, unless it is a table that has yet to be looked up. */
  Optional<Sql> knownFrom(Relation relation) {
    if (relation instanceof Relation.Query query) {
      return Optional.of(from(query));
    }
    return Optional.ofNullable(locations.get(table(relation)))
        .map(location -> from(relation, location));
  }

  Sql from(Session session, Relation relation) throws SQLException {
    return relation instanceof Relation.Query query
        ? from(query)
        : from(relation, location(session, table(relation)));
  }

  String location(Session session, String table) throws SQLException {
    String known = locations.get(table);
    return known != null ? known : find(session, table).location();
  }

  private static String table(Relation relation) {
    return relation instanceof Relation.Changes changes
        ? changes.table()
        : ((Relation.Table) relation).name();
  }

  private Sql from(Relation relation, String location) {
    return relation instanceof Relation.Changes changes
        ? dialect.changes(location, changes.since())
        : Sql.of(location);
  }

  private Sql from(Relation.Query query) {
    Map<String, Sql> parameters = new HashMap<>();
    query.parameters().forEach((name, value) -> parameters.put(name, dialect.text(value)));
    return Sql.of(UserSql.query(query.sql(), dialect.syntax(), parameters), " tm_query");
  }

  private Catalogue.Table find(Session session, String name) throws SQLException {
    List<Name> readings = readings(name);
    for (Name reading : readings) {
      Optional<Catalogue.Table> table = catalogue.find(session, reading);
      if (table.isPresent()) {
        locations.put(name, table.get().location());
        return table.get();
      }
    }
    catalogue.failIfHidden(session, readings.get(readings.size() - 1));
    throw new Failure(
        Failure.Kind.MISSING,
        "The source has no table or view named " + name + ".",
        "Check the name. One outside the default schema is written schema.table.");
  }

  /** Everything that a name may mean, the likeliest first. */
  private static List<Name> readings(String name) {
    List<Name> readings = new ArrayList<>(List.of(new Name(null, name)));
    Matcher quoted = QUOTED.matcher(name);
    if (quoted.matches()) {
      readings.add(
          new Name(quoted.group(1).replace("\"\"", "\""), quoted.group(2).replace("\"\"", "\"")));
      return readings;
    }
    for (int dot = name.indexOf('.', 1); dot > 0; dot = name.indexOf('.', dot + 1)) {
      readings.add(new Name(name.substring(0, dot), name.substring(dot + 1)));
    }
    return readings;
  }

  private static String inQuotes(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  /** The primary key, else the narrowest unique index without NULLs. Ties go by column names. */
  private static List<String> key(Catalogue.Table table, Set<String> cut) {
    Set<String> notNull =
        table.fields().stream().filter(Field::notNull).map(Field::name).collect(toSet());
    return table.indexes().stream()
        .filter(index -> Collections.disjoint(index.columns(), cut))
        .filter(
            index ->
                index.role() == Role.PRIMARY
                    || (index.role() == Role.UNIQUE && notNull.containsAll(index.columns())))
        .min(
            Comparator.comparing(Index::role)
                .thenComparing(index -> index.columns().size())
                .thenComparing(index -> index.columns().toString()))
        .map(Index::columns)
        .orElse(List.of());
  }
}
