package tidemark.plugins.jdbc.databases;

import static tidemark.adapters.source.vendor.PlainDialect.isTime;

import tidemark.adapters.source.vendor.Getter;
import tidemark.ports.batch.FineTimes;
import tidemark.ports.source.Column;

/** For a driver that would pass times through the JVM's zone, and move those that it skips. */
interface TimesAsText extends Database {
  /** A date, time or timestamp as ISO 8601 text. */
  default String asText(Column column, String name) {
    return "CAST(" + name + " AS VARCHAR(40))";
  }

  @Override
  default String select(Column column) {
    return isTime(column) ? asText(column, quote(column.name())) : quote(column.name());
  }

  @Override
  default Getter getter(Column column) {
    return isTime(column)
        ? (row, i, to) -> FineTimes.add(to, row.getString(i))
        : Getter.of(column.type());
  }
}
