package tidemark.testkit.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.failure.Failure;
import tidemark.ports.failure.Failure.Kind;
import tidemark.ports.source.Probe;
import tidemark.ports.source.Relation;
import tidemark.ports.source.Selection;
import tidemark.ports.source.Snapshot;
import tidemark.ports.source.Source;
import tidemark.testkit.server.SparePort;
import tidemark.testkit.server.TestServer;

/** Logins, privileges, TLS and probes, on a private server whose zone is America/New_York. */
@SuppressWarnings("NullAway.Init")
public abstract class ServerContract extends SourceCase {
  protected static final String PASSWORD = "p@ss/w&rd?=é";

  protected PrivateServer server;

  protected abstract TestServer kind();

  protected abstract SourceFixture fixtureOnServer() throws SQLException;

  /** Creates a user with {@link #PASSWORD} who may log in to the database and read no table. */
  protected abstract void createUser(String name) throws SQLException;

  /** Makes the server offer TLS, unless it cannot start to while it runs. */
  protected abstract boolean serveTls(Certificates files) throws Exception;

  /** Makes the server refuse a user's next login, and ends that user's connections. */
  protected abstract void lockOut(String user) throws SQLException;

  @Override
  protected final SourceFixture newFixture() throws SQLException {
    server = PrivateServer.start(kind(), "America/New_York");
    return fixtureOnServer();
  }

  @AfterAll
  final void stopServer() {
    if (server != null) {
      server.close();
    }
  }

  @Test
  void aWrongPassword() {
    try (Source wrong = open(fixture.endpoint().user(), "not-the-secret", Map.of())) {
      Failure failure = failure(Kind.UNREACHABLE, wrong::tables);
      assertThat(failure).hasMessageContaining("login").hasMessageNotContaining("not-the-secret");
    }
  }

  @Test
  void noServer() throws IOException {
    int port = SparePort.take();
    Endpoint nobody = new Endpoint(kind().scheme(), "127.0.0.1", port, "db", "u", "p", Map.of());
    try (Source absent = fixture.connector().open(nobody)) {
      assertThat(failure(Kind.UNREACHABLE, absent::tables)).hasMessageContaining("refused");
    }
  }

  @Test
  void aLoginThatFailsLaterIsReportedWithItsCause() throws SQLException {
    createUser("leaver");
    try (Source leaver = open("leaver", PASSWORD, Map.of());
        Snapshot first = leaver.snapshot()) {
      lockOut("leaver");
      failure(Kind.TRANSIENT, first::now);
      assertThat(failure(Kind.UNREACHABLE, leaver::tables)).hasMessageContaining("login");
    }
  }

  @Test
  void theAdvisedGrantLetsAPlainUserRead() throws SQLException {
    String table = create("id INTEGER PRIMARY KEY", "(1)");
    createUser("reader");
    try (Source reader = open("reader", PASSWORD, Map.of())) {
      follow(failure(Kind.DENIED, () -> reader.describe(new Relation.Table(table))).remedy());
      Selection rows = all(reader.describe(new Relation.Table(table)));
      assertThat(rows.table().key()).containsExactly("id");
      assertThat(reader.identity()).isEqualTo(source.identity());
      assertThat(reader.zone()).isEqualTo(source.zone());
      try (Snapshot snapshot = reader.snapshot()) {
        assertThat(read(snapshot, rows)).containsExactly("1");
      }
    }
  }

  @Test
  void knowsWhenTheServersClocksChange() {
    Instant now = Instant.now();
    assertThat(source.zone().getRules().nextTransition(now))
        .isEqualTo(ZoneId.of("America/New_York").getRules().nextTransition(now));
  }

  @Test
  void theAdvisedGrantShowsOpenTransactions() throws SQLException {
    String table = create("id INTEGER", "");
    createUser("watcher");
    follow(probe("watcher").blindness().orElseThrow().remedy());
    assertThat(probe("watcher").blindness()).isEmpty();
    assertThat(probe("watcher").oldestOpen()).isEmpty();
    Instant before = probe().clock();
    try (Connection writer = fixture.connect();
        Statement statement = writer.createStatement()) {
      writer.setAutoCommit(false);
      // It has not written yet, but it may.
      statement.execute("SELECT * FROM " + table);
      Instant after = Instant.now();
      assertThat(probe("watcher").oldestOpen().orElseThrow())
          .isBetween(before.minusSeconds(2), after);
    }
  }

  @Test
  void ourOwnReadsAreLeftOut() throws SQLException {
    Selection rows = all(create("id INTEGER", "(1)"));
    try (Snapshot snapshot = source.snapshot()) {
      read(snapshot, rows);
      Probe probe = probe();
      assertThat(probe.oldestOpen()).isEmpty();
      assertThat(probe.replicaLag()).isZero();
      assertThat(probe.clock()).isBefore(snapshot.now());
    }
  }

  @Test
  void tlsIsVerifiedUnlessToldOtherwise() throws Exception {
    Certificates files = Certificates.writeTo(server.dataFolder());
    String authority = files.authority().toString();
    if (!serveTls(files)) {
      assertThat(refusal("localhost", Map.of("tls", "verify")).remedy()).contains("tls=off");
      return;
    }
    assertThat(tables("localhost", Map.of("ca_file", authority))).isEqualTo(source.tables());
    assertThat(refusal("localhost", Map.of("tls", "verify")).remedy()).contains("ca_file");
    assertThat(refusal("localhost", Map.of("tls", "verify_ca")).remedy()).contains("ca_file");
    assertThat(refusal("127.0.0.1", Map.of("ca_file", authority)).remedy())
        .contains("tls=verify_ca");
    assertThat(tables("127.0.0.1", Map.of("ca_file", authority, "tls", "verify_ca"))).isNotNull();
    assertThat(tables("127.0.0.1", Map.of("tls", "unverified"))).isNotNull();
    String stranger = Certificates.writeTo(server.folder()).authority().toString();
    assertThat(refusal("localhost", Map.of("ca_file", stranger)).remedy()).contains("ca_file");
    String noCertificate = files.key().toString();
    assertThat(refusal("localhost", Map.of("ca_file", noCertificate)).remedy()).contains("ca_file");
  }

  /** The first probe of a new source, which is shared with nobody. */
  protected final Probe probe() {
    try (Source fresh = open(Map.of())) {
      return fresh.probe();
    }
  }

  protected final Probe probe(String user) {
    try (Source fresh = open(user, PASSWORD, Map.of())) {
      return fresh.probe();
    }
  }

  protected final void follow(String remedy) throws SQLException {
    execute(remedy.substring(remedy.indexOf("GRANT")));
  }

  private Failure refusal(String host, Map<String, String> options) {
    return failure(Kind.UNREACHABLE, () -> tables(host, options));
  }

  private List<String> tables(String host, Map<String, String> options) {
    Endpoint own = fixture.endpoint();
    Endpoint secured =
        new Endpoint(
            own.scheme(), host, own.port(), own.path(), own.user(), own.password(), options);
    try (Source other = fixture.connector().open(secured)) {
      // Finding the zone may take a login of its own.
      List<String> tables = other.tables();
      assertThat(other.zone()).isEqualTo(source.zone());
      return tables;
    }
  }
}
