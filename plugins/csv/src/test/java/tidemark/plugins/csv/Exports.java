package tidemark.plugins.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import tidemark.ports.batch.Batch;
import tidemark.ports.batch.Values;
import tidemark.ports.batch.Vector;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.failure.Failure;
import tidemark.ports.filter.Filter;
import tidemark.ports.source.Column;
import tidemark.ports.source.Relation;
import tidemark.ports.source.Selection;
import tidemark.ports.source.Source;
import tidemark.ports.source.SourceTable;
import tidemark.ports.type.Type;

/** A folder with one export, read as the core reads it. Options are written as name=value. */
record Exports(Path folder) {
  static final Relation ORDERS = new Relation.Table("orders");

  record Loaded(List<String> columns, List<String> key, List<String> rows) {}

  Path file() {
    return folder.resolve("orders.csv");
  }

  Exports save(String text) {
    return save(text.getBytes(UTF_8));
  }

  /** It is dated in the past, so that nothing waits for it to settle. */
  Exports save(byte[] bytes) {
    try {
      FileState before = Files.exists(file()) ? FileState.of(file()) : null;
      // A file system's clock may stand still for some milliseconds, and hide the change.
      do {
        Files.setLastModifiedTime(Files.write(file(), bytes), FileTime.fromMillis(0));
      } while (FileState.of(file()).equals(before));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return this;
  }

  Source open(String... options) {
    Map<String, String> given = new HashMap<>();
    for (String option : options) {
      given.put(
          option.substring(0, option.indexOf('=')), option.substring(option.indexOf('=') + 1));
    }
    return new CsvConnector()
        .open(new Endpoint("csv", "", 0, folder.toString(), null, null, given));
  }

  Loaded load(String... options) {
    Source source = open(options);
    SourceTable table = source.describe(ORDERS);
    List<String> rows = new ArrayList<>();
    source
        .snapshot()
        .read(
            all(table),
            batch -> IntStream.range(0, batch.rows()).forEach(row -> rows.add(text(batch, row))));
    assertThat(table.estimatedRows()).isEqualTo(rows.size());
    return new Loaded(
        table.columns().stream().map(column -> column.name() + " " + column.type()).toList(),
        table.key(),
        rows);
  }

  /** The message and the remedy. */
  String refusal(String... options) {
    Failure failure = catchThrowableOfType(Failure.class, () -> open(options).describe(ORDERS));
    assertThat(failure).isNotNull();
    assertThat(failure.kind()).isEqualTo(Failure.Kind.REFUSED);
    return failure.getMessage() + " " + failure.remedy();
  }

  static Selection all(SourceTable table) {
    return new Selection(table, table.columns().stream().map(Column::name).toList(), Filter.ALL);
  }

  private static String text(Batch batch, int row) {
    return batch.vectors().stream().map(vector -> text(vector, row)).collect(joining("|"));
  }

  private static String text(Vector vector, int row) {
    String text = Values.text(vector, row);
    if (text == null) {
      return vector.misfits().stream()
          .filter(misfit -> misfit.row() == row)
          .map(misfit -> "misfit " + misfit.original())
          .findAny()
          .orElse("NULL");
    }
    return vector.type() instanceof Type.Decimal
        ? new BigDecimal(text).stripTrailingZeros().toPlainString()
        : text;
  }
}
