package tidemark.app.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Suppliers;
import com.google.common.io.Resources;
import java.io.IOException;
import java.time.InstantSource;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpMethod;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import tidemark.app.control.Control;
import tidemark.app.control.Refusal;
import tidemark.app.http.Replies;
import tidemark.app.terminal.Screen;
import tidemark.ports.failure.Failure;

/**
 * Finds a request's page. A form posts to the page that it is on, and is then sent on or shown that
 * page with the refusal. All paths are one level deep and all links relative, so a proxy may put
 * the console under a prefix.
 */
public final class Console extends Handler.Abstract {
  private static final Map<String, String> ASSETS =
      Map.of(
          "/console.css", "text/css; charset=utf-8",
          "/console.js", "text/javascript; charset=utf-8",
          "/icon.svg", "image/svg+xml");

  private final Map<String, Function<Visit, Page>> pages;
  private final Actions actions;
  private final Supplier<Templates> templates;
  private final Screen screen;
  private final InstantSource clock;

  public Console(Control control, Screen screen, InstantSource clock, String version) {
    TablePages table = new TablePages(control.inquiries());
    this.pages =
        Map.of(
            "/", new Overview(control.inquiries())::page,
            "/table", table::table,
            "/plan", table::plan,
            "/rejects", table::rejects,
            "/mode", table::mode,
            "/reload", table::reload);
    this.actions = new Actions(control.through("the console"));
    // A daemon that nobody looks at loads no template library.
    this.templates = Suppliers.memoize(() -> new Templates(version));
    this.screen = screen;
    this.clock = clock;
  }

  /** Its paths, as a pattern for the listener. */
  public String paths() {
    return Stream.concat(pages.keySet().stream(), ASSETS.keySet().stream())
        .map(path -> path.replace(".", Pattern.quote(".")))
        .collect(joining("|", "^(?:", ")$"));
  }

  @Override
  public boolean handle(Request request, Response response, Callback done) throws IOException {
    // A request that waits for a slow database is not idle.
    request.addIdleTimeoutListener(timeout -> false);
    String path = request.getHttpURI().getCanonicalPath();
    String method = request.getMethod();
    Function<Visit, Page> page = pages.get(path);
    boolean posted = page != null && HttpMethod.POST.is(method);
    if (!posted && !HttpMethod.GET.is(method) && !HttpMethod.HEAD.is(method)) {
      response.getHeaders().put(HttpHeader.ALLOW, page == null ? "GET, HEAD" : "GET, HEAD, POST");
      Replies.error(response, HttpStatus.METHOD_NOT_ALLOWED_405, "No page takes that.", done);
    } else if (page == null) {
      response.getHeaders().put(HttpHeader.CONTENT_TYPE, ASSETS.get(path));
      String asset =
          Resources.toString(Resources.getResource(Console.class, path.substring(1)), UTF_8);
      Content.Sink.write(response, true, asset, done);
    } else {
      String html = answer(page, request, response);
      response.getHeaders().put(HttpHeader.CONTENT_TYPE, "text/html; charset=utf-8");
      Content.Sink.write(response, true, html, done);
    }
    return true;
  }

  private String answer(Function<Visit, Page> page, Request request, Response response) {
    try {
      Visit visit = Visit.of(request, clock.instant());
      if (visit.form("action").isEmpty()) {
        Page shown = page.apply(visit);
        return render(Action.news(visit.text("done")).map(shown::withNews).orElse(shown));
      }
      try {
        response.getHeaders().put(HttpHeader.LOCATION, actions.carryOut(visit));
        response.setStatus(HttpStatus.SEE_OTHER_303);
        return "";
      } catch (Refusal refusal) {
        response.setStatus(Replies.status(refusal));
        return render(page.apply(visit).with("refusal", refusal.getMessage()));
      }
    } catch (Refusal refusal) {
      response.setStatus(Replies.status(refusal));
      return render(Page.ofProblem(refusal));
    } catch (RuntimeException bug) {
      screen.error("A page of the console failed. ", Failure.of(bug));
      response.setStatus(HttpStatus.INTERNAL_SERVER_ERROR_500);
      return render(
          Page.ofProblem("Something unexpected went wrong", "The daemon's log has more."));
    }
  }

  private String render(Page page) {
    return templates.get().render(page, clock.instant());
  }
}
