package tidemark.adapters.destination.table;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tidemark.adapters.destination.merge.Comparer;
import tidemark.adapters.destination.merge.Script;
import tidemark.adapters.destination.merge.Target;
import tidemark.adapters.destination.merge.Writer;
import tidemark.adapters.destination.session.Lease;
import tidemark.adapters.destination.staging.Rejects;
import tidemark.adapters.destination.staging.Staging;
import tidemark.adapters.destination.vendor.Commit.Count;
import tidemark.adapters.destination.vendor.Session;
import tidemark.adapters.destination.vendor.Warehouse;
import tidemark.ports.batch.Batch;
import tidemark.ports.batch.LongVector;
import tidemark.ports.destination.Advance;
import tidemark.ports.destination.Applied;
import tidemark.ports.destination.Apply;
import tidemark.ports.destination.Comparison;
import tidemark.ports.destination.Layout;
import tidemark.ports.destination.Stage;
import tidemark.ports.type.Times;

/** One load. It keeps its session throughout, but has a transaction open only to commit. */
final class SqlStage implements Stage {
  private final Catalogue catalogue;
  private final String name;
  private final Lease lease;
  private final Target target;
  private final Apply.@Nullable Merge merge;
  private final boolean creating;
  private final Instant readAt;
  private final Staging staging;
  private boolean foundDoubled;

  SqlStage(
      Catalogue catalogue, String name, Lease lease, Layout layout, Apply apply, Instant readAt) {
    Warehouse.Table table = catalogue.table(name);
    this.catalogue = catalogue;
    this.name = name;
    this.lease = lease;
    this.target = new Target(catalogue.dialect(), table.sql(), layout);
    this.merge = apply instanceof Apply.Merge asked ? asked : null;
    this.creating = apply instanceof Apply.Create;
    this.readAt = readAt;
    this.staging =
        new Staging(lease, catalogue.warehouse(), table, target.columns(), merge != null);
  }

  @Override
  public synchronized void add(Batch rows) {
    staging.add(rows, null);
  }

  @Override
  public synchronized void add(Batch rows, LongVector ranks) {
    staging.add(rows, ranks);
  }

  @Override
  public synchronized void addKeys(Batch keys) {
    staging.addKeys(keys);
  }

  @Override
  public synchronized void addScope(Batch values) {
    staging.addScope(target.columns().named(requireNonNull(merge).listed()), values);
  }

  @Override
  public synchronized Comparison compare(int samples) {
    if (merge == null) {
      throw new IllegalStateException("only a merge can be compared");
    }
    staging.prepare();
    lease.run(new Reshaper(catalogue, name)::complete);
    Comparer comparer = new Comparer(target, staging, merge, readAt);
    Comparison comparison = lease.get(session -> comparer.compare(session, samples));
    foundDoubled = comparer.foundDoubled();
    return comparison;
  }

  @Override
  public synchronized Applied commit(Advance advance) {
    staging.prepare();
    if (staging.hasRejects()) {
      lease.run(session -> catalogue.furnish(session, name));
    }
    Map<Count, Long> counts =
        lease.get(session -> creating ? create(session, advance) : apply(session, advance));
    catalogue.warehouse().afterCommit();
    return Transaction.applied(counts);
  }

  private Map<Count, Long> create(Session session, Advance advance) throws SQLException {
    Script script = new Claim(catalogue, name).creation(session, target.layout());
    long now = Times.micros(Instant.now());
    String loadedAt = target.dialect().instant(now);
    Writer writer = new Writer(script, target, staging, Times.micros(readAt), now);
    writer.insertAll();
    saveRejects(script, loadedAt);
    script.addAll(
        catalogue
            .warehouse()
            .indexNew(session, catalogue.table(name), target.layout(), staging.count()));
    Checkpoint checkpoint = catalogue.checkpoint(name);
    return checkpoint.commit(
        session,
        script,
        counts -> {
          Map<String, String> values = Evidence.first(counts, loadedAt);
          values.put("loaded_at", target.dialect().instant(writer.lastTimeUsed()));
          return checkpoint.insert(advance, values);
        });
  }

  private Map<Count, Long> apply(Session session, Advance advance) throws SQLException {
    boolean rebuild = merge != null && merge.rebuild();
    Transaction transaction = new Transaction(session, catalogue, name, advance, rebuild);
    Writer writer =
        new Writer(transaction.script, target, staging, Times.micros(readAt), transaction.now);
    if (merge == null || transaction.findsNoRows()) {
      writer.insertAll();
    } else {
      writer.merge(merge, rebuild || foundDoubled);
    }
    saveRejects(transaction.script, transaction.loadedAt());
    return transaction.commit(writer.lastTimeUsed());
  }

  private void saveRejects(Script script, String loadedAt) {
    staging.saveRejects(catalogue.table(Rejects.TABLE).sql(), loadedAt).forEach(script::add);
  }

  @Override
  public synchronized void close() {
    try (lease) {
      staging.discard();
    }
  }
}
