package tidemark.app.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tidemark.app.secret.Secrets;
import tidemark.ports.failure.Failure;

class StateFilesTest {
  @TempDir Path root;
  private final List<IOException> trouble = new ArrayList<>();
  private Instant now = Instant.EPOCH;

  private FileCache cache() {
    return new FileCache(root.resolve("state"), trouble::add);
  }

  @Test
  void aCommandBorrowsTheBatonsOfEveryPipelineThatSharesItsFile(@TempDir Path locks)
      throws Exception {
    PipelineState ours = new PipelineState(null, null, locks.resolve("ours"));
    PipelineState theirs = new PipelineState(null, null, locks.resolve("theirs"));
    FutureTask<List<Baton>> command =
        new FutureTask<>(() -> ours.borrowBatons(true, Duration.ofMinutes(1), () -> {}));

    try (Baton daemon = theirs.takeBaton().orElseThrow()) {
      assertThat(theirs.takeBaton()).as("for a second daemon").isEmpty();
      assertThat(daemon.isWanted()).isFalse();
      new Thread(command).start();
      while (!daemon.isWanted() && !command.isDone()) {
        Thread.sleep(10);
      }
      assertThat(command).isNotDone();
    }

    List<Baton> borrowed = command.get();
    assertThat(theirs.takeBaton()).isEmpty();
    borrowed.forEach(Baton::close);
    theirs.takeBaton().orElseThrow().close();
  }

  @Test
  void anyNameHasAPrivateFileOfItsOwnInsideTheFolder() throws IOException {
    List<String> tables =
        List.of("t", "T", "../t", "a/b", "a_b", "", ".", "名前", "nul\0", "x".repeat(999));
    tables.forEach(table -> cache().put(table, "old"));
    tables.forEach(table -> cache().put(table, "of " + table));

    assertThat(tables).allSatisfy(table -> assertThat(cache().get(table)).contains("of " + table));
    assertThat(trouble).isEmpty();
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(root.resolve("state"))))
        .isEqualTo("rwx------");
    try (Stream<Path> listed = Files.list(root.resolve("state"))) {
      List<Path> files = listed.toList();
      assertThat(files.stream().map(file -> file.toString().toLowerCase(Locale.ROOT)).distinct())
          .hasSameSizeAs(tables);
      for (Path file : files) {
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
            .isEqualTo("rw-------");
      }
    }
  }

  @Test
  void readingMakesNothingAndWritingNeverFails() throws IOException {
    assertThat(cache().get("t")).isEmpty();
    assertThat(root).isEmptyDirectory();
    Files.writeString(root.resolve("state"), "in the way");
    cache().put("t", "text");
    assertThat(cache().get("t")).isEmpty();
    assertThat(trouble).hasSize(1);
  }

  @Test
  void theLatestFailureIsRememberedWithoutSecretsUntilASuccess() {
    Secrets secrets = new Secrets();
    secrets.add("hunter2");
    LastResults results =
        new LastResults(cache(), new JsonCodec(), secrets, () -> now = now.plusSeconds(1));

    results.succeeded("t");
    results.failed("t", Failure.refused("Not hunter2.", "Retry."));
    assertThat(results.of("t"))
        .isEqualTo(
            new LastResult(
                1, Instant.ofEpochSecond(1), Instant.ofEpochSecond(2), "Not ***. Retry."));
    results.pipelineFailed(Failure.refused("Down.", ""));
    assertThat(results.of("t"))
        .isEqualTo(new LastResult(1, Instant.ofEpochSecond(1), Instant.ofEpochSecond(3), "Down."));
    results.succeeded("t");
    LastResult well = new LastResult(1, Instant.ofEpochSecond(4), null, null);
    assertThat(results.of("t")).isEqualTo(well);

    results.retrying("t", Failure.refused("Cut.", ""));
    assertThat(results.of("t").error()).isEqualTo("Cut.");
    assertThat(results.committed("t")).isTrue();
    assertThat(results.of("t")).as("it works again, and is not current yet").isEqualTo(well);
    results.failed("t", Failure.refused("For good.", ""));
    assertThat(results.committed("t")).isFalse();
  }

  @Test
  void aDamagedOrNewerResultCountsAsNone() {
    LastResults results = new LastResults(cache(), new JsonCodec(), new Secrets(), () -> now);
    cache().put("a", "{\"version\":1,");
    cache().put("b", "{\"version\":2,\"error\":\"x\"}");
    assertThat(List.of(results.of("a"), results.of("b"))).containsOnly(LastResult.NONE);
  }
}
