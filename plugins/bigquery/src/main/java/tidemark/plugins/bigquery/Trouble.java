package tidemark.plugins.bigquery;

import com.google.api.client.googleapis.json.GoogleJsonError;
import com.google.api.client.googleapis.json.GoogleJsonErrorContainer;
import com.google.api.client.http.HttpResponseException;
import com.google.api.client.json.gson.GsonFactory;
import com.google.auth.Retryable;
import com.google.cloud.bigquery.BigQueryError;
import com.google.cloud.bigquery.BigQueryException;
import com.google.common.base.Throwables;
import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javax.net.ssl.SSLHandshakeException;
import tidemark.adapters.destination.vendor.Warehouse;
import tidemark.ports.failure.Failure;
import tidemark.ports.failure.Failure.Kind;

/**
 * What an error of BigQuery's means. Its reason decides, as passing ones also come as 400 or 403.
 */
enum Trouble {
  /** Turned away for now, with nothing done. */
  BUSY(
      Kind.TRANSIENT,
      "It is tried again. If it lasts, lower max_connections, and stop other jobs that change this table."),
  /** Broken off, with the work done or not. */
  INTERRUPTED(
      Kind.TRANSIENT,
      "It is tried again. If it lasts, check the network and Google Cloud's status page."),
  NO_CONNECTION(Kind.UNREACHABLE, "Check the network, any proxy and api_host."),
  UNTRUSTED(Kind.UNREACHABLE, "If a proxy inspects TLS, set ca_file to its certificate authority."),
  BAD_LOGIN(
      Kind.UNREACHABLE,
      "Check that the key or the login is still valid, and that this machine's clock is right."),
  DENIED(
      Kind.DENIED,
      "Grant roles/bigquery.jobUser on the project and roles/bigquery.dataEditor on the dataset. To create the dataset as well, grant roles/bigquery.user."),
  DISABLED(Kind.DENIED, "Run: gcloud services enable bigquery.googleapis.com"),
  UNBILLED(
      Kind.REFUSED,
      "Link a billing account to the project. BigQuery's sandbox cannot change rows."),
  QUOTA(
      Kind.REFUSED,
      "Nothing is lost, and loading resumes when the quota refills. Load less often with every, or raise the quota."),
  MISSING(
      Kind.MISSING,
      "Check the project and the dataset in the URL. A table that was dropped is loaded again by the next pass."),
  DUPLICATE(Kind.TRANSIENT, "It is tried again. Run only one Tidemark for each destination table."),
  TOO_LARGE(
      Kind.OTHER, "Leave out the widest columns with exclude, or give the project more slots."),
  OTHER(Kind.OTHER, Warehouse.CHANGED_BY_HAND + " The project's job history has the statement.");

  /** These come under the reasons of a faulty query. */
  private static final List<String> CONTENTION =
      List.of("due to concurrent update", "Too many DML statements outstanding");

  private final Kind kind;
  private final String remedy;

  Trouble(Kind kind, String remedy) {
    this.kind = kind;
    this.remedy = remedy;
  }

  boolean passes() {
    return this == BUSY || this == INTERRUPTED;
  }

  /** Creates something, which a rival or a request whose answer was lost may have done already. */
  static void unlessDuplicate(Runnable creation) {
    try {
      creation.run();
    } catch (BigQueryException e) {
      if (of(e) != DUPLICATE) {
        throw e;
      }
    }
  }

  static Failure failure(BigQueryException error) {
    if (error.getCause() instanceof Failure own) {
      return own;
    }
    Trouble trouble = of(error);
    String message =
        describe(error)
            .replaceAll("upload_id=[^&\\s]*", "upload_id=***")
            .replaceAll("\\s+", " ")
            .replaceFirst("\\.?$", ".");
    // The client's errors quote the address of an upload, which lets anyone add to it.
    Exception cause = new Exception(Throwables.getRootCause(error).getClass().getName());
    cause.setStackTrace(Throwables.getRootCause(error).getStackTrace());
    return new Failure(trouble.kind, message, trouble.remedy, cause);
  }

  private static String describe(BigQueryException error) {
    if (error.getCause() instanceof Retryable) {
      return "Google gave no token for BigQuery: " + error.getMessage();
    }
    Throwable root = Throwables.getRootCause(error);
    return reported(error)
        .map(reported -> "BigQuery says: " + reported.getMessage())
        .orElseGet(
            () ->
                "A request to BigQuery failed: "
                    + (root instanceof HttpResponseException
                            ? "HTTP " + root.getMessage()
                            : root.toString())
                        .lines()
                        .findFirst()
                        .orElseThrow());
  }

  static Trouble of(BigQueryException error) {
    for (Throwable cause : Throwables.getCausalChain(error)) {
      if (cause instanceof SSLHandshakeException
          && cause.getCause() instanceof CertificateException) {
        return UNTRUSTED;
      }
      if (cause instanceof ConnectException
          || cause instanceof UnknownHostException
          || cause instanceof NoRouteToHostException
          || String.valueOf(cause.getMessage())
              .matches("(?is)(connect timed out|unable to tunnel).*")) {
        return NO_CONNECTION;
      }
    }
    if (error.getCause() instanceof Retryable token
        && Throwables.getRootCause(error) instanceof HttpResponseException) {
      return token.isRetryable() ? INTERRUPTED : BAD_LOGIN;
    }
    return reported(error).flatMap(Trouble::ofReason).orElseGet(() -> ofStatus(error));
  }

  private static Optional<Trouble> ofReason(BigQueryError error) {
    if (CONTENTION.stream().anyMatch(String.valueOf(error.getMessage())::contains)) {
      return Optional.of(BUSY);
    }
    return Optional.ofNullable(
        switch (Objects.toString(error.getReason(), "")) {
          case "rateLimitExceeded", "jobRateLimitExceeded", "tableUnavailable" -> BUSY;
          case "backendError", "internalError", "jobBackendError", "jobInternalError" ->
              INTERRUPTED;
          case "accessDenied" -> DENIED;
          case "accessNotConfigured" -> DISABLED;
          case "billingNotEnabled" -> UNBILLED;
          case "quotaExceeded" -> QUOTA;
          case "notFound" -> MISSING;
          case "duplicate" -> DUPLICATE;
          case "resourcesExceeded", "responseTooLarge", "billingTierLimitExceeded" -> TOO_LARGE;
          default -> null;
        });
  }

  private static Trouble ofStatus(BigQueryException error) {
    return switch (error.getCode()) {
      case 0 -> error.getCause() instanceof IOException ? INTERRUPTED : OTHER;
      case 401 -> BAD_LOGIN;
      case 403 -> DENIED;
      case 404 -> MISSING;
      case 407 -> NO_CONNECTION;
      case 408, 500, 502, 503, 504 -> INTERRUPTED;
      case 409 -> DUPLICATE;
      case 429 -> BUSY;
      default -> OTHER;
    };
  }

  /** The client leaves the answer to an upload unparsed. */
  private static Optional<BigQueryError> reported(BigQueryException error) {
    if (error.getError() != null) {
      return Optional.of(error.getError());
    }
    if (!(error.getCause() instanceof HttpResponseException answer)
        || answer.getContent() == null) {
      return Optional.empty();
    }
    try {
      return Optional.ofNullable(
              GsonFactory.getDefaultInstance()
                  .fromString(answer.getContent(), GoogleJsonErrorContainer.class)
                  .getError())
          .map(GoogleJsonError::getErrors)
          .flatMap(all -> all.stream().findFirst())
          .map(
              first ->
                  new BigQueryError(first.getReason(), first.getLocation(), first.getMessage()));
    } catch (IOException | IllegalArgumentException notJson) {
      return Optional.empty();
    }
  }
}
