package tidemark.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The slips of a new user, and what the commands say of them. */
class MisspeltNamesIT {
  @Test
  void eachCommandNamesTheSlip(@TempDir Path folder) throws Exception {
    try (var project = new Project(new Route(Engine.POSTGRESQL, Engine.POSTGRESQL), folder)) {
      project.source.execute(
          "CREATE TABLE customers (id int PRIMARY KEY, country text)",
          "CREATE TABLE orders (id int PRIMARY KEY)");

      String ends = " --from " + project.source.url() + " --to " + project.destination.url();
      assertThat(project.run("init --table custmers" + ends).exits(2).stderr())
          .contains("Did you mean 'customers'?");
      assertThat(project.folder.resolve("tidemark.yaml")).doesNotExist();

      project.configure(
          "tables: {'*': {}, customers: {where: contry = 'NL'}, orders: {where: id > 0}}");
      Run check = project.run("check --table cust* --table orders --table odrers").exits(2);
      assertThat(check.stdout()).contains("1 error", "customers: Its `where`", "contry");
      assertThat(check.stderr()).contains("'odrers' matches no table", "Did you mean 'orders'?");

      String file = project.folder.resolve("tidemark.yaml").toString();
      try (var daemon = new Daemon(folder, "run", "-c", file, "--table=orders", "--table=cstmrs")) {
        daemon.awaitLog("--table 'cstmrs' matches no table yet");
        assertThat(daemon.log()).containsOnlyOnce("matches no table");
      }
    }
  }
}
