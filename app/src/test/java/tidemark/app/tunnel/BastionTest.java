package tidemark.app.tunnel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tidemark.app.work.Background;
import tidemark.ports.connector.Tunnel.Passage;
import tidemark.ports.failure.Failure;
import tidemark.testkit.server.SparePort;

/** Through a real OpenSSH server to a socket that plays the database. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BastionTest {
  private static final String HOST = "127.0.0.1";
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  @AutoClose private static Sshd sshd;
  private static Path usualKey;
  private static Path stranger;

  @AutoClose private final Line line = new Line(sshd.port);
  @AutoClose private final ServerSocket database = new ServerSocket(0, 50, LOOPBACK);
  private int port = line.port();
  private Path key = usualKey;
  private String passphrase;
  private String password;
  private List<String> hostKeys = List.of(Sshd.publicKey(sshd.hostKey("ed25519")));
  private Path knownHosts;
  private Duration timeout = Duration.ofSeconds(60);

  private record Ends(Passage passage, Socket driver, Socket server) implements AutoCloseable {
    void assertCarries() throws IOException {
      driver.getOutputStream().write(1);
      assertThat(server.getInputStream().read()).isEqualTo(1);
      server.getOutputStream().write(2);
      assertThat(driver.getInputStream().read()).isEqualTo(2);
    }

    @Override
    public void close() throws IOException {
      driver.close();
      server.close();
    }
  }

  BastionTest() throws IOException {}

  @BeforeAll
  static void start() throws Exception {
    sshd = new Sshd();
    usualKey = sshd.authorize(sshd.generate("usual", "", "-t", "ed25519"), "");
    stranger = sshd.generate("stranger", "", "-t", "ed25519");
  }

  private Passage open(int to, int from) {
    return new Bastion(
            HOST, port, Sshd.USER, key, passphrase, password, hostKeys, knownHosts, timeout)
        .open(HOST, to, from);
  }

  private Ends connect() throws IOException {
    Passage passage = open(database.getLocalPort(), 0);
    return new Ends(passage, new Socket(LOOPBACK, passage.port()), database.accept());
  }

  private void assertCarries() throws IOException {
    try (Ends ends = connect()) {
      ends.assertCarries();
    }
  }

  private Failure refusal() {
    Failure failure = assertThrows(Failure.class, () -> open(database.getLocalPort(), 0));
    assertThat(failure.kind()).isEqualTo(Failure.Kind.UNREACHABLE);
    return failure;
  }

  private void know(String... lines) throws IOException {
    hostKeys = List.of();
    knownHosts = Files.write(Files.createTempFile(sshd.folder, "known", ""), List.of(lines));
  }

  @ParameterizedTest
  @CsvSource({
    "ed25519, 256, RFC4716, sesame 1",
    "ecdsa, 384, RFC4716, ''",
    "rsa, 2048, RFC4716, sesame 2",
    "rsa, 2048, PEM, ''",
    "rsa, 2048, PEM, sesame 3",
    "ecdsa, 256, PEM, sesame 4",
    "ecdsa, 256, PKCS8, sesame 5",
    "rsa, 2048, PKCS8, ''"
  })
  void logsInWithAKey(String type, String bits, String format, String secret) throws Exception {
    key = sshd.generate(type + format + secret, secret, "-t", type, "-b", bits, "-m", format);
    Files.delete(Path.of(sshd.authorize(key, "") + ".pub"));
    if (!secret.isEmpty()) {
      assertThat(refusal()).hasMessageContaining("needs a passphrase");
      passphrase = "not this one";
      assertThat(refusal()).hasMessageContaining("does not unlock");
      passphrase = secret;
    }
    assertCarries();
  }

  @Test
  void theKeyFileIsReadAtEachLogin() throws Exception {
    key = sshd.folder.resolve("rotated");
    assertThat(refusal()).hasMessageContaining(key + " does not exist");
    Files.writeString(key, Sshd.publicKey(usualKey));
    assertThat(refusal()).hasMessageContaining("not a private key");
    Files.copy(stranger, key, StandardCopyOption.REPLACE_EXISTING);
    assertThat(refusal()).hasMessageContaining("refused the login of user " + Sshd.USER);
    Files.copy(usualKey, key, StandardCopyOption.REPLACE_EXISTING);
    assertCarries();
  }

  @Test
  void aWrongPasswordIsRefused() throws Exception {
    key = null;
    password = "not the password";
    assertThat(refusal().remedy()).contains("user and password");
    // It answers first.
    Sshd.await("sshd to log it", () -> sshd.log().contains("Failed password for " + Sshd.USER));
  }

  @ParameterizedTest
  @ValueSource(strings = {"ed25519", "ecdsa", "rsa"})
  void anyOfTheHostsKeysMayBeGiven(String type) throws Exception {
    hostKeys = List.of(Sshd.publicKey(sshd.hostKey(type)));
    assertCarries();
    hostKeys = List.of(sshd.fingerprint(stranger), sshd.fingerprint(sshd.hostKey(type)));
    assertCarries();
  }

  @Test
  void anUnknownOrChangedKeyShowsItsFingerprintAndGetsNoLogin() throws Exception {
    String fingerprint = sshd.fingerprint(sshd.hostKey("ed25519"));
    long logins = logins();
    hostKeys = List.of();
    Failure unknown = refusal();
    assertThat(unknown).hasMessageContaining(fingerprint + " is not known");
    assertThat(unknown.remedy()).contains("host_key: " + fingerprint);

    String changed = fingerprint + " is not the expected one";
    hostKeys = List.of(sshd.fingerprint(stranger));
    assertThat(refusal()).hasMessageContaining(changed);
    hostKeys = List.of(Sshd.publicKey(stranger));
    assertThat(refusal()).hasMessageContaining(changed);
    know("[127.0.0.1]:" + port + " " + Sshd.publicKey(stranger));
    assertThat(refusal()).hasMessageContaining(changed);

    String real = Sshd.publicKey(sshd.hostKey("ed25519"));
    know("[127.0.0.1]:1 " + real, "other " + real);
    assertThat(refusal()).hasMessageContaining("is not known");
    know("[127.0.0.1]:" + port + " " + real, "@revoked * " + real);
    assertThat(refusal()).hasMessageContaining("is revoked");
    assertThat(logins()).isEqualTo(logins);
  }

  private static long logins() throws IOException {
    return sshd.log().lines().filter(entry -> entry.startsWith("Accepted")).count();
  }

  @Test
  void knownHostsMayBeHashed() throws Exception {
    know("# ours", "", "[127.0.0.1]:" + port + " " + Sshd.publicKey(sshd.hostKey("rsa")));
    assertCarries();
    sshd.keygen(List.of("-H", "-f", knownHosts.toString()));
    assertThat(knownHosts).content().contains("|1|").doesNotContain(HOST);
    assertCarries();
  }

  @Test
  void errorsSayWhichOfTheTwoFailed() throws Exception {
    int nobody = SparePort.take();
    assertThatThrownBy(() -> open(nobody, 0))
        .hasMessageContaining("works, but cannot connect to the database at 127.0.0.1:" + nobody);
    key = sshd.authorize(sshd.generate("confined", "", "-t", "ed25519"), "restrict");
    assertThat(refusal()).hasMessageContaining("does not let " + Sshd.USER + " forward");
    Sshd.await("the sessions to end", () -> line.connections() == 0);
    port = nobody;
    assertThat(refusal()).hasMessageStartingWith("Cannot connect to the bastion 127.0.0.1:" + port);
  }

  @Test
  void aDatabaseThatHangsUpIsHeardToItsEndAndNoFaultOfTheTunnel() throws Exception {
    try (Ends ends = connect()) {
      ends.server.getOutputStream().write(new byte[] {1, 2, 3});
      ends.server.close();
      assertThat(ends.driver.getInputStream().readAllBytes()).containsExactly(1, 2, 3);
      assertThat(ends.passage.failure()).isEmpty();
      Sshd.await("the session to end", () -> line.connections() == 0);
    }
  }

  @Test
  void theSessionEndsWithItsConnection() throws Exception {
    try (Ends ends = connect()) {
      ends.driver.getOutputStream().write(7);
      ends.driver.close();
      assertThat(ends.server.getInputStream().readAllBytes()).containsExactly(7);
    }
    Sshd.await("the session to end", () -> line.connections() == 0);
    Sshd.await(
        "its threads to end",
        () ->
            Thread.getAllStackTraces().keySet().stream()
                .noneMatch(
                    thread -> thread.getName().matches("tidemark-tunnel.*|Connect thread.*")));
  }

  @Test
  void aCutIsBlamedOnTheBastion() throws Exception {
    try (Ends ends = connect()) {
      line.cut();
      assertThat(ends.driver.getInputStream().read()).isEqualTo(-1);
      assertThat(ends.passage.failure().orElseThrow())
          .hasMessageContaining("hung up")
          .extracting("kind")
          .isEqualTo(Failure.Kind.TRANSIENT);
    }
    assertCarries();
  }

  @Test
  void aQuietTunnelLastsAndAFrozenOneEndsEvenInMidWrite() throws Exception {
    assertCarries(); // So that no class is loaded against the short limit.
    timeout = Duration.ofSeconds(3);
    try (Ends idle = connect();
        Ends writing = connect()) {
      idle.driver.setSoTimeout(3_500);
      assertThatThrownBy(() -> idle.driver.getInputStream().read())
          .hasMessageContaining("timed out");
      idle.driver.setSoTimeout(0);
      idle.assertCarries();

      line.frozen = true;
      FutureTask<Failure> login = new FutureTask<>(this::refusal);
      Background.start("test", login);
      assertThatThrownBy(() -> writing.driver.getOutputStream().write(new byte[64 << 20]))
          .isInstanceOf(IOException.class);
      assertThat(idle.driver.getInputStream().read()).isEqualTo(-1);
      for (Ends ends : List.of(idle, writing)) {
        assertThat(ends.passage.failure().orElseThrow()).hasMessageContaining("was silent for 3");
      }
      assertThat(login.get()).hasMessageContaining("did not answer within 3");
    }
  }

  @Test
  void aStalledReadHoldsUpNoOtherAndLosesNothingAcrossRekeying() throws Exception {
    byte[] sent = new byte[24 << 20];
    new Random(1).nextBytes(sent);
    try (Ends stalled = connect()) {
      FutureTask<Void> down = writing(stalled.server, sent);
      assertCarries();
      assertThat(Arrays.mismatch(stalled.driver.getInputStream().readNBytes(sent.length), sent))
          .isEqualTo(-1);
      down.get();
      FutureTask<Void> up = writing(stalled.driver, sent);
      assertThat(Arrays.mismatch(stalled.server.getInputStream().readNBytes(sent.length), sent))
          .isEqualTo(-1);
      up.get();
    }
  }

  private static FutureTask<Void> writing(Socket socket, byte[] bytes) {
    FutureTask<Void> task =
        new FutureTask<>(
            () -> {
              socket.getOutputStream().write(bytes);
              return null;
            });
    Background.start("test", task);
    return task;
  }

  @Test
  void aPassageTakesOnlyItsOwnDriver() throws Exception {
    try (Socket driver = new Socket()) {
      driver.bind(new InetSocketAddress(LOOPBACK, 0));
      Passage passage = open(database.getLocalPort(), driver.getLocalPort());
      try (Socket other = new Socket(LOOPBACK, passage.port())) {
        assertThat(other.getInputStream().read()).isEqualTo(-1);
      }
      driver.connect(new InetSocketAddress(LOOPBACK, passage.port()));
      try (Ends ends = new Ends(passage, driver, database.accept())) {
        ends.assertCarries();
      }
      assertThrows(IOException.class, () -> new Socket(LOOPBACK, passage.port()).close());
    }
  }
}
