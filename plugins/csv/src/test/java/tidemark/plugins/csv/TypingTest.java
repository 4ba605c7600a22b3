package tidemark.plugins.csv;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tidemark.ports.batch.Values;
import tidemark.ports.batch.Vector;
import tidemark.ports.source.Source;

/** Each case is a column: its name and cells, with bars between them. */
class TypingTest {
  private static final String NUMBER = "decimal(29,9)";

  private final Exports exports;

  TypingTest(@TempDir Path folder) {
    exports = new Exports(folder);
  }

  static Stream<Arguments> read() {
    return Stream.of(
        arguments(
            "Amount|0.10|-.5|12345678901234567890.12|7",
            NUMBER,
            "0.1|-0.5|12345678901234567890.12|7"),
        arguments(
            "Amount|1,234|1,234,567.89|1,23,456.00|1'000.5",
            NUMBER,
            "1234|1234567.89|123456|1000.5"),
        arguments("Amount|1.234|1.234,5|1\u00a0234,5|0,125", NUMBER, "1234|1234.5|1234.5|0.125"),
        arguments("Amount|(1,200.50)|5.5-|\u22123|'-4.00|+1.5", NUMBER, "-1200.5|-5.5|-3|-4|1.5"),
        arguments("Amount|$5.00|-$1.10|($2.00)|$ (3.00)|4", NUMBER, "5|-1.1|-2|-3|4"),
        arguments("Amount|1.2345E+03|1e-2", NUMBER, "1234.5|0.01"),
        arguments("Amount|1.5||#REF!|n/a", NUMBER, "1.5|NULL|misfit #REF!|misfit n/a"),
        arguments("Amount (Gross)|", NUMBER, "NULL"),
        arguments("Rate|0.30000000000000004", "decimal(38,18)", "0.30000000000000004"),
        arguments("Amount|123456789012345678901.5", "numeric", "123456789012345678901.5"),
        arguments("Tax Rate|5%|7.5%", "text", "5%|7.5%"),
        arguments("Score|1|2", NUMBER, "1|2"),
        arguments("Score|10|007", "text", "10|007"),
        arguments("Score|12E3|+4930123|1.2.10", "text", "12E3|+4930123|1.2.10"),
        arguments("Document Number|10044", "text", "10044"),
        arguments("Zip|10001", "text", "10001"),
        arguments("Period|Jan 2026", "text", "Jan 2026"),
        arguments("Customer Internal ID|-5|12.0|1,234|1.235", "bigint", "-5|12|1234|1235"),
        arguments("Customer Internal ID|7|007", "text", "7|007"),
        arguments("Date|1/2/2026|1/31/2026", "date", "2026-01-02|2026-01-31"),
        arguments("Date|1/2/2026|31/01/2026", "date", "2026-02-01|2026-01-31"),
        arguments("Date|1.2.2026|2026/3/4", "date", "2026-02-01|2026-03-04"),
        arguments("Date|1/31/26|2/1/69", "date", "2026-01-31|1969-02-01"),
        arguments(
            "When|2-Jan-2026|3 February, 2026|Sept. 4, 2026|5-MAR-26",
            "date",
            "2026-01-02|2026-02-03|2026-09-04|2026-03-05"),
        arguments(
            "Last Modified|1/31/2026 12:05 am|1/31/2026 1:05\u202fPM|2026-02-01|2026-02-01T23:59:58.25",
            "timestamp(6)",
            "2026-01-31 00:05:00|2026-01-31 13:05:00|2026-02-01 00:00:00|2026-02-01 23:59:58.25"),
        arguments(
            "When|2026-01-31T01:00:00+02:00|2026-01-31 01:00Z",
            "timestamptz(6)",
            "2026-01-30 23:00:00+00|2026-01-31 01:00:00+00"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource
  void read(String column, String type, String values) {
    Exports.Loaded loaded = save(column).load();
    assertThat(loaded.columns().get(1)).endsWith(" " + type);
    assertThat(loaded.rows().stream().map(row -> row.substring(2)).collect(joining("|")))
        .isEqualTo(values);
  }

  static Stream<Arguments> refused() {
    return Stream.of(
        arguments("Amount|5|1,234", "Line 3 .*'1,234' in column Amount.*`decimal_mark`"),
        arguments("Amount|1.5|1,5", "Line 3 .*'1,5'.*decimal mark"),
        arguments("Amount|1.5|about 2", "Line 3 .*'about 2'.*`text_columns`"),
        arguments("Amount|$1.50|€2.50", "Line 3 .*'€2.50'"),
        arguments("Quantity|12 kg", "Line 2 .*'12 kg'"),
        arguments("Date|1/1/2026|1/2/2026", "Line 3 .*'1/2/2026'.*`date_order`"),
        arguments("Date|26/01/31", "`date_order`"),
        arguments("Date|1/31/2026|31/1/2026", "Line 3 .*'31/1/2026'"),
        arguments("Date|2026-02-28|2026-02-30", "Line 3 .*'2026-02-30'"),
        arguments("Date|2026-02-28 10:00|2026-02-28 10:00Z", "Line 3 "),
        arguments("Date|2026-02-28 24:00", "Line 2 "),
        arguments("Date|2026-02-28 13:00 pm", "Line 2 "),
        arguments("Date|2026-02-28 10:00 PST", "Line 2 "),
        arguments("Date|2026-02/28", "Line 2 "),
        arguments("Date|28 Feb 202", "Line 2 "),
        arguments("Date|46053", "Line 2 .*'46053'.*count of days"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource
  void refused(String column, String message) {
    assertThat(save(column).refusal()).containsPattern(message);
    assertThat(exports.load("text_columns=Date, amount,Quantity").columns().get(1))
        .endsWith(" text");
  }

  @Test
  void aFineTimeIsCutAmongDatesAndElseIsText() {
    String fine = "2026-02-28T10:00:00.1234567";
    exports.save("Date,Seen\n" + fine + "," + fine + "\n");
    Source source = exports.open();
    List<Vector> read = new ArrayList<>();
    source
        .snapshot()
        .read(Exports.all(source.describe(Exports.ORDERS)), batch -> read.addAll(batch.vectors()));
    assertThat(read)
        .map(vector -> Values.text(vector, 0))
        .containsExactly("2026-02-28 10:00:00.123456", fine);
    assertThat(read.get(0).misfits()).map(Vector.Misfit::original).containsExactly(fine);
  }

  @Test
  void optionsSettleWhatTheFileLeavesOpen() {
    exports.save("Date;Amount\n1/2/2026;1.234\n");
    assertThat(exports.load("date_order=mdy", "decimal_mark=point").rows())
        .containsExactly("2026-01-02|1.234");
    assertThat(exports.load("date_order=dmy", "decimal_mark=comma").rows())
        .containsExactly("2026-02-01|1234");
    assertThat(exports.save("Date\n31/1/2026\n").refusal("date_order=mdy"))
        .contains("Line 2 ", "`date_order`");
  }

  @Test
  void oneColumnSettlesItsNeighbours() {
    exports.save("Date;Due Date;Amount;Quantity;Version\n1/2/2026;13/2/2026;0,50;1.500;1.10\n");
    assertThat(exports.load().rows()).containsExactly("2026-02-01|2026-02-13|0.5|1500|1.10");
  }

  @Test
  void inAFileOfCommasAPointIsDecimal() {
    assertThat(exports.save("Name,Rate\na,1.125\n").load().rows()).containsExactly("a|1.125");
  }

  @Test
  void amountsComeBackToTheCentInEitherSpelling() {
    Random random = new Random(1);
    List<BigDecimal> amounts =
        Stream.generate(() -> BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), 2))
            .limit(500)
            .toList();
    for (Locale locale : List.of(Locale.US, Locale.GERMANY, Locale.FRANCE)) {
      save(
          "Amount|"
              + amounts.stream()
                  .map(amount -> String.format(locale, "%(,.2f", amount))
                  .collect(joining("|")));
      assertThat(exports.load().rows())
          .isEqualTo(
              amounts.stream()
                  .map(amount -> "x|" + amount.stripTrailingZeros().toPlainString())
                  .toList());
    }
  }

  private Exports save(String column) {
    return exports.save("Name;" + column.replace("|", "\nx;") + "\n");
  }
}
