package tidemark.core.sync;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.core.checkpoint.Checkpoint;
import tidemark.core.checkpoint.Owner;
import tidemark.core.schema.Names;
import tidemark.core.settings.PipelineSettings;
import tidemark.core.settings.TableOption;
import tidemark.core.settings.Wish;
import tidemark.ports.destination.DestinationTable;
import tidemark.ports.destination.Stored;
import tidemark.ports.failure.Failure;

/** Finds each table's place in the destination, and keeps it out of anyone else's. */
final class Placement {
  private final PipelineSettings settings;
  private final Ports ports;
  private final Names names;
  private final Map<String, String> existing = new HashMap<>();
  private final Map<String, List<Wish>> claimants = new HashMap<>();

  /**
   * A destination table, with its checkpoint if it exists.
   *
   * @param owner who we are. The checkpoint may name another
   */
  record Place(
      String name,
      DestinationTable table,
      Owner owner,
      Stored.@Nullable Ours stored,
      @Nullable Checkpoint checkpoint) {}

  /**
   * All that one table's place depends on.
   *
   * @param rivals the tables that want its name, in order, itself included
   * @param existing the destination's tables that have a name which it could get
   */
  record Neighbours(List<String> rivals, List<String> existing) {}

  Placement(PipelineSettings settings, Ports ports, List<Wish> roster, List<String> ownTables) {
    this.settings = settings;
    this.ports = ports;
    this.names = new Names(ports.destination().naming());
    ownTables.forEach(name -> existing.put(names.fold(name), name));
    roster.forEach(
        wish ->
            claimants
                .computeIfAbsent(names.fold(natural(wish)), name -> new ArrayList<>())
                .add(wish));
  }

  Names names() {
    return names;
  }

  Neighbours neighbours(Wish wish) {
    String natural = natural(wish);
    return new Neighbours(
        rivals(wish).stream().map(Wish::name).toList(),
        Stream.of(natural, names.distinct(natural, wish.name()))
            .map(name -> existing.get(names.fold(name)))
            .filter(Objects::nonNull)
            .toList());
  }

  /**
   * The table's place, which is free or its own.
   *
   * @param adopting accept a table that was loaded from elsewhere, as long as nobody else wants it
   */
  Place find(Wish wish, boolean adopting) {
    String natural = natural(wish);
    String distinct = names.distinct(natural, wish.name());
    List<Wish> rivals = rivals(wish);
    boolean chosenByUser =
        rivals.stream().anyMatch(rival -> rival.given(TableOption.AS).isPresent());
    if (!chosenByUser && existing.containsKey(names.fold(distinct))) {
      return owned(look(wish, distinct), adopting);
    }
    // The first rival may have made the table since it was listed, in its own spelling.
    Place place = look(wish, existing.getOrDefault(names.fold(natural), natural(rivals.get(0))));
    Checkpoint checkpoint = place.checkpoint();
    boolean first =
        checkpoint == null
            ? rivals.size() == 1 || (!chosenByUser && rivals.get(0).name().equals(wish.name()))
            : checkpoint.owner().table().equals(wish.name());
    if (first) {
      return owned(place, adopting);
    }
    if (chosenByUser && rivals.size() > 1) {
      throw Failure.refused(
          "The tables "
              + rivals.stream().map(Wish::name).collect(joining(" and "))
              + " both claim the destination table "
              + natural
              + ".",
          "Give each a name of its own with `as`.");
    }
    // Two source names that the destination cannot tell apart both arrive.
    boolean twin =
        !chosenByUser && (checkpoint == null || checkpoint.owner().sharesSourceWith(place.owner()));
    return owned(twin ? look(wish, distinct) : place, adopting);
  }

  private Place look(Wish wish, String name) {
    DestinationTable table = ports.destination().table(name);
    Owner owner =
        new Owner(
            settings.name(), wish.name(), List.copyOf(new TreeSet<>(ports.source().identity())));
    Stored stored = table.find();
    if (stored instanceof Stored.Foreign) {
      throw Failure.refused(
          "The destination already has a table "
              + name
              + ", and it is not Tidemark's. It was left untouched.",
          "Load under another name with `as`, use another `schema`, or drop that table.");
    }
    return stored instanceof Stored.Ours ours
        ? new Place(
            name, table, owner, ours, CheckpointText.decode(ports.codec(), name, ours.checkpoint()))
        : new Place(name, table, owner, null, null);
  }

  private Place owned(Place place, boolean adopting) {
    if (place.checkpoint() == null) {
      return place;
    }
    Owner holder = place.checkpoint().owner();
    String taken =
        "The destination table "
            + place.name()
            + " is the copy of "
            + holder.describe()
            + ". It was left untouched.";
    if (settings.otherPipelines().contains(holder.pipeline())) {
      throw Failure.refused(taken, "Load under another name with `as`, or use another `schema`.");
    }
    if (!adopting
        && !(holder.table().equals(place.owner().table())
            && holder.sharesSourceWith(place.owner()))) {
      throw Failure.refused(
          taken,
          "Load under another name with `as`, or use another `schema`. If the source has moved, `tidemark reset --table "
              + place.owner().table()
              + "` takes the table over.");
    }
    return place;
  }

  private List<Wish> rivals(Wish wish) {
    return claimants.getOrDefault(names.fold(natural(wish)), List.of(wish));
  }

  private String natural(Wish wish) {
    return names.fit(wish.given(TableOption.AS).orElse(wish.name().replace('.', '_')));
  }
}
