import java.util.ArrayList;
import java.util.List;

/** Builds the orders in each source, and runs what was asked for. */
final class Bench {
  private Bench() {}

  public static void main(String[] arguments) throws Exception {
    Options options = Options.parse(arguments);
    if (options.extras().contains("fleet")) {
      Fleet.measure(options.rows());
      return;
    }
    Orders orders = new Orders(options.rows());
    Results results = new Results();
    List<String> daemons = new ArrayList<>();
    try {
      for (Engine engine : options.routes().stream().map(Options.Route::source).distinct().toList()) {
        System.err.printf("Building %,d rows in %s%n", options.rows(), engine);
        Database source = Database.create(engine, "shop");
        orders.build(source);
        for (Workload shape : new Shapes(engine, options.rows()).all()) {
          if (options.extras().contains(shape.name())) {
            new Trial(options, source, shape, results).run();
          }
        }
        // The orders come last, since the shapes are made from them as they were built.
        new Trial(options, source, orders.workload(), results).run();
      }
      for (Options.Route route : options.routes()) {
        if (options.extras().contains("daemon") && route.destination() == Engine.POSTGRESQL) {
          daemons.add(new Daemons(route.source()).freshness());
          daemons.add(new Daemons(route.source()).idleness());
        }
      }
    } finally {
      StandIn.stopAll();
    }
    System.out.printf(
        "%n%s Medians of %d; memory is the highest seen. Every check agreed.%n%n",
        Results.setting(options.rows(), options.servers()), options.runs());
    results.print();
    daemons.forEach(line -> System.out.printf("%n%s%n", line));
  }
}
