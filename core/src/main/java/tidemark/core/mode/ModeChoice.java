package tidemark.core.mode;

import static tidemark.core.settings.TableOption.INSERT_QUERY;
import static tidemark.core.settings.TableOption.MODE;
import static tidemark.core.settings.TableOption.UPDATE_QUERY;
import static tidemark.core.settings.TableOption.WRITE;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tidemark.core.dedup.WritePolicy;
import tidemark.core.offset.Axis;
import tidemark.core.settings.Conflicts;
import tidemark.core.settings.Mode;
import tidemark.core.settings.TableOption;
import tidemark.core.settings.Wish;
import tidemark.core.settings.Write;
import tidemark.ports.failure.Failure;
import tidemark.ports.source.Column;
import tidemark.ports.source.Relation;
import tidemark.ports.source.SourceTable;
import tidemark.ports.source.Traits;
import tidemark.ports.type.Type;

/** Chooses how a table is read and written, or refuses with the reason. */
public final class ModeChoice {
  private final Wish wish;
  private final SourceTable table;
  private final Traits traits;
  private final List<Pick> picks;

  private final List<String> key;
  private final Optional<Column> namedCursor;

  private ModeChoice(Wish wish, SourceTable table, Traits traits) {
    ColumnChoice choice = new ColumnChoice(table, wish);
    this.wish = wish;
    this.table = table;
    this.traits = traits;
    this.picks = choice.picks();

    this.namedCursor = choice.cursor();
    // The mode's name declares its column unique, so a view needs no `key` beside it.
    boolean cursorIsKey = wish.get(MODE) == Mode.UNIQUE_INCREMENTING && table.key().isEmpty();
    this.key =
        choice
            .key()
            .orElse(cursorIsKey ? namedCursor.map(Column::name).stream().toList() : table.key());
  }

  public static Strategy of(Wish wish, SourceTable table, Traits traits, boolean hasHashKey) {
    List<Conflicts.Conflict> conflicts = Conflicts.in(wish.settings(), hasHashKey);
    if (!conflicts.isEmpty()) {
      throw Failure.refused(
          "The options of " + wish.name() + " do not work together.", conflicts.get(0).message());
    }
    ModeChoice choice = new ModeChoice(wish, table, traits);
    Mode mode = wish.get(MODE);
    Strategy strategy =
        traits.edition().isPresent()
            ? choice.file(mode)
            : choice.as(mode, "The configuration asks for it.");
    new OptionFit(wish, table, strategy).check();
    return strategy;
  }

  private Strategy auto() {
    if (wish.given(INSERT_QUERY).or(() -> wish.given(UPDATE_QUERY)).isPresent()) {
      return as(Mode.AUDIT, "The configuration has audit queries.");
    }
    if (wish.given(WRITE).equals(Optional.of(Write.REPLACE))) {
      return as(Mode.FULL_LOAD, "write: replace needs every row each time.");
    }

    if (wish.given(TableOption.PARENT).isPresent()) {
      return as(Mode.PARENT, "The configuration names a parent.");
    }
    Optional<Strategy> told = namedCursor.isPresent() ? Optional.empty() : toldBySource();
    if (told.isPresent()) {
      return told.get();
    }
    if (namedCursor.isPresent() && !Axis.isTime(namedCursor.get().type())) {
      return as(Mode.INCREMENTING, "The cursor " + namedCursor.get().name() + " is not a time.");
    }
    String has =
        key.isEmpty() ? "It has no key" : "It has the key (" + String.join(", ", key) + ")";
    Optional<Column> stamp = stamp();
    if (stamp.isEmpty()) {
      return key.isEmpty()
          ? as(Mode.FULL_LOAD, has + " and no timestamp.")
          : as(Mode.ADVANCED_FULL_LOAD, has + " but no last-modified column.");
    }
    return key.isEmpty()
        ? as(Mode.TIMESTAMP, has + ", but the timestamp " + stamp.get().name() + ".")
        : as(
            Mode.TIMESTAMP_INCREMENTING,
            has + " and the last-modified column " + stamp.get().name() + ".");
  }

  private Strategy file(Mode asked) {
    Mode mode = FileMode.of(wish, asked, key, traits.edition().orElseThrow());
    return strategy(
        mode, "It is a file, so it is read whole whenever it changes.", Reading.EVERYTHING, null);
  }

  /** The modes in which the source says what changed. */
  private Optional<Strategy> toldBySource() {
    if (wish.given(TableOption.TRACKS).isPresent()
        || (traits.changeHistory().isPresent() && key.equals(table.key()))) {
      return Optional.of(as(Mode.CHANGE_TRACKING, "The source tracks its changes."));
    }
    if (key.isEmpty()) {
      return Optional.empty();
    }
    if (traits.parent().isPresent()) {
      return Optional.of(
          as(Mode.PARENT, "Its rows are lines of " + traits.parent().get().table() + "."));
    }
    return Stamps.rowVersion(table.columns())
        .map(Column::name)
        .map(
            name ->
                strategy(
                    Mode.INCREMENTING,
                    "It has a key and the row version " + name + ".",
                    Reading.TAIL,
                    name));
  }

  private Strategy tracked(Mode mode, String reason) {
    if (table.relation() instanceof Relation.Query && wish.given(TableOption.TRACKS).isEmpty()) {
      throw Failure.refused(
          "A query has no change tracking of its own.",
          "Name in `tracks` the table whose key it selects.");
    }
    if (traits.changeHistory().isEmpty()) {
      throw Failure.refused(
          "The source does not track the changes of "
              + wish.given(TableOption.TRACKS).orElse(wish.name())
              + ".",
          traits.howToTrack());
    }
    return strategy(mode, reason, Reading.CHANGES, null);
  }

  private Strategy lines(Mode mode, String reason) {
    if (Ancestry.parentName(wish, traits).isEmpty()) {
      throw Failure.refused(
          "Mode parent needs to know whose lines the rows of " + wish.name() + " are.",
          "Name that table in `parent`, and the columns that hold its key in `parent_key`.");
    }
    return strategy(mode, reason, Reading.LINES, null);
  }

  private Strategy as(Mode mode, String reason) {
    if (key.isEmpty()
        && Set.of(
                Mode.ADVANCED_FULL_LOAD,
                Mode.TIMESTAMP_INCREMENTING,
                Mode.UNIQUE_INCREMENTING,
                Mode.CHANGE_TRACKING,
                Mode.PARENT,
                Mode.AUDIT)
            .contains(mode)) {
      throw Failure.refused(
          "Mode " + mode + " needs a key, and " + wish.name() + " has none.",
          "Name the identifying columns in `key`, or choose mode timestamp or full_load.");
    }
    return switch (mode) {
      case FULL_LOAD -> strategy(mode, reason, Reading.EVERYTHING, null);
      case ADVANCED_FULL_LOAD -> strategy(mode, reason, Reading.CHANGED_RANGES, null);
      case AUDIT -> strategy(mode, reason, Reading.AUDIT_TRAIL, null);
      case TIMESTAMP, TIMESTAMP_INCREMENTING ->
          strategy(mode, reason, Reading.TAIL, timeCursor(mode));
      case INCREMENTING, UNIQUE_INCREMENTING -> incrementing(mode, reason);
      case CHANGE_TRACKING -> tracked(mode, reason);
      case PARENT -> lines(mode, reason);
      case AUTO -> auto();
    };
  }

  private Strategy incrementing(Mode mode, String reason) {
    Optional<Column> cursor =
        namedCursor.or(
            () -> key.size() == 1 ? Optional.of(table.column(key.get(0))) : Optional.empty());
    boolean secretKey =
        cursor.map(Column::name).filter(key::contains).filter(this::isHashed).isPresent();
    if (cursor.isPresent() && cursor.get().type().isInteger() && !secretKey) {
      return strategy(mode, reason, Reading.TAIL, cursor.get().name());
    }
    if (!key.isEmpty()
        && (mode == Mode.UNIQUE_INCREMENTING
            || cursor.map(column -> key.contains(column.name())).orElse(false))) {
      return strategy(
          mode,
          reason
              + (secretKey
                  ? " An offset would give the hashed key away, so key ranges are compared."
                  : " The key is not one integer and need not grow, so key ranges are compared."),
          Reading.NEW_KEYS,
          null);
    }
    throw Failure.refused(
        cursor
            .map(
                column ->
                    "The cursor "
                        + column.name()
                        + " is "
                        + column.declared()
                        + ", which is neither a whole number nor a time.")
            .orElse("Mode " + mode + " needs an integer column that grows."),
        "Name such a column in `cursor`, or choose mode advanced_full_load.");
  }

  private String timeCursor(Mode mode) {
    Column cursor =
        stamp()
            .or(() -> Stamps.anyStamp(table.columns()).filter(any -> mode == Mode.TIMESTAMP))
            .orElseThrow(
                () ->
                    Failure.refused(
                        "Mode "
                            + mode
                            + " needs a last-modified column, and none of "
                            + wish.name()
                            + "'s looks like one.",
                        "Name it in `cursor`, or remove `mode`."));
    if (!Axis.isTime(cursor.type())) {
      throw Failure.refused(
          "Mode "
              + mode
              + " needs a date or timestamp, and the cursor "
              + cursor.name()
              + " is "
              + cursor.declared()
              + ".",
          "Name another column in `cursor`, or use mode incrementing for a whole number.");
    }
    return cursor.name();
  }

  private Optional<Column> stamp() {
    return namedCursor.or(
        () ->
            key.isEmpty()
                ? Stamps.anyStamp(picks.stream().filter(Pick::unaltered).map(Pick::column).toList())
                : Stamps.lastModified(
                    table.columns().stream().filter(column -> !isHashed(column.name())).toList()));
  }

  private boolean isHashed(String column) {
    return picks.stream().anyMatch(pick -> pick.hashed() && pick.name().equals(column));
  }

  private Strategy strategy(Mode mode, String reason, Reading reading, @Nullable String cursor) {
    List<Pick> keyPicks = picks.stream().filter(pick -> key.contains(pick.name())).toList();
    boolean enforced =
        !table.key().isEmpty() && key.containsAll(table.key()) && keyPicks.size() == key.size();
    WritePolicy policy = WritePolicy.of(wish, mode, key, enforced);
    if (keyPicks.size() < policy.key().size()) {
      throw Failure.refused(
          "`columns` or `exclude` leaves out part of the key ("
              + String.join(", ", key)
              + "), by which rows are matched.",
          "Copy the key, with `hash` if it is sensitive, or name another in `key`.");
    }
    if (policy.keyless()
        && cursor != null
        && picks.stream().noneMatch(pick -> pick.name().equals(cursor) && pick.unaltered())) {
      throw Failure.refused(
          "Without a key, rows are matched by their cursor, so "
              + cursor
              + " cannot be excluded, hashed or retyped.",
          "Copy it as it is, name a `key`, or use mode: full_load.");
    }
    if (cursor != null && isHashed(cursor)) {
      throw Failure.refused(
          "The cursor " + cursor + " cannot be hashed: its value is saved in the destination.",
          "Name another `cursor`, or remove `cursor` and use mode: advanced_full_load.");
    }
    return new Strategy(
        mode,
        reason,
        reading,
        cursor,
        policy,
        picks.stream()
            .map(pick -> policy.key().contains(pick.name()) ? asKey(pick) : pick)
            .toList());
  }

  /** Only text has room for the digits that tell two fine times apart. */
  private static Pick asKey(Pick pick) {
    return pick.unaltered() && pick.column().has(Column.Quirk.FINE)
        ? new Pick(pick.column(), Type.TEXT, false)
        : pick;
  }
}
