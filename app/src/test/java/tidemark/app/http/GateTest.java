package tidemark.app.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.server.handler.DefaultHandler;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tidemark.app.config.ApiSettings;
import tidemark.app.config.Configuration;
import tidemark.app.terminal.RecordedScreen;

/** The peers are only values here. Nothing connects. */
class GateTest {
  private static final String LOCAL = "127.0.0.1";
  private static final String REMOTE = "192.0.2.1";

  @TempDir Path folder;
  private final RecordedScreen log = new RecordedScreen();
  private final Credentials credentials = new Credentials(log.secrets, log.screen);
  private boolean allowsPlainHttp;
  private String login = "k:sé:cret";

  @BeforeEach
  void configure() {
    follow(login);
  }

  private void follow(String given) {
    credentials.follow(
        new Configuration(null, folder, new ApiSettings(given, null, false), List.of()));
  }

  private int status(String method, String peer, boolean encrypted, String... more) {
    HttpFields.Mutable headers = HttpFields.build().put("Host", "tidemark:9470");
    headers.put(
        "Authorization", "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8)));
    for (int index = 0; index < more.length; index += 2) {
      headers.put(more[index], more[index + 1]);
    }
    return new Gate(new DefaultHandler(), credentials, () -> allowsPlainHttp, new Semaphore(1))
        .check(method, headers, encrypted, new InetSocketAddress(peer, 1))
        .map(Gate.Denial::status)
        .orElse(200);
  }

  @Test
  void onlyTheWholeLoginGetsIn() {
    assertThat(status("GET", LOCAL, false)).isEqualTo(200);
    for (String header : List.of("", "Basic", "Basic !", "Bearer azpzw6k6Y3JldA==")) {
      assertThat(status("GET", LOCAL, false, "Authorization", header)).as(header).isEqualTo(401);
    }
    for (String wrong : List.of("", ":", "k:", "k:sé", "k:sé:cret ", "K:sé:cret")) {
      login = wrong;
      assertThat(status("GET", LOCAL, false)).as(wrong).isEqualTo(401);
    }
  }

  @Test
  void guessingAtAShortSecretIsCutShort() {
    assertThat(log.err()).contains("api.secret is short");
    for (int guess = 0; guess < Guesses.MOST; guess++) {
      assertThat(status("GET", REMOTE, true, "Authorization", "Basic " + guess)).isEqualTo(401);
    }
    assertThat(status("GET", REMOTE, true)).isEqualTo(429);
    assertThat(status("GET", LOCAL, true)).isEqualTo(200);
  }

  @Test
  void aGuesserBehindTheSameProxyLocksNobodyOutOfALongSecret() throws IOException {
    follow(null);
    String made = Files.readString(folder.resolve(Credentials.FILE)).strip();
    for (String given : Arrays.asList(null, "k:" + "s".repeat(Credentials.LONG_SECRET))) {
      follow(given);
      login = given == null ? made : given;
      for (int guess = 0; guess < 5 * Guesses.MOST; guess++) {
        assertThat(status("GET", LOCAL, false, "Authorization", "Basic " + guess)).isEqualTo(401);
      }
      assertThat(status("GET", LOCAL, false)).isEqualTo(200);
    }
  }

  @Test
  void anotherMachineNeedsTlsOrLeave() {
    assertThat(status("GET", "::1", false)).isEqualTo(200);
    assertThat(status("GET", REMOTE, false)).isEqualTo(403);
    assertThat(status("GET", REMOTE, false, "Authorization", "")).as("no challenge").isEqualTo(403);
    assertThat(status("GET", REMOTE, true)).isEqualTo(200);
    allowsPlainHttp = true;
    assertThat(status("GET", REMOTE, false)).isEqualTo(200);
  }

  @Test
  void aBrowserOnPlainHttpMustNameLoopback() {
    String[] navigation = {"Upgrade-Insecure-Requests", "1"};
    assertThat(status("GET", LOCAL, false, navigation)).isEqualTo(403);
    assertThat(status("GET", LOCAL, true, navigation)).isEqualTo(200);
    for (String host : List.of("localhost:9470", "127.0.0.1", "[::1]:9470")) {
      assertThat(status("POST", LOCAL, false, "Host", host, "Origin", "http://" + host))
          .isEqualTo(200);
    }
    for (String host : List.of("tidemark:9470", "localhost.example", "127.0.0.1.example:9470")) {
      assertThat(status("POST", LOCAL, false, "Host", host, "Origin", "http://" + host))
          .isEqualTo(403);
    }
    allowsPlainHttp = true;
    assertThat(status("GET", LOCAL, false, navigation)).isEqualTo(200);
  }

  @Test
  void anotherSiteMayOnlyLink() {
    for (String use : List.of("image", "script", "iframe", "empty", "document")) {
      assertThat(status("GET", LOCAL, false, "Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", use))
          .as(use)
          .isEqualTo(use.equals("document") ? 200 : 403);
    }
  }

  @Test
  void anotherSiteChangesNothing() {
    allowsPlainHttp = true;
    for (String site : List.of("cross-site", "same-site")) {
      assertThat(status("POST", LOCAL, false, "Sec-Fetch-Site", site)).isEqualTo(403);
    }
    for (String origin : List.of("null", "http://tidemark:3000", "http://tidemark:9470.example")) {
      assertThat(status("DELETE", LOCAL, false, "Origin", origin)).isEqualTo(403);
    }
    assertThat(status("GET", LOCAL, false, "Sec-Fetch-Site", "cross-site")).isEqualTo(200);
    assertThat(status("POST", LOCAL, false, "Origin", "http://tidemark:9470")).isEqualTo(200);
    assertThat(
            status(
                "POST", LOCAL, false, "Sec-Fetch-Site", "same-origin", "Origin", "https://proxy"))
        .isEqualTo(200);
  }

  @Test
  void aPairIsMadeOnceForTheOwnerAloneAndNeverEmpty() throws IOException {
    Path file = Files.writeString(folder.resolve(Credentials.FILE), "key:");
    follow(null);
    assertThat(status("GET", LOCAL, false)).as("the earlier login").isEqualTo(401);
    login = Files.readString(file).strip();
    assertThat(login).matches("\\w{16}:\\w{48}");

    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
    follow(null);
    assertThat(status("GET", LOCAL, false)).isEqualTo(200);
    assertThat(Files.getPosixFilePermissions(file))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    assertThat(log.secrets.scrub(login)).endsWith(":***");

    folder = file.resolve("below-a-file");
    follow(null);
    assertThat(status("GET", LOCAL, false)).isEqualTo(401);
    assertThat(log.err()).contains("cannot be kept");
  }
}
