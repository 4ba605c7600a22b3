package tidemark.plugins.synapse;

import static org.assertj.core.api.Assertions.assertThat;
import static tidemark.testkit.destination.Topic.failure;

import java.net.URI;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.failure.Failure;

/** Nothing here connects. */
class SettingsTest {
  @ParameterizedTest
  @CsvSource({
    "u@127.0.0.1/pool, lacks a user or a password",
    "u:p@127.0.0.1/pool?authentication=service_principal, only one of tenant",
    "u:p@127.0.0.1/pool?tenant=t, only one of tenant",
    "u:p@127.0.0.1/pool?storage_key=c2VjcmV0, not the URL of a Blob container",
    "u:p@127.0.0.1/pool?storage=http://a.blob.invalid/c&storage_key=c2VjcmV0, not the URL",
    "u:p@127.0.0.1/pool?storage=https://a.blob.invalid&storage_key=c2VjcmV0, not the URL",
    "u:p@127.0.0.1/pool?storage=https://a.blob.invalid/c?sig=c2VjcmV0, not the URL",
    "u:p@127.0.0.1/pool?storage=https://a.blob.invalid/c, needs one credential",
    "u:p@127.0.0.1/pool?storage=https://a.blob.invalid/c&storage_key=c2VjcmV0!, not an account key",
    "u:p@127.0.0.1/pool?storage=https://a.blob.invalid/c&storage_sas=sv=c2VjcmV0, no signature",
    "u:p@127.0.0.1/pool?storage=https://a.blob.invalid/c/_in&storage_key=c2VjcmV0, folder _in/"
  })
  void refusesWithoutShowingASecret(String url, String cause) {
    Failure failure = failure(() -> new SynapseConnector().open(endpoint(url)));

    assertThat(failure.kind()).isEqualTo(Failure.Kind.REFUSED);
    assertThat(failure.getMessage()).contains(cause).doesNotContain("c2VjcmV0");
  }

  @Test
  void takesAContainerAsThePortalShowsIt() {
    String pasted =
        "storage=https://acme.dfs.core.invalid/loads/&storage_sas=https://x.invalid/c?sig=s";

    assertThat(Storage.of(endpoint("u:p@127.0.0.1/pool?" + pasted)))
        .contains(
            new Storage(
                "https://acme.blob.core.invalid/loads",
                "acme",
                "tidemark-staging/",
                null,
                "sig=s"));
  }

  private static Endpoint endpoint(String url) {
    return SynapseSite.of(URI.create("synapse://" + url)).endpoint(Map.of());
  }
}
