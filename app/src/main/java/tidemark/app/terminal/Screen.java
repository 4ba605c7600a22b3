package tidemark.app.terminal;

import com.google.common.base.Throwables;
import java.io.OutputStream;
import java.time.Instant;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.app.secret.Secrets;
import tidemark.ports.failure.Failure;

/** Results on stdout and logs on stderr, in UTF-8, without secrets or control characters. */
public final class Screen {
  private final Streams streams;
  private final Secrets secrets;
  private final boolean terminal;
  private final boolean colour;
  private final Settings settings;
  private final @Nullable String pipeline;
  private final @Nullable String table;

  /** What is learnt after the first line may have been logged. */
  private static final class Settings {
    volatile boolean debug;
    volatile boolean journal;
    volatile LogFormat format = LogFormat.TEXT;
  }

  public Screen(
      OutputStream out, OutputStream err, Secrets secrets, boolean terminal, boolean colour) {
    this.streams = new Streams(out, err);
    this.secrets = secrets;
    this.terminal = terminal;
    this.colour = colour;
    this.settings = new Settings();
    this.pipeline = null;
    this.table = null;
  }

  private Screen(Screen whole, String pipeline, @Nullable String table) {
    this.streams = whole.streams;
    this.secrets = whole.secrets;
    this.terminal = whole.terminal;
    this.colour = whole.colour;
    this.settings = whole.settings;
    this.pipeline = pipeline;
    this.table = table;
  }

  /** The same screen, whose JSON log lines name a pipeline, and a table unless that is null. */
  public Screen about(String pipeline, @Nullable String table) {
    return new Screen(this, pipeline, table);
  }

  public void logAs(LogFormat format) {
    settings.format = format;
  }

  /** From now on, the log is written for systemd's journal. */
  public void logToJournal() {
    settings.journal = true;
  }

  public boolean isTerminal() {
    return terminal;
  }

  public boolean hasColour() {
    return colour;
  }

  /** From now on, {@link #debug} and {@link #trace} print. */
  public void showTraces() {
    settings.debug = true;
  }

  /** A line of the result. */
  public void print(Span... line) {
    streams.result(render(line) + "\n");
  }

  public void print(String line) {
    print(Style.PLAIN.of(line));
  }

  public void print(Grid grid) {
    streams.result(grid.render(this::paint));
  }

  /** JSON whose values are already scrubbed. Masking it as text could break its syntax. */
  public void printJson(String json) {
    streams.result(Words.printable(json.replace("\r\n", "\n")) + "\n");
  }

  /** Help, which is the program's own text and brings its own colours. */
  public void printHelp(String help) {
    streams.result(help);
  }

  /** A line of the log. */
  public void log(Span... line) {
    if (isForPeople()) {
      show(line);
    } else {
      log(Priority.INFO, Stream.of(line).map(Span::text).collect(Collectors.joining()), "");
    }
  }

  public void log(String line) {
    log(Style.PLAIN.of(line));
  }

  /** Logs a failure after some words on what it concerns, and under {@code --debug} its trace. */
  public void error(String prefix, Failure failure) {
    error(prefix + failure.getMessage(), failure.remedy());
    trace(failure);
  }

  /** Logs what went wrong, and below it what to do. */
  public void error(String message, String remedy) {
    log(Priority.ERROR, message, remedy);
  }

  public void warning(String message, String remedy) {
    log(Priority.WARNING, message, remedy);
  }

  /** A line of the log, under {@code --debug} only. */
  public void debug(String line) {
    if (settings.debug) {
      log(Priority.DEBUG, line, "");
    }
  }

  /** Logs the stack trace, under {@code --debug} only. */
  public void trace(Throwable thrown) {
    if (settings.debug) {
      debug(Throwables.getStackTraceAsString(thrown).stripTrailing());
    }
  }

  /** Logs a question, and leaves the cursor behind it. */
  public void ask(String question) {
    streams.log(render(Style.STRONG.of(question)) + " ");
  }

  void showLive(Object owner, String line) {
    if (settings.format != LogFormat.JSON) {
      streams.showLive(owner, line);
    }
  }

  void removeLive(Object owner) {
    streams.removeLive(owner);
  }

  void log(Priority priority, String message, String remedy) {
    if (isForPeople()) {
      String text = remedy.isEmpty() ? message : message + "\n" + remedy;
      Style style = priority == Priority.DEBUG ? Style.FAINT : Style.PLAIN;
      show(priority.label(), style.of(text));
    } else {
      Event event =
          new Event(Instant.now(), priority, clean(message), clean(remedy), pipeline, table);
      streams.log(event.line(settings.format, settings.journal) + "\n");
    }
  }

  private boolean isForPeople() {
    return settings.format == LogFormat.TEXT && !settings.journal;
  }

  /** Further lines are indented, so that no name or server's message passes for an event. */
  private void show(Span... line) {
    streams.log(render(line).replace("\n", "\n  ") + "\n");
  }

  private String render(Span... line) {
    StringBuilder text = new StringBuilder();
    for (Span span : line) {
      text.append(paint(span.style().of(clean(span.text()))));
    }
    return text.toString();
  }

  private String clean(String text) {
    return Words.printable(secrets.scrub(text).replace("\r\n", "\n"));
  }

  private String paint(Span span) {
    return colour ? span.style().paint(span.text()) : span.text();
  }
}
