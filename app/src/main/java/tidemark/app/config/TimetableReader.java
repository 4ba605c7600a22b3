package tidemark.app.config;

import java.time.DayOfWeek;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tidemark.app.config.Node.Entry;
import tidemark.app.schedule.Cadence;
import tidemark.app.schedule.Cron;
import tidemark.app.schedule.Every;
import tidemark.app.schedule.QuietSpan;
import tidemark.app.schedule.Timetable;
import tidemark.ports.source.Habits;

/** Reads a pipeline's {@code every}, {@code cron}, {@code timezone} and {@code quiet_hours}. */
record TimetableReader(ValueReader values) {
  private static final int MOST_ITEMS = 1_000;
  private static final String TIME = "([01]?\\d|2[0-3]|24(?=:00)):([0-5]\\d)";
  private static final Pattern SPAN =
      Pattern.compile("(?:([A-Za-z][^\\d]{0,80}) )?" + TIME + " ?[-–] ?" + TIME);

  Timetable read(Map<String, Entry> keys) {
    ZoneId zone =
        Optional.ofNullable(keys.get("timezone"))
            .flatMap(entry -> values.parsed(entry, Scalars::zone))
            .orElse(Timetable.DEFAULT.zone());
    Entry every = keys.get("every");
    Entry cron = keys.get("cron");
    Entry quiet = keys.get("quiet_hours");
    Cadence cadence = null;
    if (every != null && cron != null) {
      values.problems().add(cron.place(), "'every' and 'cron' are both given.", "Keep one.");
    } else if (every != null) {
      cadence = values.parsed(every, Scalars::interval).map(Every::new).orElse(null);
    } else if (cron != null) {
      List<String> expressions = each(cron, TimetableReader::expression);
      cadence = expressions.isEmpty() ? null : new Cron(expressions, zone);
    }
    return new Timetable(
        cadence,
        quiet == null ? List.of() : each(quiet, TimetableReader::span),
        zone,
        Habits.USUAL);
  }

  /** One value or a list. Commas belong to the values. */
  private <T> List<T> each(Entry entry, Function<String, T> parse) {
    List<Node> items = entry.value().items();
    if (items.isEmpty()) {
      values.problems().add(entry.place(), "'" + entry.key() + "' is empty.", "Remove it.");
    }
    if (items.size() > MOST_ITEMS) {
      values
          .problems()
          .add(
              entry.place(),
              "'" + entry.key() + "' has more than " + MOST_ITEMS + " items.",
              "Join some with ranges or commas.");
      return List.of();
    }
    List<T> read = new ArrayList<>();
    for (Node item : items) {
      values.parsed(new Entry(item.place(), entry.key(), item), parse).ifPresent(read::add);
    }
    return read;
  }

  private static String expression(String text) {
    try {
      var unused = new Cron(List.of(text), Timetable.DEFAULT.zone());
      return text;
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      // The library throws the second for a step that is left out, as in "1-5/".
      String reason = e instanceof IllegalArgumentException ? e.getMessage() : "a part is missing";
      throw new BadValue(
          Names.quoted(text) + " is not a schedule (" + reason + ").",
          "Write minute, hour, day, month and weekday in quotes, as in \"*/30 8-18 * * MON-FRI\".");
    }
  }

  private static QuietSpan span(String text) {
    Matcher span = SPAN.matcher(text.strip());
    if (!span.matches()) {
      throw notASpan(text);
    }
    if (span.group(2).equals("24")
        || (time(span, 2).equals(time(span, 4)) && !span.group(4).equals("24"))) {
      throw new BadValue(
          Names.quoted(text) + " could be no time or all day.", "A whole day is 00:00-24:00.");
    }
    Set<DayOfWeek> days = EnumSet.noneOf(DayOfWeek.class);
    for (String range : (span.group(1) == null ? "mon-sun" : span.group(1)).split(",", -1)) {
      String[] ends = range.split("[-–]", 2);
      DayOfWeek last = day(ends[ends.length - 1], text);
      for (DayOfWeek day = day(ends[0], text); day != last; day = day.plus(1)) {
        days.add(day);
      }
      days.add(last);
    }
    return new QuietSpan(days, time(span, 2), time(span, 4));
  }

  private static LocalTime time(Matcher span, int group) {
    return LocalTime.of(
        Integer.parseInt(span.group(group)) % 24, Integer.parseInt(span.group(group + 1)));
  }

  private static DayOfWeek day(String typed, String text) {
    String name = typed.strip().toUpperCase(Locale.ROOT);
    return Arrays.stream(DayOfWeek.values())
        .filter(day -> name.length() >= 3 && day.name().startsWith(name))
        .findFirst()
        .orElseThrow(() -> notASpan(text));
  }

  private static BadValue notASpan(String text) {
    return new BadValue(
        Names.quoted(text) + " is not a stretch of the day.",
        "Write it as 08:00-18:00 or Mon-Fri 08:00-18:00, and several as a list.");
  }
}
