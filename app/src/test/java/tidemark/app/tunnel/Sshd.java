package tidemark.app.tunnel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import tidemark.testkit.server.SparePort;

/** A real OpenSSH server on loopback, with keys of its own. Under root it runs as daemon. */
public final class Sshd implements AutoCloseable {
  private static final boolean ROOT = System.getProperty("user.name").equals("root");

  /** Not nobody, whose account systemd reports as locked. */
  public static final String USER = ROOT ? "daemon" : System.getProperty("user.name");

  private static final String SETTINGS =
      """
      ListenAddress 127.0.0.1:%2$d
      HostKey %1$s/host_ed25519
      HostKey %1$s/host_ecdsa
      HostKey %1$s/host_rsa
      AuthorizedKeysFile %1$s/authorized_keys
      PidFile none
      StrictModes no
      PermitUserRC no
      MaxSessions 0
      RekeyLimit 8M
      """;

  private final Path programs = programs();
  public final Path folder = Files.createTempDirectory("tidemark-sshd");
  public final int port = SparePort.take();
  private final Process process;

  public Sshd() throws Exception {
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
    for (String type : List.of("ed25519", "ecdsa", "rsa")) {
      Path key =
          generate("host_" + type, "", "-t", type, "-b", type.equals("rsa") ? "2048" : "256");
      Files.setOwner(
          key, key.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(USER));
    }
    Path settings = Files.writeString(folder.resolve("config"), SETTINGS.formatted(folder, port));
    Files.createFile(folder.resolve("authorized_keys"));
    for (String name : List.of("config", "authorized_keys")) {
      Files.setPosixFilePermissions(
          folder.resolve(name), PosixFilePermissions.fromString("rw-r--r--"));
    }
    List<String> command = new ArrayList<>();
    if (ROOT) {
      command.addAll(List.of("setpriv", "--reuid=" + USER, "--regid=" + USER, "--clear-groups"));
    }
    command.addAll(List.of(programs.resolve("sshd").toString(), "-e", "-f", settings.toString()));
    // From 9.8 on it shuts out an address whose logins fail. Older ones do not know the option.
    List<String> lenient = List.of("-o", "PerSourcePenalties=no");
    if (start(Stream.of(command, lenient, List.of("-t")).flatMap(List::stream).toList()).waitFor()
        == 0) {
      command.addAll(lenient);
    }
    command.add("-D");
    process = start(command);
    await("sshd to listen", () -> log().contains("Server listening") || !process.isAlive());
    assertThat(process.isAlive()).as(log()).isTrue();
  }

  private static Path programs() {
    String folder = System.getenv("TIDEMARK_TEST_SSHD");
    if (folder == null || folder.isBlank()) {
      String advice =
          "TIDEMARK_TEST_SSHD is not set: run dev/test, or set it to $(dev/programs sshd)";
      return "true".equals(System.getenv("CI")) ? fail(advice) : abort(advice);
    }
    return Path.of(folder);
  }

  private Process start(List<String> command) throws IOException {
    return new ProcessBuilder(command)
        .redirectErrorStream(true)
        .redirectOutput(folder.resolve("log").toFile())
        .start();
  }

  public static void await(String what, Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(60);
    while (!condition.call()) {
      assertThat(System.nanoTime() - deadline).as("waiting for " + what).isNegative();
      Thread.sleep(10);
    }
  }

  public String log() throws IOException {
    return Files.readString(folder.resolve("log"));
  }

  /** What ssh-keygen prints. */
  public String keygen(List<String> arguments) throws Exception {
    // Debian keeps sshd in sbin, apart from the other programs.
    Path beside = programs.resolve("ssh-keygen");
    var command = new ProcessBuilder(Files.exists(beside) ? beside.toString() : "ssh-keygen");
    command.command().addAll(arguments);
    Process keygen = command.redirectErrorStream(true).start();
    keygen.getOutputStream().close();
    String output = new String(keygen.getInputStream().readAllBytes(), UTF_8);
    assertThat(keygen.waitFor()).as(output).isZero();
    return output.strip();
  }

  /** A private key that may not log in. */
  public Path generate(String name, String passphrase, String... options) throws Exception {
    Path file = folder.resolve(name);
    List<String> arguments = new ArrayList<>(List.of(options));
    arguments.addAll(List.of("-q", "-a", "1", "-C", "", "-N", passphrase, "-f", file.toString()));
    keygen(arguments);
    return file;
  }

  /** Lets a key log in, with the options of its line in authorized_keys. */
  public Path authorize(Path key, String options) throws IOException {
    Files.writeString(
        folder.resolve("authorized_keys"),
        options + " " + publicKey(key) + "\n",
        StandardOpenOption.APPEND);
    return key;
  }

  public void revokeLogins() throws IOException {
    Files.writeString(folder.resolve("authorized_keys"), "");
  }

  public Path hostKey(String type) {
    return folder.resolve("host_" + type);
  }

  public static String publicKey(Path key) throws IOException {
    return Files.readString(Path.of(key + ".pub")).strip();
  }

  public String fingerprint(Path key) throws Exception {
    return keygen(List.of("-lf", key + ".pub")).split(" ", -1)[1];
  }

  @Override
  public void close() throws IOException {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
    MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
  }
}
