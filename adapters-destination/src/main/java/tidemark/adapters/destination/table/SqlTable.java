package tidemark.adapters.destination.table;

import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tidemark.adapters.destination.merge.Scrubber;
import tidemark.adapters.destination.merge.Target;
import tidemark.adapters.destination.session.Lease;
import tidemark.adapters.destination.staging.Rejects;
import tidemark.adapters.destination.staging.Substitution;
import tidemark.adapters.destination.vendor.Commit;
import tidemark.adapters.destination.vendor.Dialect;
import tidemark.adapters.destination.vendor.Session;
import tidemark.adapters.destination.vendor.Warehouse;
import tidemark.ports.destination.Advance;
import tidemark.ports.destination.Applied;
import tidemark.ports.destination.Apply;
import tidemark.ports.destination.DestinationTable;
import tidemark.ports.destination.Layout;
import tidemark.ports.destination.Reject;
import tidemark.ports.destination.Scrub;
import tidemark.ports.destination.Stage;
import tidemark.ports.destination.Stored;
import tidemark.ports.filter.Filter;

/** One destination table. */
final class SqlTable implements DestinationTable {
  private final SqlDestination destination;
  private final Warehouse warehouse;
  private final Dialect dialect;
  private final String name;

  SqlTable(SqlDestination destination, String name) {
    this.destination = destination;
    this.warehouse = destination.warehouse();
    this.dialect = warehouse.dialect();
    this.name = name;
  }

  @Override
  public Stored find() {
    return warehouse.exists()
        ? destination.withSession(session -> claim(session).find(session))
        : new Stored.Absent();
  }

  @Override
  public void reshape(@Nullable Layout from, Layout to, Advance advance) {
    if (from == null) {
      try (Lease lease = destination.lease()) {
        lease.run(session -> claim(session).create(session, to, advance));
      }
      return;
    }
    try (Lease lease = leaseExisting()) {
      Catalogue catalogue = lease.get(this::requireOurs);
      Reshaper reshaper = new Reshaper(catalogue, name);
      lease.run(session -> reshaper.begin(session, from, to, advance));
      lease.run(reshaper::complete);
      if (!dialect.hasTransactionalDdl()) {
        lease.run(session -> session.run(warehouse.index(session, catalogue.table(name), to)));
      }
      warehouse.afterCommit();
    }
  }

  @Override
  public boolean createsWithRows() {
    return warehouse.createsWithRows();
  }

  @Override
  public List<String> ddl(@Nullable Layout from, Layout to) {
    Ddl ddl = new Ddl(dialect, destination.shown(name));
    return from == null
        ? List.of(ddl.create(name, to))
        : new Alteration(ddl, Change.between(dialect, from, to)).statements();
  }

  @Override
  public void index(Layout layout) {
    try (Lease lease = leaseExisting()) {
      Warehouse.Table table = lease.get(this::requireOurs).table(name);
      lease.run(this::settle);
      lease.run(session -> session.run(warehouse.index(session, table, layout)));
    }
  }

  @Override
  public long count(Layout layout, Filter scope) {
    try (Lease lease = leaseExisting()) {
      String table = lease.get(this::settle).table(name).sql();
      return lease.get(
          session -> session.number(new Target(dialect, table, layout).countLive(scope)));
    }
  }

  @Override
  public List<Reject> rejects(int most) {
    return warehouse.exists()
        ? destination.withSession(
            session -> destination.catalogue(session).rejects(session, name, most))
        : List.of();
  }

  @Override
  public Stage stage(Layout layout, Apply apply, Instant readAt) {
    Lease lease = apply instanceof Apply.Create ? destination.lease() : leaseExisting();
    try {
      return new SqlStage(lease.get(destination::catalogue), name, lease, layout, apply, readAt);
    } catch (RuntimeException e) {
      lease.close();
      throw e;
    }
  }

  @Override
  public Applied scrub(Layout layout, Scrub scrub, Advance advance) {
    try (Lease lease = leaseExisting()) {
      Catalogue catalogue = lease.get(this::requireOurs);
      lease.run(this::settle);
      lease.run(session -> catalogue.furnish(session, name));
      Warehouse.Table table = catalogue.table(name);
      try (Substitution substitution = new Substitution(lease, warehouse, table)) {
        Scrubber scrubber =
            new Scrubber(new Target(dialect, table.sql(), layout), scrub, substitution);
        Map<Commit.Count, Long> counts =
            lease.get(session -> commitScrub(session, catalogue, scrubber, advance));
        warehouse.afterCommit();
        return Transaction.applied(counts);
      }
    }
  }

  @Override
  public void commit(Advance advance) {
    try (Lease lease = leaseExisting()) {
      lease.run(
          session -> {
            Checkpoint checkpoint = requireOurs(session).checkpoint(name);
            checkpoint.expect(session, advance.expected());
            checkpoint.commit(
                session, checkpoint.begin(), unused -> checkpoint.advance(advance, Map.of()));
          });
      warehouse.afterCommit();
    }
  }

  private Map<Commit.Count, Long> commitScrub(
      Session session, Catalogue catalogue, Scrubber scrubber, Advance advance)
      throws SQLException {
    Transaction transaction = new Transaction(session, catalogue, name, advance, false);
    scrubber.addTo(transaction.script, transaction.loadedAt());
    transaction.script.add(
        catalogue.forgetRejects(name) + " AND " + Rejects.showing(dialect, scrubber.fields()));
    return transaction.commit(transaction.now);
  }

  private Catalogue requireOurs(Session session) throws SQLException {
    claim(session).require(session);
    return destination.catalogue(session);
  }

  /** Gives the table the shape that its checkpoint says. */
  private Catalogue settle(Session session) throws SQLException {
    Catalogue catalogue = destination.catalogue(session);
    new Reshaper(catalogue, name).complete(session);
    return catalogue;
  }

  private Claim claim(Session session) throws SQLException {
    return new Claim(destination.catalogue(session), name);
  }

  private Lease leaseExisting() {
    if (!warehouse.exists()) {
      throw Claim.dropped(name);
    }
    return destination.lease();
  }
}
