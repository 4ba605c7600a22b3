package tidemark.e2e;

import static java.util.stream.Collectors.joining;

import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.remote.RemoteWebDriver;

/** A headless Chromium that can reach nothing but loopback. */
final class Browser implements AutoCloseable {
  final RemoteWebDriver driver;
  private final ChromeDriverService service;

  Browser(Path profile) throws IOException {
    String programs = System.getenv().getOrDefault("TIDEMARK_TEST_CHROMIUM", "");
    Machine.need(!programs.isBlank(), "TIDEMARK_TEST_CHROMIUM is not set: run dev/test");
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(Path.of(programs, "chromium").toFile())
            .addArguments(
                "--headless",
                "--window-size=1280,900",
                "--user-data-dir=" + profile,
                "--disable-gpu",
                "--disable-dev-shm-usage",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--no-proxy-server",
                "--host-resolver-rules=MAP rebound.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    if (new UnixSystem().getUid() == 0) {
      options.addArguments("--no-sandbox");
    }
    options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "WARNING"));
    service =
        new ChromeDriverService.Builder()
            .usingDriverExecutable(Path.of(programs, "chromedriver").toFile())
            .usingAnyFreePort()
            .build();
    service.start();
    try {
      driver = new RemoteWebDriver(service.getUrl(), options, /* enableTracing= */ false);
    } catch (RuntimeException e) {
      service.stop();
      throw e;
    }
  }

  WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  /** What all that match show, read in one step, since the page may change at any time. */
  String text(String selector) {
    List<?> texts =
        (List<?>)
            driver.executeScript(
                "return [...document.querySelectorAll(arguments[0])].map(one => one.innerText)",
                selector);
    return texts.stream().map(String::valueOf).collect(joining("\n")).strip();
  }

  /** Read in one step too. */
  String attribute(String selector, String name) {
    return (String)
        driver.executeScript(
            "return document.querySelector(arguments[0]).getAttribute(arguments[1])",
            selector,
            name);
  }

  /** Errors of scripts, and whatever was blocked or did not load, since this was last asked. */
  List<String> complaints() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .map(LogEntry::getMessage)
        .toList();
  }

  @Override
  public void close() {
    try {
      driver.quit();
    } finally {
      service.stop();
    }
  }
}
