package tidemark.adapters.destination.table;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import tidemark.adapters.destination.merge.Script;
import tidemark.adapters.destination.vendor.Dialect;
import tidemark.adapters.destination.vendor.Session;
import tidemark.adapters.destination.vendor.Warehouse;
import tidemark.ports.destination.Advance;
import tidemark.ports.destination.Layout;
import tidemark.ports.destination.Stored;
import tidemark.ports.failure.Failure;

/**
 * Whose a name is, and taking one that is free. Where DDL commits by itself the table is made
 * before its checkpoint, so an empty table of ours without one is a creation that was cut short.
 */
record Claim(Catalogue catalogue, String name) {
  Stored find(Session session) throws SQLException {
    Catalogue.Entry entry = catalogue.lookUp(session, name);
    if (entry != Catalogue.Entry.MARKED) {
      return entry == Catalogue.Entry.FREE ? new Stored.Absent() : new Stored.Foreign();
    }
    Dialect dialect = catalogue.dialect();
    List<Checkpoint.Saved> rows = catalogue.saved(session, name);
    while (true) {
      Stored found;
      if (rows.isEmpty()) {
        boolean cutShort = !dialect.hasTransactionalDdl() && !catalogue.hasRows(session, name);
        found = cutShort ? new Stored.Absent() : new Stored.Foreign();
      } else {
        Checkpoint.Saved saved = rows.get(0);
        boolean intact = saved.evidence().holds(session, dialect, catalogue.table(name).sql());
        found = new Stored.Ours(saved.fence(), saved.checkpoint(), intact);
        if (intact) {
          return found;
        }
      }
      // Another writer's commit between the two reads makes a sound table look wrong.
      List<Checkpoint.Saved> again = catalogue.saved(session, name);
      if (again.equals(rows)) {
        return found;
      }
      rows = again;
    }
  }

  /** Of two creators, the second fails at the table and tries again, or fails at the row. */
  void create(Session session, Layout layout, Advance advance) throws SQLException {
    Checkpoint checkpoint = catalogue.checkpoint(name);
    checkpoint.commit(
        session, creation(session, layout), unused -> checkpoint.insert(advance, Map.of()));
    // Inserts never conflict. Whichever of two looks later sees both, and gives way.
    if (!catalogue.dialect().hasTransactionalDdl() && checkpoint.read(session).size() > 1) {
      checkpoint.commit(session, checkpoint.begin(), unused -> checkpoint.delete(advance.next()));
      throw checkpoint.fenced();
    }
  }

  /** Clears the name, and begins the script that takes it. It must end by adding the checkpoint. */
  Script creation(Session session, Layout layout) throws SQLException {
    Checkpoint checkpoint = catalogue.checkpoint(name);
    // Read first, so that they can only be what a dropped table left behind.
    List<Checkpoint.Saved> left = catalogue.saved(session, name);
    Stored found = find(session);
    if (!(found instanceof Stored.Absent)) {
      throw found instanceof Stored.Ours ? checkpoint.fenced() : foreign();
    }
    if (!left.isEmpty() || !catalogue.seemsFurnished(name)) {
      catalogue.furnish(session, name);
    }
    for (Checkpoint.Saved stale : left) {
      checkpoint.commit(session, checkpoint.begin(), unused -> checkpoint.delete(stale.fence()));
    }
    String create = new Ddl(catalogue.dialect(), catalogue.table(name).sql()).create(name, layout);
    Script script = checkpoint.begin();
    if (catalogue.dialect().hasTransactionalDdl()) {
      script.add(create);
    } else {
      makeOrAdopt(session, create, layout);
    }
    if (!left.isEmpty()) {
      script.add(catalogue.forgetRejects(name));
    }
    return script;
  }

  private void makeOrAdopt(Session session, String create, Layout layout) throws SQLException {
    Warehouse.Table table = catalogue.table(name);
    String mark = catalogue.warehouse().lookUp(session, table).orElse("");
    if (mark.contains(Ddl.mark(name, layout))) {
      return;
    }
    if (mark.contains(Ddl.mark(name)) && find(session) instanceof Stored.Absent) {
      session.update("DROP TABLE " + table.sql());
    }
    session.update(create);
  }

  /** Fails unless the table is there, and ours. */
  void require(Session session) throws SQLException {
    switch (catalogue.lookUp(session, name)) {
      case MARKED -> {}
      case FREE -> throw dropped(name);
      case OTHER -> throw foreign();
    }
  }

  static Failure dropped(String name) {
    return new Failure(
        Failure.Kind.MISSING,
        "The destination table " + name + " is gone, so nothing was written.",
        "The next pass creates it and loads it again.");
  }

  private Failure foreign() {
    return Failure.refused(
        "The destination has a table or view " + name + " that Tidemark does not keep.",
        "Drop or rename it, or give the copy another name with as.");
  }
}
