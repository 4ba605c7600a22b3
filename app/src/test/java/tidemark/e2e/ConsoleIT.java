package tidemark.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

/** A person uses the console of {@code demo --serve}, in a real browser. */
class ConsoleIT {
  private static final String ODD_NAME = "<script>document.title='run'</script> & \"a/../b?#+%\"";
  private static final String STATE = "h1 .badge";
  private static final String ORDERS = "/table?pipeline=shop&table=orders";

  @TempDir Path folder;
  private Browser browser;
  private Daemon daemon;
  private Path demo;

  @Test
  void aPersonWatchesAndSteersTheDemo() throws Exception {
    try (Browser opened = new Browser(folder.resolve("profile"));
        Daemon running = new Daemon(folder, "demo", "--serve")) {
      browser = opened;
      daemon = running;
      demo = daemon.folder.resolve("tidemark-demo");
      logsIn();
      seesRowsArrive();
      searchesByKeyboard();
      pausesAndResumes();
      readsATablesPage();
      meetsAnOddName();
      assertThat(browser.complaints()).isEmpty();
      changesAModeAndReloads();
      readsAnError();
      otherSitesGetNowhere();
      open("/");
      assertThat(daemon.stop()).doesNotContain("console failed");
      browser.driver.manage().timeouts().implicitlyWait(Duration.ofMinutes(1));
      assertThat(browser.find("#offline p").getText()).contains("The daemon does not answer");
    }
  }

  private void logsIn() throws Exception {
    String file = "tidemark-demo/.tidemark/api-credentials";
    assertThat(Files.readString(daemon.folder.resolve("stdout"))).contains("cat " + file);
    assertThat(daemon.log()).contains("The console is at " + daemon.url + "/ ");
    assertThat(daemon.get("/").statusCode()).isEqualTo(401);
    String login = Files.readString(daemon.folder.resolve(file)).strip();
    browser.driver.get(daemon.url.replace("//", "//" + login + "@"));
    see("#fresh", "All 5 tables are current");
    see("#right", "Not verified yet");
    // They are noticed by the next polls, while the person looks around.
    inShop(
        "CREATE TABLE " + Database.quote(ODD_NAME) + " (id INTEGER PRIMARY KEY, \"<b>\" INTEGER)",
        "INSERT INTO " + Database.quote(ODD_NAME) + " VALUES (1, '<i>many</i>')",
        "ALTER TABLE products ADD colour TEXT");
  }

  private void seesRowsArrive() throws Exception {
    String moved = "tr[id$='=orders'] .moved";
    Callable<Long> shown = () -> Long.valueOf(browser.text(moved).replace(",", ""));
    long before = shown.call();
    daemon.await("rows to arrive on the page", () -> shown.call() > before);
    // Which bar rises depends on when the minute turns.
    assertThat(browser.attribute("tr[id$='=orders'] path", "d")).containsPattern("V\\d{1,2}H");
  }

  private void searchesByKeyboard() throws Exception {
    new Actions(browser.driver).sendKeys("/", "ORD").perform();
    daemon.await("one table", () -> browser.text(".tables th > a").equals("orders"));
    new Actions(browser.driver).sendKeys(Keys.TAB, Keys.ENTER).perform();
    see("h1", "orders");
  }

  private void pausesAndResumes() throws Exception {
    browser.find("#hold").sendKeys(Keys.ENTER);
    see(STATE, "Paused");
    daemon.awaitLog("shop.orders: through the console: Paused.");
    assertThat(browser.find("#run").isEnabled()).isFalse();
    assertThat(browser.text(":focus")).as("the focus stays").isEqualTo("Resume");
    double loaded = daemon.metric("rows_loaded_total", "orders");

    new Actions(browser.driver).sendKeys(Keys.ENTER).perform();
    see(STATE, "Current");
    inShop("UPDATE orders SET status = 'lost', updated_at = datetime('now') WHERE id = 1");
    browser.find("#run").click();
    see("#notice", "A sync was asked for");
    daemon.awaitMetric("rows_loaded_total", "orders", loaded + 1);
    see("#history", "Resumed.");
  }

  private void readsATablesPage() throws Exception {
    open("/table?pipeline=shop&table=products");
    see("#schema", "Column colour is added");
    see(
        "#plan",
        "colour",
        "Why advanced_full_load",
        "every insert, update and delete",
        "FROM `products`");
    browser.find("#verify").click();
    see("#verdict", "200 rows compared: every value is equal.");
    assertThat(browser.driver.findElements(By.cssSelector("#lag rect, #rows rect"))).isNotEmpty();
    fitsAPhone();
  }

  private void meetsAnOddName() throws Exception {
    open("/");
    see(".tables", "1 value rejected");
    fitsAPhone();
    browser.driver.findElement(By.linkText(ODD_NAME)).click();
    see("#name", ODD_NAME);
    see("#plan", "<b>");
    // A click goes to a point, and what arrives above the button moves it.
    browser.find("#ask-rejects").sendKeys(Keys.ENTER);
    see("#rejects", "<i>many</i>");
    assertThat(browser.driver.getTitle()).startsWith(ODD_NAME);
    assertThat(browser.driver.findElements(By.cssSelector("main :is(script, b, i)"))).isEmpty();
  }

  private void changesAModeAndReloads() throws Exception {
    open("/table?pipeline=shop&table=products");
    browser.find("#change-mode").click();
    see("h1", "Change the mode");
    browser.find("[value=timestamp]").click();
    browser.find("[name=cursor]").sendKeys("prize", Keys.ENTER);
    see("#notice", "Did you mean 'price'?");
    browser.find("[value=full_load]").click();
    browser.find("#confirm").click();
    daemon.await("the new mode", () -> browser.text("#mode").equals("full_load"));
    see("#plan", "Why full_load");

    open("/table?pipeline=shop&table=shipping_rates");
    browser.find("#reload").click();
    see("h1", "Reload shipping_rates?");
    assertThat(daemon.log()).doesNotContain("A reload was asked for");
    browser.find("#confirm").click();
    daemon.awaitLog("shop.shipping_rates: Reloaded.");
  }

  private void readsAnError() throws Exception {
    open("/");
    Path file = demo.resolve("tidemark.yaml");
    String right = Files.readString(file);
    Files.writeString(file, right + "      page_views: {cursor: created}\n");
    see("#fresh", "1 table is failing");
    assertThat(browser.text(".tables tbody tr:first-child")).contains("page_views", "Failing");
    browser.find(".tables th > a").click();
    see("#trouble .message", "created");
    assertThat(browser.text("#trouble .remedy")).contains("What to do", "created_at");

    Files.writeString(file, right);
    see("#last-error", "has passed");
  }

  /** The browser has the credentials, and would add them. */
  private void otherSitesGetNowhere() throws Exception {
    String form =
        "<form method=post action='%s'><button name=action value=pause>go</button></form>";
    browser.driver.get("data:text/html," + form.formatted(daemon.url + ORDERS));
    browser.find("button").click();
    see("body", "another site");

    browser.driver.get(daemon.url.replace("127.0.0.1", "rebound.test"));
    see("body", "must call this machine localhost");

    // Only a page of the same origin gets as far as the rule against frames.
    open(ORDERS);
    browser.driver.executeScript(
        "document.body.append(Object.assign(document.createElement('iframe'), {src: './'}))");
    daemon.await(
        "the frame to be refused",
        () -> browser.complaints().stream().anyMatch(line -> line.contains("frame-ancestors")));
    assertThat(browser.text(STATE)).isEqualTo("Current");
  }

  private void fitsAPhone() throws Exception {
    // The page hears of a new size only after the window has it.
    browser.driver.manage().window().setSize(new Dimension(360, 800));
    daemon.await("a narrow page", () -> pixels("innerWidth") < 600);
    assertThat(pixels("document.body.scrollWidth")).isLessThanOrEqualTo(pixels("innerWidth"));
    browser.driver.manage().window().setSize(new Dimension(1280, 900));
    daemon.await("a wide page", () -> pixels("innerWidth") > 1000);
  }

  private long pixels(String expression) {
    return (Long) browser.driver.executeScript("return " + expression);
  }

  private void open(String path) {
    browser.driver.get(daemon.url + path);
  }

  private void see(String selector, String... texts) throws Exception {
    try {
      daemon.await(
          selector + " to show " + List.of(texts),
          () -> Stream.of(texts).allMatch(browser.text(selector)::contains));
    } catch (AssertionError absent) {
      throw new AssertionError("The page shows:\n" + browser.text("body"), absent);
    }
  }

  private void inShop(String... statements) throws Exception {
    String url = "jdbc:sqlite:" + demo.resolve("shop.db") + "?busy_timeout=60000";
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.executeUpdate("BEGIN IMMEDIATE; " + String.join("; ", statements) + "; COMMIT");
    }
  }
}
