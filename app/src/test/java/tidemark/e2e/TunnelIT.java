package tidemark.e2e;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tidemark.app.tunnel.Line;
import tidemark.app.tunnel.Sshd;
import tidemark.testkit.netsuite.NetSuiteStandIn;
import tidemark.testkit.server.SparePort;
import tidemark.testkit.server.TestServer;
import tidemark.testkit.source.Certificates;
import tidemark.testkit.sqlserver.SqlServerStandIn;
import tidemark.testkit.standin.tds.ServerKeys;

/** The packaged drivers through a real OpenSSH server, and secrets that change under a daemon. */
class TunnelIT {
  /** 127.0.0.1 to the bastion's resolver, and no host at all to Java's. */
  private static final String ONLY_THE_BASTION_KNOWS = "0x7f000001";

  private static final String PASSPHRASE = "open-sesame-1";

  @TempDir private static Path shared;
  @AutoClose private static Sshd sshd;
  private static Certificates certificates;
  private static String hostKey;

  @TempDir private Path folder;
  @AutoClose private final Line line = new Line(sshd.port);
  private final StringBuilder yaml = new StringBuilder("pipelines:\n");

  TunnelIT() throws IOException {}

  @BeforeAll
  static void start() throws Exception {
    sshd = new Sshd();
    hostKey = sshd.fingerprint(sshd.hostKey("ed25519"));
    certificates = Certificates.writeTo(shared);
  }

  private String end(String url, String options) {
    return end(url, options, line.port());
  }

  private String end(String url, String options, int port) {
    return "{url: '%s', %s ssh: {host: 127.0.0.1, port: %d, user: %s, key_file: key, passphrase: '${file:phrase}', host_key: '%s'}}"
        .formatted(url, options, port, Sshd.USER, hostKey);
  }

  private void pipeline(String name, String source, String destination) throws IOException {
    yaml.append(
        "  %s:\n    source: %s\n    destination: %s\n    defaults: {every: 1s}\n"
            .formatted(name, source, destination));
    replace("tidemark.yaml", yaml.toString());
  }

  private void replace(String name, String content) throws IOException {
    Files.move(
        Files.writeString(folder.resolve("next"), content), folder.resolve(name), ATOMIC_MOVE);
  }

  private void newKey(String passphrase) throws Exception {
    Path key = sshd.generate(UUID.randomUUID().toString(), passphrase, "-t", "ed25519");
    replace("key", Files.readString(sshd.authorize(key, "")));
    replace("phrase", passphrase);
  }

  /** TLS in front of the shared PostgreSQL, begun as its protocol begins it. */
  private static Line secured(AtomicReference<SSLContext> tls) throws IOException {
    return new Line(
        TestServer.POSTGRESQL.address().getPort(),
        (Socket client) -> {
          client.getInputStream().readNBytes(8);
          client.getOutputStream().write('S');
          return tls.get().getSocketFactory().createSocket(client, null, true);
        });
  }

  private static String at(Database database, String address) {
    return database.url().replaceFirst("@[^@/]+/", "@" + address + "/");
  }

  @Test
  void eachDriverTakesTheTunnelAndChecksTheRealName() throws Exception {
    newKey(PASSPHRASE);
    String trust = "ca_file: '" + certificates.authority() + "',";
    try (Database mysql = new Database(Engine.MYSQL, folder);
        Database postgres = new Database(Engine.POSTGRESQL, folder);
        Database warehouse = new Database(Engine.POSTGRESQL, folder);
        Line tls = secured(new AtomicReference<>(certificates.serverContext()));
        SqlServerStandIn sqlServer = new SqlServerStandIn(ServerKeys.of(certificates));
        NetSuiteStandIn netSuite = new NetSuiteStandIn()) {
      String table = "CREATE TABLE t (id int PRIMARY KEY)";
      String rows = "INSERT INTO t VALUES (1), (2)";
      mysql.execute(table, rows);
      postgres.execute(table, rows);
      sqlServer.execute(table + ";" + rows);
      String tds =
          "sqlserver://reader:" + SqlServerStandIn.PASSWORD + "@%s:" + sqlServer.port() + "/shop";
      String hidden = ONLY_THE_BASTION_KNOWS + ":" + TestServer.MYSQL.address().getPort();
      String named = at(postgres, "localhost:" + tls.port());
      String numbered = at(postgres, "127.0.0.1:" + tls.port());
      String to = warehouse.url() + "?schema=";

      pipeline("my", end(at(mysql, hidden), "tls: unverified,"), end(to + "my", ""));
      pipeline("pg", end(named, trust), to + "pg");
      pipeline("ms", end(tds.formatted("localhost"), trust), to + "ms");
      pipeline(
          "ms_hidden",
          end(tds.formatted(ONLY_THE_BASTION_KNOWS), "tls: unverified,"),
          to + "ms_hidden");
      pipeline("pg_name", end(numbered, trust), to + "x");
      pipeline("ms_name", end(tds.formatted(ONLY_THE_BASTION_KNOWS), trust), to + "x");
      // Every one of these databases would answer a direct connection.
      int down = SparePort.take();
      NetSuiteStandIn.writeDriver(folder.resolve("NQjc.jar"));
      StringBuilder login = new StringBuilder("driver: NQjc.jar,");
      Stream.of(netSuite.options("netsuite"), netSuite.tokenLogin())
          .forEach(
              options -> options.forEach((key, value) -> login.append(key + ": '" + value + "',")));
      pipeline("my_down", end(mysql.url(), "", down), to + "x");
      pipeline("pg_down", postgres.url(), end(to + "x", "", down));
      pipeline("ms_down", end(tds.formatted("localhost"), trust, down), to + "x");
      pipeline(
          "rs_down", end(postgres.url().replace("postgresql:", "redshift:"), "", down), to + "x");
      pipeline(
          "ns_down",
          end("netsuite://127.0.0.1:" + netSuite.server().port(), login.toString(), down),
          to + "x");
      pipeline(
          "ns",
          end("netsuite://127.0.0.1:" + netSuite.server().port(), login.toString()),
          to + "x");
      pipeline("gone", end(at(postgres, "127.0.0.1:" + down), ""), to + "x");

      Run run = new Launcher(folder).run("sync", "--json").exits(1);

      for (String schema : List.of("my", "pg", "ms", "ms_hidden")) {
        assertThat(error(run, schema)).isEmpty();
        assertThat(warehouse.count(schema + ".t")).isEqualTo(2);
      }
      assertThat(error(run, "pg_name")).contains("not for the host 127.0.0.1");
      assertThat(error(run, "ms_name")).contains("for another host");
      for (String name : List.of("my", "pg", "ms", "rs", "ns")) {
        assertThat(error(run, name + "_down"))
            .contains("Cannot connect to the bastion 127.0.0.1:" + down);
      }
      assertThat(error(run, "gone"))
          .contains("cannot connect to the database at 127.0.0.1:" + down);
      // The stand-in quotes a URL that it does not know, so this login crossed the tunnel.
      assertThat(error(run, "ns"))
          .contains(
              "Failed to login using jdbc:ns://127.0.0.1:", ";HostNameInCertificate=127.0.0.1;")
          .doesNotContain(":" + netSuite.server().port() + ";");
      assertThat(run.output()).doesNotContain(PASSPHRASE);
    }
  }

  private static String error(Run run, String pipeline) throws IOException {
    for (var table : run.tables()) {
      if (table.required("pipeline").asText().equals(pipeline)) {
        return table.hasNonNull("error") ? table.get("error").toString() : "";
      }
    }
    throw new AssertionError("No pipeline " + pipeline + " in " + run);
  }

  @Test
  void aDaemonOutlivesItsTunnelAndEverySecret() throws Exception {
    String user = "u" + UUID.randomUUID().toString().substring(0, 8);
    var tls = new AtomicReference<>(certificates.serverContext());
    newKey(PASSPHRASE);
    replace("password", "first-password");
    replace("ca.pem", Files.readString(certificates.authority()));
    try (Database shop = new Database(Engine.POSTGRESQL, folder);
        Database warehouse = new Database(Engine.POSTGRESQL, folder);
        Line front = secured(tls)) {
      shop.execute(
          "CREATE USER " + user + " PASSWORD 'first-password'",
          "CREATE TABLE t (id serial PRIMARY KEY)",
          "GRANT SELECT ON t TO " + user,
          "INSERT INTO t DEFAULT VALUES");
      String url =
          "postgresql://%s:${file:password}@localhost:%d/%s"
              .formatted(user, front.port(), shop.scratch().name());
      pipeline("shop", end(url, "ca_file: ca.pem,"), warehouse.url());
      try (Daemon daemon = new Daemon(folder, "run", "-c", folder + "/tidemark.yaml")) {
        daemon.awaitMetric("rows_loaded_total", "t", 1);

        line.cut();
        assertFollows(daemon, shop, warehouse);

        sshd.revokeLogins();
        line.cut();
        daemon.awaitLog("refused the login of user " + Sshd.USER);
        newKey("open-sesame-2");
        assertFollows(daemon, shop, warehouse);

        shop.execute("ALTER USER " + user + " PASSWORD 'second-password'");
        line.cut();
        daemon.awaitLog("refused the login of user " + user);
        replace("password", "second-password\n");
        assertFollows(daemon, shop, warehouse);

        Certificates next = Certificates.writeTo(folder);
        tls.set(next.serverContext());
        line.cut();
        daemon.awaitLog("certificate is not trusted");
        replace("ca.pem", Files.readString(next.authority()));
        assertFollows(daemon, shop, warehouse);

        replace(
            "tidemark.yaml",
            "pipelines:\n  shop: {source: '%s', destination: '%s'}\n"
                .formatted(shop.url(), warehouse.url()));
        daemon.await("the tunnels to close", () -> line.connections() == 0);
        assertThat(daemon.stop()).doesNotContain("sesame", "first-password", "second-password");
      }
    } finally {
      TestServer.POSTGRESQL.administer("DROP USER IF EXISTS " + user);
    }
  }

  private static void assertFollows(Daemon daemon, Database shop, Database warehouse)
      throws Exception {
    shop.execute("INSERT INTO t DEFAULT VALUES");
    daemon.await("a new row", () -> warehouse.count("t") == shop.count("t"));
  }
}
