package tidemark.plugins.sqlite;

import java.util.List;
import org.pf4j.Extension;
import org.pf4j.ExtensionPoint;
import tidemark.adapters.source.JdbcSource;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.connector.Option;
import tidemark.ports.connector.SourceConnector;
import tidemark.ports.source.Source;

/** Reads a SQLite file. */
@Extension
public final class SqliteConnector implements SourceConnector, ExtensionPoint {
  static {
    // On loading, so that whoever else takes the driver from this plugin gains by it too.
    NativeLibrary.pointDriverAtIt();
  }

  @Override
  public String name() {
    return "SQLite";
  }

  @Override
  public List<String> schemes() {
    return List.of("sqlite");
  }

  @Override
  public List<Option> options() {
    return List.of(Option.MAX_CONNECTIONS, Option.FINE_TIMES);
  }

  @Override
  public Source open(Endpoint endpoint) {
    SqliteDialect dialect = new SqliteDialect();
    return new JdbcSource(
        endpoint, new SqliteFile(endpoint), new SqliteCatalogue(dialect), dialect);
  }
}
