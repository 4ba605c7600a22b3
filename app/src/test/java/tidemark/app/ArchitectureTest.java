package tidemark.app;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the arrows between modules, on the classes that each module's build left behind. */
class ArchitectureTest {
  private static final Path ROOT = Path.of("..");
  private static final Map<String, JavaClasses> IMPORTED = new HashMap<>();

  /** The rules go by names alone, so the libraries need not be read. */
  @BeforeAll
  static void readOnlyOurClasses() {
    ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
  }

  static List<String> modules() throws IOException {
    try (Stream<Path> plugins = Files.list(ROOT.resolve("plugins"))) {
      return Stream.concat(
              Stream.of("ports", "core", "adapters-source", "adapters-destination", "app"),
              plugins
                  .filter(folder -> Files.exists(folder.resolve("pom.xml")))
                  .map(folder -> "plugins/" + folder.getFileName())
                  .sorted())
          .toList();
    }
  }

  /** The other modules that one may use. */
  private static List<String> known(String module) {
    return switch (module) {
      case "ports" -> List.of();
      case "core", "adapters-source", "adapters-destination" -> List.of("ports");
      case "app" -> List.of("ports", "core");
      case "plugins/sqlserver" -> List.of("ports", "adapters-source", "plugins/tds");
      case "plugins/synapse" ->
          List.of("ports", "adapters-source", "adapters-destination", "plugins/tds");
      default -> List.of("ports", "adapters-source", "adapters-destination");
    };
  }

  private static JavaClasses built(String module) {
    Path folder = ROOT.resolve(module).resolve("target/classes");
    // A build of the app alone leaves the plugins out; a whole build must not.
    assumeTrue(
        Files.isDirectory(folder) || "true".equals(System.getenv("CI")), module + " is not built");
    JavaClasses found =
        IMPORTED.computeIfAbsent(module, name -> new ClassFileImporter().importPath(folder));
    assertThat(found).as(module).isNotEmpty();
    return found;
  }

  @ParameterizedTest
  @MethodSource("modules")
  void aModuleUsesOnlyThoseThatItsArrowsPointTo(String module) {
    Set<String> allowed =
        Stream.concat(Stream.of(module), known(module).stream())
            .flatMap(name -> built(name).stream())
            .map(JavaClass::getName)
            .collect(Collectors.toSet());
    noClasses()
        .should()
        .dependOnClassesThat(
            DescribedPredicate.describe(
                "are in a module other than " + known(module),
                type ->
                    type.getPackageName().startsWith("tidemark")
                        && !allowed.contains(type.getBaseComponentType().getName())))
        .check(built(module));
  }

  @ParameterizedTest
  @MethodSource("modules")
  void packagesAreNamedForTheDomain(String module) {
    noClasses()
        .should()
        .resideInAnyPackage("..util..", "..utils..", "..impl..", "..common..")
        .check(built(module));
  }

  @ParameterizedTest
  @ValueSource(strings = {"ports", "core"})
  void theDomainUsesNoSqlInputOutputOrFramework(String module) {
    classes()
        .should()
        .onlyDependOnClassesThat(
            JavaClass.Predicates.resideInAnyPackage(
                    "tidemark..",
                    "org.jspecify..",
                    "java.lang..",
                    "java.util..",
                    "java.math",
                    "java.time..",
                    "java.nio",
                    "java.nio.charset",
                    "java.security",
                    "javax.crypto..")
                .and(
                    JavaClass.Predicates.resideOutsideOfPackages(
                        "java.util.logging", "java.util.prefs", "java.lang.management")))
        .check(built(module));
  }

  @Test
  void theCoreStartsNoThreads() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .haveNameMatching("java\\..*(Thread|Executor|Future|ForkJoin|Timer|Process|\\.Runtime$).*")
        .orShould()
        .accessTargetWhere(javaMember("parallel|parallelStream"))
        .check(built("core"));
  }

  @Test
  void theCoreAsksNothingOfTheMachine() {
    noClasses()
        .should()
        .accessTargetWhere(
            javaMember(
                "now|system|systemUTC|systemDefault|systemDefaultZone|getDefault|currentTimeMillis|nanoTime|getenv|getProperty|out|err"))
        .check(built("core"));
  }

  @Test
  void theAppsPackagesFormNoCycle() {
    SlicesRuleDefinition.slices()
        .matching("tidemark.app.(*)..")
        .should()
        .beFreeOfCycles()
        .check(built("app"));
  }

  @Test
  void theAppPrintsOnlyThroughTheScreen() {
    noClasses()
        .that()
        .doNotBelongToAnyOf(Main.class)
        .should()
        .accessTargetWhere(javaMember("out|err|printStackTrace"))
        .check(built("app"));
  }

  private static DescribedPredicate<JavaAccess<?>> javaMember(String names) {
    return DescribedPredicate.describe(
        "the JDK's " + names,
        access ->
            access.getTargetOwner().getPackageName().startsWith("java.")
                && access.getName().matches(names));
  }
}
