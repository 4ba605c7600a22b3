package tidemark.plugins.csv;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import tidemark.ports.failure.Failure;
import tidemark.ports.source.Column;
import tidemark.ports.source.Edition;
import tidemark.ports.source.Relation;
import tidemark.ports.source.SourceTable;

/**
 * One version of a file, after a first pass over all of it. Whatever could stop a load has been
 * found by then.
 *
 * @param keyless why its Internal ID is no key, if it has one and that is so
 */
record Export(
    FileState state,
    Layout layout,
    List<Field> fields,
    long rows,
    String hash,
    boolean closed,
    Optional<String> keyless) {
  static Export survey(FileState state, Settings settings) {
    Layout layout = Layout.of(state.file(), settings);
    List<String> names = layout.names();
    List<Evidence> columns =
        IntStream.range(0, names.size())
            .mapToObj(i -> new Evidence(i, names.get(i), settings))
            .toList();
    int key = layout.key();
    AtomicBoolean doubtfulTotals = new AtomicBoolean();
    try (Table table = new Table(layout, settings, total -> doubtfulTotals.set(true));
        Ids ids = new Ids()) {
      long rows = 0;
      for (Row row = table.next(); row != null; row = table.next()) {
        rows++;
        for (Evidence column : columns) {
          column.see(row.line(), row.cell(column.index));
        }
        if (key >= 0) {
          ids.add(row.cell(key));
        }
      }
      List<Field> fields =
          columns.stream()
              .filter(column -> column.filled || !layout.header().cell(column.index).isBlank())
              .map(new Typing(layout, columns)::field)
              .toList();
      if (doubtfulTotals.get() && settings.mayTotalRows(Settings.TotalRows.KEEP)) {
        Totals.prove(layout, settings, fields);
      }
      Optional<String> keyless = Optional.empty();
      if (key >= 0 && columns.get(key).gaps) {
        keyless = Optional.of("is missing from some rows");
      } else if (ids.repeat()) {
        keyless = Optional.of("repeats");
      }
      return new Export(
          state, layout, fields, rows, table.records().hash(), table.records().closed(), keyless);
    } catch (IOException e) {
      throw new Failure(
          Failure.Kind.OTHER,
          "The ids of "
              + state.file()
              + " cannot be written to a temporary file: "
              + e.getMessage()
              + ".",
          "Make room in the temporary folder, or name another with -Djava.io.tmpdir in TIDEMARK_OPTS.",
          e);
    }
  }

  SourceTable describe(Relation relation, boolean acceptsCuts) {
    int key = keyless.isEmpty() ? layout.key() : -1;
    return new SourceTable(
        relation,
        fields.stream()
            .map(
                field ->
                    new Column(
                            field.name(),
                            field.type(),
                            field.type().toString(),
                            field.index() != key,
                            false)
                        .with(Column.Quirk.CUT_ACCEPTED, acceptsCuts))
            .toList(),
        fields.stream().filter(field -> field.index() == key).map(Field::name).toList(),
        Set.of(),
        rows,
        state.size());
  }

  /**
   * Whether a description is of this version, or of one that reads alike. It may have wider types.
   */
  boolean isDescribedBy(SourceTable other) {
    SourceTable own = describe(other.relation(), false);
    return shape(own).equals(shape(other))
        && own.key().equals(other.key())
        && rows == other.estimatedRows()
        && state.size() == other.estimatedBytes();
  }

  Edition edition(Settings settings) {
    return new Edition(
        hash + "-" + settings.fingerprint(),
        closed,
        names(Field::untyped),
        names(field -> keyless.isPresent() && field.index() == layout.key()));
  }

  Field field(String name) {
    return fields.stream().filter(field -> field.name().equals(name)).findFirst().orElseThrow();
  }

  private Set<String> names(Predicate<Field> chosen) {
    return fields.stream().filter(chosen).map(Field::name).collect(toSet());
  }

  private static List<List<String>> shape(SourceTable table) {
    return table.columns().stream()
        .map(column -> List.of(column.name(), column.declared()))
        .toList();
  }
}
