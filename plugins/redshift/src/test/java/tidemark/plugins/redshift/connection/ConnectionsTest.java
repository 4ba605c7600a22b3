package tidemark.plugins.redshift.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.sql.SQLException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tidemark.plugins.redshift.standin.Cluster;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.failure.Failure;
import tidemark.testkit.source.Certificates;

/** Passwords and TLS, through the real driver. */
class ConnectionsTest {
  @AutoClose private final Cluster cluster = new Cluster();

  ConnectionsTest() throws SQLException, IOException {}

  @Test
  void takesAPasswordOfAnyCharacters() throws SQLException {
    String password = "p@ss;&=?/%41 'é";
    String user = cluster.addUser("u", password);

    Connections.open(cluster.endpoint(user, password, Map.of())).close();
  }

  @Test
  void namesAWrongLoginWithoutThePassword() {
    Failure failure = refusal(cluster.endpoint("nobody", "hush-hush", Map.of()));

    assertThat(failure.kind()).isEqualTo(Failure.Kind.UNREACHABLE);
    assertThat(failure)
        .hasMessageContaining("refused the login of user nobody")
        .hasMessageNotContaining("hush");
  }

  @Test
  void namesAMissingDatabaseOrServer() throws IOException {
    assertThat(refusal(at("127.0.0.1", "nowhere", Map.of())))
        .hasMessageContaining("no such database");

    // It holds a port, and does not listen on it.
    try (Socket silent = new Socket()) {
      silent.bind(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0));
      Endpoint nobody =
          new Endpoint(
              "redshift", "127.0.0.1", silent.getLocalPort(), "dev", "user", "password", Map.of());
      assertThat(refusal(nobody).remedy()).contains("firewall");
    }
  }

  @Test
  void checksTheCertificateAsFarAsAsked(@TempDir Path folder) throws Exception {
    String database = cluster.database().name();
    for (String tls : List.of("verify", "verify_ca", "unverified")) {
      assertThat(refusal(cluster.endpoint(Map.of("tls", tls))))
          .as(tls)
          .hasMessageContaining("does not offer TLS");
    }
    Certificates issued = Certificates.writeTo(folder);
    cluster.offerTls(serving(issued));
    String authority = issued.authority().toString();

    assertThat(refusal(at("localhost", database, Map.of("tls", "verify"))))
        .hasMessageContaining("not trusted");
    assertThat(refusal(cluster.endpoint(Map.of("tls", "verify_ca"))))
        .hasMessageContaining("not trusted");
    assertThat(refusal(cluster.endpoint(Map.of("ca_file", authority))))
        .hasMessageContaining("is not for the host 127.0.0.1");
    assertThat(refusal(cluster.endpoint(Map.of("tls", "off")))).hasMessageContaining("without TLS");
    assertThat(refusal(cluster.endpoint(Map.of("ca_file", issued.key().toString()))).remedy())
        .contains("PEM file");
    Connections.open(at("localhost", database, Map.of("ca_file", authority))).close();
    Connections.open(cluster.endpoint(Map.of("ca_file", authority, "tls", "verify_ca"))).close();
    Connections.open(cluster.endpoint(Map.of("tls", "unverified"))).close();
  }

  private Endpoint at(String host, String database, Map<String, String> options) {
    Endpoint usual = cluster.endpoint(options);
    return new Endpoint(
        "redshift", host, usual.port(), database, usual.user(), usual.password(), options);
  }

  private static Failure refusal(Endpoint endpoint) {
    SQLException error =
        catchThrowableOfType(SQLException.class, () -> Connections.open(endpoint).close());
    assertThat((Throwable) error).as("the refusal of " + endpoint.options()).isNotNull();
    return new ServerError(error).classify(endpoint, List.of());
  }

  private static SSLContext serving(Certificates issued)
      throws IOException, GeneralSecurityException {
    byte[] key =
        Base64.getMimeDecoder().decode(Files.readString(issued.key()).replaceAll("-----.*", ""));
    KeyStore store = KeyStore.getInstance("PKCS12");
    store.load(null, null);
    try (InputStream pem = Files.newInputStream(issued.certificate())) {
      Certificate[] chain = {CertificateFactory.getInstance("X.509").generateCertificate(pem)};
      store.setKeyEntry(
          "server",
          KeyFactory.getInstance("RSA").generatePrivate(new PKCS8EncodedKeySpec(key)),
          new char[0],
          chain);
    }
    KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
    keys.init(store, new char[0]);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), null, null);
    return context;
  }
}
