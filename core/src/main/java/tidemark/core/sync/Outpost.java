package tidemark.core.sync;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.toMap;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tidemark.core.settings.Mode;
import tidemark.core.settings.PipelineSettings;
import tidemark.core.settings.ReconcileEvery;
import tidemark.core.settings.Roster;
import tidemark.core.settings.TableNames;
import tidemark.core.settings.TableSettings;
import tidemark.core.settings.Wish;
import tidemark.ports.failure.Failure;
import tidemark.ports.source.Source;

/**
 * One pipeline on a worker. It carries out the jobs that a {@link Dispatch} gives to the fleet, and
 * keeps nothing between them but the list of tables. It is safe for many threads.
 */
public final class Outpost {
  private final PipelineSettings settings;
  private final UnaryOperator<String> mask;
  private final Sizes sizes;
  private @Nullable SourceTables listed;

  private record SourceTables(
      Context.Census census, Roster roster, Map<String, Wish> wishes, StrayColumns strayColumns) {}

  /** The mask takes secrets out of a failure's text, since only this process knows its own. */
  public Outpost(PipelineSettings settings, UnaryOperator<String> mask) {
    this(settings, mask, Sizes.STANDARD);
  }

  Outpost(PipelineSettings settings, UnaryOperator<String> mask, Sizes sizes) {
    this.settings = settings;
    this.mask = mask;
    this.sizes = sizes;
  }

  /**
   * Carries out an order, and gives its receipt. A failure is part of that.
   *
   * @param override the table's options that outweigh the file's
   * @param repeated whether some process has begun this order before, and may still be at it
   */
  public String obey(String text, TableSettings override, boolean repeated, Ports real) {
    JobOrder order = real.codec().read(text, JobOrder.class);
    RememberedTable.Memory memory = order.memory();
    RememberedDestination destination = new RememberedDestination(real.destination(), real.clock());
    RememberedTable table = memory == null ? null : destination.table(memory.table());
    if (table != null && memory != null) {
      table.takeBack(repeated ? memory.awake() : memory);
    }
    Ports ports = memory == null ? real : real.writingTo(destination);
    JobOrder.Brief brief = order.brief();
    TableSync sync = null;
    Round.Found found = null;
    Receipt.Trouble trouble = null;
    try {
      SourceTables tables = list(brief, ports.source());
      sync =
          new TableSync(
              context(brief, tables, ports), wish(brief, tables, override), brief.request());
      found = new Leg(sync, order, repeated, table).run();
    } catch (Failure failure) {
      // The other writer may be one that was given up for lost. Starting again leaves it behind.
      boolean passing =
          failure.kind() == Failure.Kind.FENCED && (repeated || order.handout() != null);
      trouble = trouble(passing ? Failure.Kind.TRANSIENT : failure.kind(), failure);
    } catch (RuntimeException e) {
      trouble = trouble(Failure.Kind.OTHER, Failure.of(e));
    }
    Tally.Summary summary =
        sync == null
            ? new Tally(brief.table(), ports.progress()).summary(Stand.unknown(Mode.AUTO))
            : sync.summary();
    return real.codec()
        .write(
            new Receipt(
                summary,
                trouble,
                table == null || order.unit() != null ? null : table.lend(),
                sync == null ? null : sync.handout(),
                found));
  }

  private Receipt.Trouble trouble(Failure.Kind kind, Failure failure) {
    return new Receipt.Trouble(
        kind, mask.apply(failure.getMessage()), mask.apply(failure.remedy()));
  }

  private synchronized SourceTables list(JobOrder.Brief brief, Source source) {
    Context.Census wanted = brief.census();
    SourceTables known = listed;
    if (known == null
        || wanted.takenAt().isAfter(known.census().takenAt())
        || !wanted.asked().equals(known.census().asked())) {
      Roster roster =
          new Roster(settings, new TableNames(source.tables(), source::qualified), wanted.asked());
      List<Wish> all = roster.wishes();
      known =
          new SourceTables(
              wanted,
              roster,
              all.stream().collect(toMap(Wish::name, identity())),
              new StrayColumns(all));
      listed = known;
    }
    return known;
  }

  private Context context(JobOrder.Brief brief, SourceTables tables, Ports ports) {
    if (Collections.disjoint(ports.source().identity(), brief.source())) {
      throw Failure.refused(
          "A worker's source is "
              + String.join(", ", ports.source().identity())
              + ", which is not known to be "
              + String.join(", ", brief.source())
              + ". Nothing was loaded.",
          "Give every worker the same source. Its address may differ only where the server has an id of its own.");
    }
    List<Wish> rivals =
        brief.neighbours().rivals().stream()
            .map(tables.wishes()::get)
            .filter(Objects::nonNull)
            .toList();
    return new Context(
        settings,
        ports,
        sizes,
        new Placement(settings, ports, rivals, brief.neighbours().existing()),
        new StrayEntries(ports.source(), tables.roster()),
        tables.strayColumns(),
        brief.census(),
        brief.startedAt());
  }

  private static Wish wish(JobOrder.Brief brief, SourceTables tables, TableSettings override) {
    Wish wish = tables.wishes().get(brief.table());
    if (wish == null) {
      throw new Failure(
          Failure.Kind.MISSING,
          "A worker finds no table " + brief.table() + " at the source.",
          "If it is still there, check the worker's login.");
    }
    return wish.overriddenBy(override)
        .reconciling(
            new ReconcileEvery(
                Optional.ofNullable(brief.keysEvery()), Optional.ofNullable(brief.valuesEvery())));
  }
}
