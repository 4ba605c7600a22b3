package tidemark.plugins.redshift.destination;

import static tidemark.ports.failure.Failure.Kind.DENIED;
import static tidemark.ports.failure.Failure.Kind.MISSING;
import static tidemark.ports.failure.Failure.Kind.OTHER;
import static tidemark.ports.failure.Failure.Kind.REFUSED;
import static tidemark.ports.failure.Failure.Kind.TRANSIENT;

import java.sql.SQLException;
import java.util.List;
import tidemark.adapters.destination.vendor.Warehouse;
import tidemark.plugins.redshift.connection.ServerError;
import tidemark.plugins.redshift.connection.ServerError.Rule;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.failure.Failure;

/** The errors that a load can meet, and their remedies. */
final class Errors {
  /**
   * An isolation violation, a table newer than the snapshot, a race in the catalogue, or what the
   * second of two creators of a table or a schema is told.
   */
  private static final String LOST_RACE =
      "^XX000 (1023|1018)\\b|conflict with concurrent transaction|concurrently updated|deadlock detected|^(42P07|42P06|42710|23505)";

  private static final List<Rule> RULES =
      List.of(
          new Rule(
              LOST_RACE,
              TRANSIENT,
              "If it keeps happening, see in STL_TR_CONFLICT what else writes to the table."),
          new Rule("^42501.*(?i)assume", DENIED, "Grant the user ASSUMEROLE on iam_role for COPY."),
          new Rule(
              "^42501",
              DENIED,
              "Run tidemark check, which names the grant. Only a table's owner can alter it."),
          new Rule("^54011", REFUSED, "Redshift takes 1,600 columns. Leave some out with exclude."),
          new Rule(
              "^2BP01",
              REFUSED,
              "The source's type has changed. Create the views on this table WITH NO SCHEMA BINDING."),
          new Rule(
              "cannot drop (sort|dist)key",
              REFUSED,
              "The source's type has changed. Take the column out of the table's keys with ALTER SORTKEY or ALTER DISTSTYLE."),
          new Rule("^(42P01|42703|3F000)", MISSING, Warehouse.CHANGED_BY_HAND),
          new Rule(
              "default IAM role",
              DENIED,
              "Give Redshift a default role that may read the bucket, or set iam_role."),
          new Rule(
              "(?i)assume ?(IAM )?role|credentials of role",
              DENIED,
              "Associate iam_role with the cluster or namespace."),
          new Rule(
              "(?i)Access ?Denied|Forbidden",
              DENIED,
              "Let iam_role read and list the bucket, through presigned URLs too."),
          new Rule(
              "PermanentRedirect|specified endpoint",
              REFUSED,
              "Use a bucket in Redshift's own region."),
          new Rule(
              "SlowDown|Mandatory url|NoSuchKey",
              TRANSIENT,
              "If it keeps happening, check that nothing else empties the bucket's prefix."),
          new Rule(
              "Statement is too large",
              REFUSED,
              "One row is too large for Redshift. Leave its widest columns out with exclude."),
          new Rule(
              "^XX000 8001",
              REFUSED,
              "The table is too wide for Redshift. Leave some columns out with exclude."),
          new Rule(
              "Spectrum Scan Error|Load into table",
              OTHER,
              "Look in SYS_LOAD_ERROR_DETAIL. Without the option bucket, rows go by INSERT."));

  private Errors() {}

  /** Whether the work lost to a concurrent transaction, and is worth repeating at once. */
  static boolean lostRace(SQLException error) {
    return new ServerError(error).says(LOST_RACE);
  }

  static Failure classify(Endpoint endpoint, SQLException error) {
    return new ServerError(error).classify(endpoint, RULES);
  }
}
