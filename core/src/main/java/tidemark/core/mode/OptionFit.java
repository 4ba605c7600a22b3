package tidemark.core.mode;

import static tidemark.core.settings.TableOption.DELAY;
import static tidemark.core.settings.TableOption.END_OFFSET;
import static tidemark.core.settings.TableOption.HISTORICAL;
import static tidemark.core.settings.TableOption.MAX_ROWS;
import static tidemark.core.settings.TableOption.START;
import static tidemark.core.settings.TableOption.START_OFFSET;
import static tidemark.core.settings.TableOption.STOP_ON_GAP;

import tidemark.core.settings.TableOption;
import tidemark.core.settings.Wish;
import tidemark.ports.failure.Failure;
import tidemark.ports.source.SourceTable;

/** An option written for a table must have an effect in the mode that was chosen. */
record OptionFit(Wish wish, SourceTable table, Strategy strategy) {
  void check() {
    boolean tail = strategy.reading() == Reading.TAIL;
    boolean audit = strategy.reading() == Reading.AUDIT_TRAIL;
    boolean counts =
        strategy.cursor() != null && table.column(strategy.cursor()).type().isInteger();
    boolean lines = strategy.reading() == Reading.LINES;
    boolean tracked = strategy.reading() == Reading.CHANGES;
    require(START, tail || lines, "a cursor");
    require(HISTORICAL, tail || tracked, "a cursor of its own, or change tracking");
    require(TableOption.TRACKS, tracked, "mode change_tracking");
    require(TableOption.PARENT, lines, "mode parent");
    require(TableOption.PARENT_KEY, lines, "a `parent`");
    require(TableOption.PARENT_CURSOR, lines, "a `parent`");
    require(DELAY, audit || (tail && !counts), "a date or timestamp cursor");
    require(STOP_ON_GAP, counts, "an integer cursor");
    require(MAX_ROWS, strategy.reading() == Reading.EVERYTHING, "mode full_load");
    require(START_OFFSET, audit, "mode audit");
    require(END_OFFSET, audit, "mode audit");
  }

  private void require(TableOption<?> option, boolean met, String need) {
    if (!met
        && wish.own()
            .given(option)
            .filter(value -> !value.equals(option.defaultValue()))
            .isPresent()) {
      throw Failure.refused(
          "`"
              + option.name()
              + "` needs "
              + need
              + ", and "
              + wish.name()
              + " is read in mode "
              + strategy.mode()
              + ".",
          "Remove it, or set `mode` and `cursor` to suit it.");
    }
  }
}
