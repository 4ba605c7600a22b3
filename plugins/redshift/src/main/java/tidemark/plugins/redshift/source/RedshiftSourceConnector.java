package tidemark.plugins.redshift.source;

import java.util.List;
import java.util.stream.Stream;
import org.pf4j.Extension;
import org.pf4j.ExtensionPoint;
import tidemark.adapters.source.JdbcSource;
import tidemark.plugins.redshift.connection.Options;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.connector.Option;
import tidemark.ports.connector.SourceConnector;
import tidemark.ports.source.Source;

/** {@code redshift://} as a source. */
@Extension
public final class RedshiftSourceConnector implements SourceConnector, ExtensionPoint {
  static final Option SCHEMA =
      new Option(
          "schema", Option.Kind.TEXT, "public", List.of(), "The schema whose tables are listed.");

  @Override
  public String name() {
    return "Redshift";
  }

  @Override
  public List<String> schemes() {
    return List.of("redshift");
  }

  @Override
  public List<Option> options() {
    return Stream.concat(Stream.of(SCHEMA), Options.ALL.stream()).toList();
  }

  @Override
  public boolean tunnels() {
    return true;
  }

  @Override
  public boolean needsDatabase() {
    return true;
  }

  @Override
  public Source open(Endpoint endpoint) {
    SourceDialect dialect = new SourceDialect();
    String schema = endpoint.get(SCHEMA).orElseThrow();
    return new JdbcSource(
        endpoint,
        new RedshiftServer(endpoint, schema, dialect),
        new RedshiftCatalogue(schema, dialect),
        dialect);
  }
}
