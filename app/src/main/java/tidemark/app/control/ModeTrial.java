package tidemark.app.control;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tidemark.app.config.Names;
import tidemark.app.store.QueryMode;
import tidemark.core.settings.Spelling;
import tidemark.core.settings.TableOption;
import tidemark.core.settings.Wish;
import tidemark.core.sync.Watch;
import tidemark.ports.failure.Failure;
import tidemark.ports.source.Column;
import tidemark.ports.source.Source;
import tidemark.ports.source.SourceTable;

/**
 * Tries a query mode against both ends, and writes nothing.
 *
 * @param wish the table as the file has it
 */
record ModeTrial(Watch watch, Source source, Wish wish) {

  /** The mode with the source's spelling of its columns, or a {@link Failure} with the reason. */
  QueryMode of(QueryMode wanted) {
    SourceTable table = watch.describe(wish);
    String unique = column(table, wanted.unique());
    // Matching rows by a column that is only said to be unique would fold those that share it.
    boolean keyless =
        table.key().isEmpty()
            && wish.given(TableOption.KEY).filter(key -> has(table, key)).isEmpty();
    QueryMode mode =
        new QueryMode(
            wanted.mode(),
            column(table, wanted.cursor()),
            unique,
            unique != null && keyless,
            wanted.delay(),
            wanted.stopOnGap(),
            wanted.historical());
    Wish tried = wish.overriddenBy(mode.settings());
    var unused = watch.plan(tried);
    List<String> key = watch.bearing(tried).key();
    if (keyless && key.size() == 1) {
      new KeyTrial(wish, key.get(0)).run(source, table);
    }
    return mode;
  }

  private static boolean has(SourceTable table, List<String> columns) {
    return columns.stream().allMatch(column -> Spelling.among(names(table), column).isPresent());
  }

  private @Nullable String column(SourceTable table, @Nullable String typed) {
    return typed == null
        ? null
        : Spelling.among(names(table), typed)
            .orElseThrow(
                () ->
                    Failure.refused(
                        wish.name() + " has no column " + Names.quoted(typed) + ".",
                        Names.suggest(typed, names(table))));
  }

  private static List<String> names(SourceTable table) {
    return table.columns().stream().map(Column::name).toList();
  }
}
