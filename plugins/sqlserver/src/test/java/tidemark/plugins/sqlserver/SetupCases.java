package tidemark.plugins.sqlserver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import tidemark.ports.failure.Failure;
import tidemark.ports.failure.Finding;
import tidemark.ports.filter.Filter;
import tidemark.ports.source.ChangeWindow;
import tidemark.ports.source.Relation;
import tidemark.ports.source.Selection;
import tidemark.ports.source.Snapshot;
import tidemark.ports.source.Source;
import tidemark.testkit.sqlserver.SqlServerStandIn;

/** What {@code check} advises, and what ends a table's history of changes. */
abstract class SetupCases extends OnStandIn {
  @Test
  void checkPrintsAllThatANewDatabaseNeeds() throws SQLException {
    assertThat(reader.check())
        .extracting(Finding::remedy)
        .containsExactly(
            "Run: ALTER DATABASE [shop] SET ALLOW_SNAPSHOT_ISOLATION ON;",
            "Run: ALTER DATABASE [shop] SET ALLOW_SNAPSHOT_ISOLATION ON;"
                + " ALTER DATABASE [shop] SET CHANGE_TRACKING = ON (CHANGE_RETENTION = 7 DAYS, AUTO_CLEANUP = ON);"
                + " ALTER TABLE [dbo].[t] ENABLE CHANGE_TRACKING;"
                + " GRANT VIEW CHANGE TRACKING ON [dbo].[t] TO [reader];");
    Finding blindness = reader.probe().blindness().orElseThrow();
    assertThat(blindness.remedy()).isEqualTo("Run in master: GRANT VIEW SERVER STATE TO [reader];");
    for (Finding finding : List.of(reader.check().get(1), blindness)) {
      fixture.follow(finding.remedy());
    }
    try (Source fresh = open("127.0.0.1", server.port(), SqlServerStandIn.PASSWORD, Map.of())) {
      assertThat(fresh.check()).isEmpty();
      assertThat(fresh.probe().blindness()).isEmpty();
    }
    assertThat(window()).isEqualTo(new ChangeWindow(0, 0, Duration.ofDays(7)));
  }

  @Test
  void withoutSnapshotsATableIsReadButNotTracked() throws SQLException {
    track();
    insert(1);
    server.execute("ALTER DATABASE shop SET ALLOW_SNAPSHOT_ISOLATION OFF");
    assertThat(reader.traits("t").changeHistory()).isEmpty();
    assertThat(reader.traits("t").howToTrack())
        .isEqualTo("Run: ALTER DATABASE [shop] SET ALLOW_SNAPSHOT_ISOLATION ON;");
    Selection rows =
        new Selection(reader.describe(new Relation.Table("t")), List.of("id"), Filter.ALL);
    try (Snapshot snapshot = reader.snapshot()) {
      assertThat(snapshot.digest(rows, 1).rows()).isEqualTo(1);
    }
  }

  @Test
  void aMissingGrantIsNamedAndNeverLooksIdle() throws SQLException {
    try (Source owner = fixture.connector().open(fixture.endpoint())) {
      fixture.follow(owner.traits("t").howToTrack());
    }
    String grant = "Run: GRANT VIEW CHANGE TRACKING ON [dbo].[t] TO [reader];";
    assertThat(reader.traits("t").howToTrack()).isEqualTo(grant);
    assertThat(reader.check()).extracting(Finding::remedy).contains(grant);
    assertThatThrownBy(this::window).hasMessageContaining("how far back");
  }

  @Test
  void theRetentionPassingClosesTheWindow() throws SQLException {
    track();
    insert(1);
    long polled = window().current();
    server.cleanUp();
    assertThat(window().has(polled)).isTrue();
    insert(2);
    server.cleanUp();
    assertThat(window().has(polled)).isFalse();
  }

  @Test
  void aRestoreIsSeenEvenOnceTheVersionsHaveCaughtUp() throws SQLException {
    track();
    Runnable restore = server.backUp();
    insert(1);
    long polled = window().current();
    Optional<String> history = reader.traits("t").changeHistory();
    Set<String> identity = reader.identity();
    reader.close();

    restore.run();
    insert(2);
    try (Source again = open("127.0.0.1", server.port(), SqlServerStandIn.PASSWORD, Map.of());
        Snapshot snapshot = again.snapshot()) {
      assertThat(snapshot.changeWindow("t").has(polled)).isTrue();
      assertThat(again.traits("t").changeHistory()).isPresent().isNotEqualTo(history);
      assertThat(again.identity()).isEqualTo(identity);
    }
  }

  @Test
  void azureIsNotAskedForWhatItLacks() throws SQLException {
    server.set("EngineEdition", "5");
    server.set("ProductMajorVersion", "12");
    track();
    assertThat(reader.traits("t").changeHistory()).isPresent();
    assertThat(reader.identity()).hasSize(1);
    assertThat(reader.check()).isEmpty();
    assertThat(reader.probe().blindness().orElseThrow().remedy())
        .contains("##MS_ServerStateReader##");
    assertThat(server.log().statements()).noneMatch(sql -> sql.contains("recovery_status"));
  }

  @Test
  void anOlderServerHasOnlyAnOffset() {
    server.set("ProductMajorVersion", "15");
    assertThat(reader.zone()).isEqualTo(OffsetDateTime.now(SqlServerStandIn.ZONE).getOffset());
    server.set("ProductMajorVersion", "12");
    assertThat(reader.check()).singleElement().asString().contains("older than SQL Server 2016");
  }

  @Test
  void aReplicaIsNeitherTrackedNorTrusted() throws SQLException {
    track();
    server.execute("GRANT VIEW SERVER STATE TO reader");
    server.set("Updateability", "READ_ONLY");
    assertThat(reader.traits("t").howToTrack()).contains("primary");
    assertThat(reader.probe().blindness().orElseThrow().message()).contains("replica");
  }

  @Test
  void aTableThatMayBeHiddenComesWithItsGrant() {
    assertThatThrownBy(() -> reader.describe(new Relation.Table("sales.secret")))
        .isInstanceOfSatisfying(
            Failure.class,
            failure ->
                assertThat(failure.remedy())
                    .endsWith("GRANT SELECT ON [sales].[secret] TO [reader];"));
  }

  private void track() throws SQLException {
    fixture.follow(reader.traits("t").howToTrack());
  }

  private ChangeWindow window() {
    try (Snapshot snapshot = reader.snapshot()) {
      return snapshot.changeWindow("t");
    }
  }
}
