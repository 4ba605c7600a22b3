package tidemark.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/** A script's view of the API. Each answer is also held to the daemon's own OpenAPI document. */
final class ApiClient {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final String root;
  private final String login;
  private JsonNode document;

  ApiClient(Daemon daemon, String login) throws Exception {
    this.root = daemon.url + "/api/public/v2.0";
    this.login = "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8));
    this.document = call(200, "GET /openapi.json", "");
  }

  static String encoded(String name) {
    return URLEncoder.encode(name, UTF_8).replace("+", "%20").replace(".", "%2E");
  }

  JsonNode get(String path) throws Exception {
    return call(200, "GET " + path, "").required("data");
  }

  void act(String request, String body) throws Exception {
    call(204, request, body);
  }

  String refused(int status, String request, String body, String... headers) throws Exception {
    JsonNode error = call(status, request, body, headers);
    assertThat(error.required("success").asBoolean()).isFalse();
    return error.required("error_message").asText();
  }

  /** The request is a method and a path. In the body, single quotes stand for double ones. */
  JsonNode call(int status, String request, String body, String... headers) throws Exception {
    String method = request.substring(0, request.indexOf(' '));
    String path = request.substring(method.length() + 1);
    HttpRequest.Builder builder =
        HttpRequest.newBuilder(URI.create(root + path))
            .method(method, HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')))
            .header("Authorization", login);
    for (int index = 0; index < headers.length; index += 2) {
      builder.setHeader(headers[index], headers[index + 1]);
    }
    HttpResponse<String> response =
        HTTP.send(builder.build(), HttpResponse.BodyHandlers.ofString());
    assertThat(response.statusCode()).as("%s: %s", request, response.body()).isEqualTo(status);
    JsonNode answer = Run.JSON.readTree(response.body());
    if (status == 200 && document != null) {
      String bare = path.replaceFirst("\\?.*", "");
      JsonNode operations =
          document.required("paths").properties().stream()
              .filter(entry -> bare.matches(entry.getKey().replaceAll("\\{\\w+}", "[^/]+")))
              .findFirst()
              .orElseThrow()
              .getValue();
      conforms(
          answer,
          operations.requiredAt("/get/responses/200/content/application~1json/schema"),
          request);
    }
    return answer;
  }

  /** The status line and the headers that answer a request whose body has yet to be sent. */
  List<String> answerBeforeBody(String method, String path) throws IOException {
    URI uri = URI.create(root + path);
    try (Socket socket = new Socket(uri.getHost(), uri.getPort())) {
      socket.setSoTimeout(60_000);
      String head =
          "%s %s HTTP/1.1\r\nHost: localhost\r\nAuthorization: %s\r\nContent-Length: 2\r\n\r\n";
      socket
          .getOutputStream()
          .write(head.formatted(method, uri.getRawPath(), login).getBytes(UTF_8));
      return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8))
          .lines()
          .takeWhile(line -> !line.isEmpty())
          .toList();
    }
  }

  /** A page of the console, or its answer to a form. */
  String page(int status, String path, String form) throws Exception {
    HttpRequest.Builder builder =
        HttpRequest.newBuilder(URI.create(root).resolve(path)).header("Authorization", login);
    if (!form.isEmpty()) {
      builder
          .header("Content-Type", "application/x-www-form-urlencoded")
          .POST(HttpRequest.BodyPublishers.ofString(form));
    }
    HttpResponse<String> response =
        HTTP.send(builder.build(), HttpResponse.BodyHandlers.ofString());
    assertThat(response.statusCode()).as("%s: %s", path, response.body()).isEqualTo(status);
    return response.body();
  }

  private void conforms(JsonNode value, JsonNode schema, String place) {
    if (value.isNull()) {
      assertThat(schema.path("nullable").asBoolean()).as("%s may be null", place).isTrue();
    } else if (schema.has("$ref")) {
      conforms(value, document.requiredAt(schema.get("$ref").asText().substring(1)), place);
    } else if (schema.has("allOf")) {
      conforms(value, schema.requiredAt("/allOf/0"), place);
    } else {
      String type = value.isIntegralNumber() ? "integer" : value.getNodeType().name();
      assertThat(schema.path("type").asText()).as(place).isEqualToIgnoringCase(type);
      if (schema.has("enum")) {
        assertThat(schema.get("enum")).as(place).contains(value);
      }
      schema.path("required").forEach(field -> value.required(field.asText()));
      for (Map.Entry<String, JsonNode> field : value.properties()) {
        JsonNode declared =
            schema.has("properties")
                ? schema.get("properties").path(field.getKey())
                : schema.path("additionalProperties");
        conforms(field.getValue(), declared, place + " " + field.getKey());
      }
      if (value.isArray()) {
        value.forEach(item -> conforms(item, schema.required("items"), place));
      }
    }
  }
}
