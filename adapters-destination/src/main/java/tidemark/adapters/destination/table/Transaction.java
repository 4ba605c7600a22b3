package tidemark.adapters.destination.table;

import java.sql.SQLException;
import java.time.Instant;
import java.util.Map;
import tidemark.adapters.destination.merge.Script;
import tidemark.adapters.destination.vendor.Commit.Count;
import tidemark.adapters.destination.vendor.Dialect;
import tidemark.adapters.destination.vendor.Session;
import tidemark.ports.destination.Advance;
import tidemark.ports.destination.Applied;
import tidemark.ports.type.Times;

/**
 * A change to the rows of a table that exists, committed with its checkpoint. All reading comes
 * first. If the table changes meanwhile, so does the fence.
 */
final class Transaction {
  final Script script;

  /** Its load time, in microseconds from 1970. */
  final long now;

  private final Session session;
  private final Catalogue catalogue;
  private final String name;
  private final Advance advance;
  private final boolean rebuild;
  private final Checkpoint checkpoint;
  private final Evidence evidence;
  private final boolean intact;

  /** With {@code rebuild}, it leaves the table whole whatever it finds. */
  Transaction(Session session, Catalogue catalogue, String name, Advance advance, boolean rebuild)
      throws SQLException {
    this.session = session;
    this.catalogue = catalogue;
    this.name = name;
    this.advance = advance;
    this.rebuild = rebuild;
    new Claim(catalogue, name).require(session);
    checkpoint = catalogue.checkpoint(name);
    Checkpoint.Saved saved = checkpoint.expect(session, advance.expected());
    new Reshaper(catalogue, name).complete(session, saved);
    evidence = saved.evidence();
    // New rows would hide that the table is behind, so look before they go in.
    intact = rebuild || evidence.holds(session, catalogue.dialect(), catalogue.table(name).sql());
    now = Math.max(Times.micros(Instant.now()), saved.loadedAt() + 1);
    script = checkpoint.begin();
  }

  String loadedAt() {
    return catalogue.dialect().instant(now);
  }

  /** The checkpoint must agree, because a warehouse may show a rival's uncommitted deletes. */
  boolean findsNoRows() throws SQLException {
    return evidence.newestRowAt() == null && !catalogue.hasRows(session, name);
  }

  /** The next load time comes after the last that this one used. */
  Map<Count, Long> commit(long lastTimeUsed) throws SQLException {
    Dialect dialect = catalogue.dialect();
    return checkpoint.commit(
        session,
        script,
        counts -> {
          Map<String, String> values =
              Evidence.after(counts, dialect, catalogue.table(name).sql(), loadedAt(), rebuild);
          values.put("loaded_at", dialect.instant(lastTimeUsed));
          values.put("intact", dialect.flag(intact));
          return checkpoint.advance(advance, values);
        });
  }

  static Applied applied(Map<Count, Long> counts) {
    return new Applied(
        counts.getOrDefault(Count.LOADED, 0L),
        counts.getOrDefault(Count.DELETED, 0L),
        counts.getOrDefault(Count.REJECTED, 0L));
  }
}
