package tidemark.app.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tidemark.app.pipeline.Answer;
import tidemark.app.terminal.Grid;
import tidemark.app.terminal.Screen;
import tidemark.app.terminal.Style;
import tidemark.app.terminal.Words;
import tidemark.core.report.Balance;

/** How each sum compares. In JSON amounts are text, which no reader rounds. */
public final class BalanceView implements View<Balance> {
  @Override
  public void show(List<Answer<Balance>> answers, Screen screen) {
    Grid sums = new Grid("", "SUM", ">GROUPS", ">DIFFERENT", "SOURCE TOTALS", "RESULT");
    Grid gaps = new Grid("", "SUM", "GROUP", "AMOUNT", ">SOURCE", ">DESTINATION");
    for (Answer<Balance> answer : answers) {
      String name = Cells.manyPipelines(answers) ? answer.subject() : answer.table();
      Balance balance = answer.value();
      if (balance == null) {
        sums.row(name, "", "", "", Cells.FAILED);
        continue;
      }
      sums.row(
          Style.STRONG.of(name),
          balance.groups(),
          balance.different(),
          Words.pairs(totals(balance)),
          isWell(balance) ? Style.GOOD.of("equal") : Style.BAD.of("differs"));
      for (Balance.Gap gap : balance.samples()) {
        gaps.row(
            name,
            Words.pairs(gap.group()),
            gap.amount(),
            digits(gap.source()),
            digits(gap.destination()));
      }
    }
    screen.print(sums);
    if (answers.stream().anyMatch(answer -> answer.value() != null && !isWell(answer.value()))) {
      screen.print("");
      screen.print(gaps);
      screen.print("");
      screen.print("Changes since the last sync show here too. 'tidemark verify' finds the rows.");
    }
  }

  @Override
  public void describe(Balance balance, ObjectNode json) {
    json.put("groups", balance.groups()).put("different", balance.different());
    if (!isWell(balance)) {
      json.put("status", "failed")
          .put("error", "The sums differ in " + Words.count(balance.different(), "group") + ".");
    }
    totals(balance).forEach(json.putObject("totals")::put);
    ArrayNode samples = json.putArray("samples");
    for (Balance.Gap gap : balance.samples()) {
      ObjectNode sample = samples.addObject();
      gap.group().forEach(sample.putObject("group")::put);
      sample
          .put("amount", gap.amount())
          .put("source", digits(gap.source()))
          .put("destination", digits(gap.destination()));
    }
  }

  @Override
  public boolean isWell(Balance balance) {
    return balance.different() == 0;
  }

  private static Map<String, String> totals(Balance balance) {
    Map<String, String> totals = new LinkedHashMap<>();
    balance.totals().forEach((amount, total) -> totals.put(amount, digits(total)));
    return totals;
  }

  /** Without the zeros that a wide scale adds past the cents. */
  private static String digits(BigDecimal amount) {
    int scale = Math.max(amount.stripTrailingZeros().scale(), Math.min(amount.scale(), 2));
    return amount.setScale(scale).toPlainString();
  }
}
