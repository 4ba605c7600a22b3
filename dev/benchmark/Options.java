import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The benchmark's command line. */
record Options(long rows, int runs, List<Route> routes, Set<String> extras) {
  private static final String USAGE =
      """
      Usage: dev/bench [--rows N] [--runs N] [--routes A,B] [--with A,B]

        --rows    Rows in the table, from 1000. Default: 2000000, and half that for fleet.
        --runs    Times that each step is run; the median is printed. Default: 3.
        --routes  Any of mysql-duckdb, mysql-parquet, mysql-postgresql, postgresql-duckdb,
                  postgresql-postgresql and mysql-snowflake. Default: all but the last,
                  which mostly times the Snowflake stand-in.
        --with    Any of: verify, after one digit was changed in the destination; spark, into
                  PostgreSQL; daemon; shapes; or single shapes by name:
                  %s
                  Or fleet alone: workers on Temporal, from PostgreSQL into PostgreSQL."""
          .formatted(String.join(" ", shapes()));

  /** A source and a destination. */
  record Route(Engine source, Engine destination) {
    static final List<Route> USUAL =
        List.of(
            new Route(Engine.MYSQL, Engine.DUCKDB),
            new Route(Engine.MYSQL, Engine.PARQUET),
            new Route(Engine.MYSQL, Engine.POSTGRESQL),
            new Route(Engine.POSTGRESQL, Engine.DUCKDB),
            new Route(Engine.POSTGRESQL, Engine.POSTGRESQL));

    static Route named(String name) {
      return Stream.concat(USUAL.stream(), Stream.of(new Route(Engine.MYSQL, Engine.SNOWFLAKE)))
          .filter(route -> route.toString().equals(name))
          .findFirst()
          .orElseThrow(() -> new IllegalArgumentException("no route " + name));
    }

    /** The stand-ins take the orders alone. */
    boolean takes(Workload workload) {
      return workload.name().equals(Orders.NAME) || destination == Engine.DUCKDB || destination.isServer();
    }

    @Override
    public String toString() {
      return source + "-" + destination;
    }
  }

  List<Engine> servers() {
    return routes.stream()
        .flatMap(route -> Stream.of(route.source(), route.destination()))
        .filter(Engine::isServer)
        .distinct()
        .toList();
  }

  /** Checks the arguments and prints the servers that they need. */
  public static void main(String[] arguments) {
    try {
      parse(arguments).servers().forEach(System.out::println);
    } catch (IllegalArgumentException e) {
      System.err.println("dev/bench: " + e.getMessage() + "\n\n" + USAGE);
      System.exit(2);
    }
  }

  static Options parse(String[] arguments) {
    long rows = 0;
    int runs = 3;
    List<Route> routes = Route.USUAL;
    Set<String> extras = new LinkedHashSet<>();
    var rest = new ArrayDeque<>(List.of(arguments));
    while (!rest.isEmpty()) {
      String option = rest.pop();
      String value = rest.isEmpty() ? "" : rest.pop();
      switch (option) {
        case "--rows" -> rows = count(option, value, 1000);
        case "--runs" -> runs = count(option, value, 1);
        case "--routes" ->
            routes = Arrays.stream(value.split(",")).distinct().map(Route::named).toList();
        case "--with" -> Arrays.stream(value.split(",")).map(Options::extra).forEach(extras::addAll);
        default -> throw new IllegalArgumentException("no option " + option);
      }
    }
    if (extras.contains("fleet")) {
      routes = List.of(new Route(Engine.POSTGRESQL, Engine.POSTGRESQL));
    }
    if (rows == 0) {
      rows = extras.contains("fleet") ? 1_000_000 : 2_000_000;
    }
    return new Options(rows, runs, routes, extras);
  }

  private static List<String> extra(String name) {
    if (name.equals("shapes")) {
      return shapes();
    }
    if (!List.of("verify", "spark", "daemon", "fleet").contains(name) && !shapes().contains(name)) {
      throw new IllegalArgumentException("nothing called " + name);
    }
    return List.of(name);
  }

  private static List<String> shapes() {
    return new Shapes(Engine.MYSQL, 1000).all().stream().map(Workload::name).toList();
  }

  private static int count(String option, String value, int least) {
    if (!value.matches("\\d{1,9}") || Integer.parseInt(value) < least) {
      throw new IllegalArgumentException(option + " takes a whole number from " + least);
    }
    return Integer.parseInt(value);
  }
}
