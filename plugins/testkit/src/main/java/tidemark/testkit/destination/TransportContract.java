package tidemark.testkit.destination;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.TestInstance;

/**
 * The part of {@link DestinationContract} that depends on how rows reach the warehouse: values,
 * rejects, and the staging of keys and scopes. A plugin's second transport needs only this.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class TransportContract {
  private final TimeZone usualZone = TimeZone.getDefault();
  private @Nullable Site site;

  protected abstract Site createSite() throws Exception;

  @BeforeAll
  void openSite() throws Exception {
    // The suite's timestamps fall into this zone's missing and repeated hours.
    TimeZone.setDefault(TimeZone.getTimeZone("America/Denver"));
    site = createSite();
  }

  @AfterAll
  void closeSite() throws SQLException {
    TimeZone.setDefault(usualZone);
    if (site != null) {
      site.close();
    }
  }

  protected final Site site() {
    return requireNonNull(site);
  }

  @Nested
  class Types extends TypesContract {
    Types() {
      super(site());
    }
  }

  @Nested
  class Rejects extends RejectsContract {
    Rejects() {
      super(site());
    }
  }

  @Nested
  class Scrubbing extends ScrubContract {
    Scrubbing() {
      super(site());
    }
  }

  @Nested
  class Scopes extends ScopesContract {
    Scopes() {
      super(site());
    }
  }
}
