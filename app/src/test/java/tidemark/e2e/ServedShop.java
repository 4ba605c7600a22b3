package tidemark.e2e;

import static tidemark.e2e.Engine.POSTGRESQL;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A daemon whose pipeline polls only when it is asked to, and a client of its API. */
abstract class ServedShop {
  static final String SHOP = "/pipelines/shop";
  static final String ORDERS = SHOP + "/objects/orders";

  @TempDir Path folder;
  Project project;
  Daemon daemon;
  ApiClient api;

  /** Fills the source, and gives the rest of the pipeline's settings. */
  abstract String prepare() throws Exception;

  @BeforeEach
  void serve() throws Exception {
    project = new Project(new Route(POSTGRESQL, POSTGRESQL), folder);
    project.configure("cron: 0 0 29 2 *\n" + prepare());
    daemon = Daemon.of(project);
    api = new ApiClient(daemon, project.login());
    daemon.await(
        "every table",
        () ->
            daemon.get("/readyz").statusCode() == 200
                && api.get(SHOP + "/objects").findValuesAsText("state").stream()
                    .allMatch("CURRENT"::equals));
  }

  @AfterEach
  void close() throws Exception {
    try (Project unused = project) {
      if (daemon != null) {
        daemon.close();
      }
    }
  }
}
