package tidemark.app.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpHeaderValue;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import tidemark.app.control.Refusal;

/** Ends a request with JSON, or with nothing. */
public final class Replies {
  private Replies() {}

  public static void json(Response response, int status, JsonNode body, Callback done) {
    begin(response, status);
    response.getHeaders().put(HttpHeader.CONTENT_TYPE, "application/json");
    Content.Sink.write(response, true, body + "\n", done);
  }

  public static void nothing(Response response, Callback done) {
    begin(response, HttpStatus.NO_CONTENT_204);
    done.succeeded();
  }

  /** Every error has this shape, whoever finds it. */
  public static void error(Response response, int status, String message, Callback done) {
    json(
        response,
        status,
        JsonNodeFactory.instance
            .objectNode()
            .put("success", false)
            .put("error_code", status)
            .put("error_message", message),
        done);
  }

  public static int status(Refusal refusal) {
    return switch (refusal.kind()) {
      case UNKNOWN -> HttpStatus.NOT_FOUND_404;
      case INVALID -> HttpStatus.BAD_REQUEST_400;
      case CONFLICT -> HttpStatus.CONFLICT_409;
      case UNAVAILABLE -> HttpStatus.SERVICE_UNAVAILABLE_503;
    };
  }

  /**
   * Jetty hangs up if a body that nobody read is still on its way. A client that is not told so
   * loses its next request.
   */
  private static void begin(Response response, int status) {
    response.setStatus(status);
    if (!response.getRequest().consumeAvailable()) {
      response.getHeaders().put(HttpHeader.CONNECTION, HttpHeaderValue.CLOSE);
    }
  }
}
