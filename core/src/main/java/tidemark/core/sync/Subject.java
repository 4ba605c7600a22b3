package tidemark.core.sync;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tidemark.core.checkpoint.Definition;
import tidemark.core.mode.Ancestry;
import tidemark.core.mode.ModeChoice;
import tidemark.core.mode.OverrideFit;
import tidemark.core.mode.Reading;
import tidemark.core.mode.Strategy;
import tidemark.core.offset.Axis;
import tidemark.core.settings.TableOption;
import tidemark.core.settings.Wish;
import tidemark.ports.failure.Failure;
import tidemark.ports.source.Relation;
import tidemark.ports.source.Selection;
import tidemark.ports.source.Source;
import tidemark.ports.source.SourceTable;
import tidemark.ports.source.Traits;
import tidemark.ports.type.Type;

/**
 * A table as the source describes it now, and how it is to be replicated.
 *
 * @param axis that of its cursor, audit time, parent's cursor or versions, if it has any
 */
record Subject(
    Wish wish,
    SourceTable table,
    Traits traits,
    Strategy strategy,
    Definition definition,
    @Nullable AuditQueries audit,
    @Nullable Ancestry ancestry,
    @Nullable Axis axis) {
  static Subject describe(Context context, Wish wish) {
    Source source = context.ports().source();
    SourceTable table = context.strays().describe(wish.relation());
    Traits traits =
        wish.given(TableOption.TRACKS)
            .map(source::traits)
            .orElseGet(
                () ->
                    table.relation() instanceof Relation.Table named
                        ? source.traits(named.name())
                        : Traits.NONE);
    return of(context, wish, table, traits);
  }

  static Subject of(Context context, Wish wish, SourceTable table, Traits traits) {
    Source source = context.ports().source();
    boolean hasHashKey = context.settings().hashKey() != null;
    Strategy strategy = ModeChoice.of(wish, table, traits, hasHashKey);
    Wish file = wish.file();
    if (file != null) {
      OverrideFit.check(file, strategy, () -> ModeChoice.of(file, table, traits, hasHashKey));
    }
    AuditQueries audit = null;
    Ancestry ancestry = null;
    Type cursorType = strategy.cursor() == null ? null : table.column(strategy.cursor()).type();
    Map<String, String> followed = Map.of();
    switch (strategy.reading()) {
      case AUDIT_TRAIL -> {
        audit = AuditQueries.describe(source, wish);
        cursorType = audit.timeType();
      }
      case LINES -> {
        ancestry =
            Ancestry.of(wish, table, traits, name -> source.describe(new Relation.Table(name)));
        SourceTable aligned = table.reading(ancestry::asParentKey);
        if (!aligned.equals(table)) {
          return of(context, wish, aligned, traits);
        }
        ancestry.requireCopied(strategy);
        cursorType = ancestry.cursorColumn().type();
        followed = Map.of("parent", ancestry.summary());
      }
      case CHANGES -> {
        cursorType = Type.BIGINT;
        followed = Map.of("the source's history of changes", traits.changeHistory().orElseThrow());
      }
      case EVERYTHING, CHANGED_RANGES, NEW_KEYS, TAIL -> {}
    }
    return new Subject(
        wish,
        table,
        traits,
        strategy,
        Definition.of(wish, strategy, cursorType, followed, context.hashKey()),
        audit,
        ancestry,
        cursorType == null ? null : axis(source, wish, cursorType));
  }

  static Axis axis(Source source, Wish wish, Type cursor) {
    return Axis.of(cursor, () -> wish.given(TableOption.CURSOR_TIMEZONE).orElseGet(source::zone));
  }

  /** Whether only tracked changes are wanted. No filter can then say which rows belong. */
  boolean skipsUntracked() {
    return strategy.reading() == Reading.CHANGES && !wish.get(TableOption.HISTORICAL);
  }

  /** The rows of a relation that meet the user's condition. */
  Selection rows(SourceTable relation) {
    return new Selection(relation, List.of(), wish.condition());
  }

  /** Reads a cursor value that the user typed in some place. */
  String cursorValue(String place, String text) {
    if (axis == null) {
      throw Failure.refused(
          "Mode " + strategy.mode() + " has no offset for " + place + " to set.", "Leave it out.");
    }
    try {
      return axis.typed(text);
    } catch (IllegalArgumentException e) {
      throw Failure.refused(
          place + " is '" + text + "', which is not a value of the cursor.",
          String.valueOf(e.getMessage()));
    }
  }

  /** Whether the source can find a range of the table's order without reading the rest. */
  boolean orderIsIndexed() {
    return !strategy.order().isEmpty() && table.indexed().contains(strategy.order().get(0));
  }
}
