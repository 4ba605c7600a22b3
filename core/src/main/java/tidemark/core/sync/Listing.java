package tidemark.core.sync;

import java.time.Instant;
import java.util.List;
import java.util.Set;
import tidemark.core.settings.PipelineSettings;
import tidemark.core.settings.Roster;
import tidemark.core.settings.TableNames;
import tidemark.core.settings.Wish;

/**
 * A pipeline's tables, as both ends listed them at one time.
 *
 * @param chosen those that were asked for
 */
record Listing(
    List<Wish> chosen,
    Placement placement,
    StrayEntries strays,
    StrayColumns strayColumns,
    Context.Census census) {
  static Listing of(
      PipelineSettings settings,
      Ports ports,
      List<String> sourceTables,
      List<String> ownTables,
      List<String> asked) {
    TableNames names = new TableNames(sourceTables, ports.source()::qualified);
    Roster roster = new Roster(settings, names, asked);
    List<Wish> all = roster.wishes();
    Set<String> chosen = Set.copyOf(names.chosen(all.stream().map(Wish::name).toList(), asked));
    return new Listing(
        all.stream().filter(wish -> chosen.contains(wish.name())).toList(),
        new Placement(settings, ports, all, ownTables),
        new StrayEntries(ports.source(), roster),
        new StrayColumns(all),
        new Context.Census(ports.clock().instant(), asked));
  }

  Context context(PipelineSettings settings, Ports ports, Sizes sizes, Instant startedAt) {
    return new Context(settings, ports, sizes, placement, strays, strayColumns, census, startedAt);
  }
}
