package tidemark.app.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpMethod;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import tidemark.app.control.Control;
import tidemark.app.control.Refusal;
import tidemark.app.http.Replies;
import tidemark.app.terminal.Screen;
import tidemark.ports.failure.Failure;

/** Finds a request's route, and turns what comes of it into a status. */
public final class Api extends Handler.Abstract {
  public static final String ROOT = "/api/public/v2.0";

  private static final int SECONDS_TO_RETRY = 5;

  private final List<Route> routes;
  private final Screen screen;

  public Api(Control control, Screen screen) {
    this.routes = new Routes(control, control.inquiries()).all();
    this.screen = screen;
  }

  @Override
  public boolean handle(Request request, Response response, Callback done) {
    // A request that waits for a slow database is not idle.
    request.addIdleTimeoutListener(timeout -> false);
    try {
      Optional<JsonNode> body = answer(request, response);
      if (body.isPresent()) {
        Replies.json(response, HttpStatus.OK_200, body.get(), done);
      } else {
        Replies.nothing(response, done);
      }
    } catch (Rejection rejection) {
      Replies.error(response, rejection.status, String.valueOf(rejection.getMessage()), done);
    } catch (Refusal refusal) {
      if (refusal.kind() == Refusal.Kind.UNAVAILABLE) {
        response.getHeaders().put(HttpHeader.RETRY_AFTER, SECONDS_TO_RETRY);
      }
      Replies.error(response, Replies.status(refusal), refusal.getMessage(), done);
    } catch (RuntimeException bug) {
      screen.error("A request to the API failed. ", Failure.of(bug));
      Replies.error(
          response,
          HttpStatus.INTERNAL_SERVER_ERROR_500,
          "Something unexpected went wrong. The daemon's log has more.",
          done);
    }
    return true;
  }

  private Optional<JsonNode> answer(Request request, Response response) {
    List<String> segments = segments(request.getHttpURI().getPath());
    String method = HttpMethod.HEAD.is(request.getMethod()) ? "GET" : request.getMethod();
    List<String> allowed = new ArrayList<>();
    for (Route route : routes) {
      Optional<Map<String, String>> values = route.match(segments);
      if (values.isPresent() && route.method().equals(method)) {
        return route.answer().apply(new Call(request, values.get()));
      }
      values.ifPresent(matched -> allowed.add(route.method()));
    }
    if (allowed.isEmpty()) {
      throw new Rejection(
          HttpStatus.NOT_FOUND_404,
          "There is no such path. "
              + ROOT
              + "/openapi.json lists them. A slash in a name is written %2F.");
    }
    response.getHeaders().put(HttpHeader.ALLOW, String.join(", ", allowed));
    throw new Rejection(
        HttpStatus.METHOD_NOT_ALLOWED_405, "This path takes " + String.join(", ", allowed) + ".");
  }

  /** Split before they are decoded, so that a name may hold a slash. A plus sign is itself. */
  private static List<String> segments(String rawPath) {
    if (!rawPath.startsWith(ROOT + "/")) {
      return List.of();
    }
    try {
      return Splitter.on('/')
          .omitEmptyStrings()
          .splitToStream(rawPath.substring(ROOT.length()))
          .map(segment -> URLDecoder.decode(segment.replace("+", "%2B"), UTF_8))
          .toList();
    } catch (IllegalArgumentException e) {
      throw Rejection.bad("The path is not URL-encoded. A percent sign in a name is written %25.");
    }
  }
}
