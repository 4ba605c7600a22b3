package tidemark.plugins.synapse;

import static com.azure.identity.AzureAuthorityHosts.AZURE_PUBLIC_CLOUD;

import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.pf4j.Extension;
import org.pf4j.ExtensionPoint;
import tidemark.adapters.destination.table.SqlDestination;
import tidemark.adapters.source.connection.Network;
import tidemark.plugins.tds.Login;
import tidemark.ports.connector.DestinationConnector;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.connector.Option;
import tidemark.ports.destination.Destination;
import tidemark.ports.failure.Failure;

/** {@code synapse://USER:PASSWORD@WORKSPACE.sql.azuresynapse.net/POOL}. */
@Extension
public final class SynapseConnector implements DestinationConnector, ExtensionPoint {
  static final Option AUTHENTICATION =
      new Option(
          "authentication",
          Option.Kind.TEXT,
          "password",
          List.of("password", "service_principal", "managed_identity"),
          "How to log in. With Microsoft Entra ID the user is a client id, and the password its secret.");

  static final Option TENANT =
      new Option("tenant", Option.Kind.TEXT, "The Entra tenant of the service principal.");

  static final Option STORAGE =
      new Option(
          "storage",
          Option.Kind.TEXT,
          "The URL of a Blob container, or of a folder in one, for COPY INTO. Without it rows go by bulk copy, which is slower.");

  static final Option STORAGE_KEY =
      new Option("storage_key", Option.Kind.SECRET, "The storage account's key.");

  static final Option STORAGE_SAS =
      new Option(
          "storage_sas",
          Option.Kind.SECRET,
          "A shared access signature that may read, write, delete and list the container.");

  @Override
  public String name() {
    return "Azure Synapse";
  }

  @Override
  public List<String> schemes() {
    return List.of("synapse");
  }

  @Override
  public List<Option> options() {
    return List.of(
        SqlDestination.SCHEMA,
        AUTHENTICATION,
        TENANT,
        STORAGE,
        STORAGE_KEY,
        STORAGE_SAS,
        Option.MAX_CONNECTIONS,
        Login.TLS,
        Option.CA_FILE,
        Option.PROXY,
        Network.READ_TIMEOUT);
  }

  @Override
  public Duration interval() {
    return Duration.ofMinutes(30);
  }

  @Override
  public boolean tunnels() {
    return true;
  }

  @Override
  public boolean needsDatabase() {
    return true;
  }

  @Override
  public Destination open(Endpoint endpoint) {

    Container container =
        Storage.of(endpoint)
            .map(
                storage ->
                    new Container(
                        storage,
                        () -> Http.client(endpoint, storage.container()),
                        Clock.systemUTC()))
            .orElse(null);
    return new SqlDestination(new SynapseWarehouse(login(endpoint), container), endpoint);
  }

  Login login(Endpoint endpoint) {
    String method = endpoint.get(AUTHENTICATION).orElseThrow();
    boolean principal = method.equals("service_principal");
    require(
        principal == endpoint.get(TENANT).isPresent(),
        "has only one of tenant and authentication: service_principal",
        "Give both or neither.");
    if (method.equals("managed_identity")) {
      return new Login(endpoint, new Entra(() -> Entra.managedIdentity(endpoint)));
    }
    require(
        endpoint.user() != null && endpoint.password() != null,
        "lacks a user or a password",
        "Give both, or set authentication: managed_identity.");
    return new Login(
        endpoint,
        principal
            ? new Entra(
                () ->
                    Entra.servicePrincipal(
                        endpoint, AZURE_PUBLIC_CLOUD, Http.client(endpoint, AZURE_PUBLIC_CLOUD)))
            : null);
  }

  private static void require(boolean condition, String fault, String remedy) {
    if (!condition) {
      throw Failure.refused("The Synapse destination " + fault + ".", remedy);
    }
  }
}
