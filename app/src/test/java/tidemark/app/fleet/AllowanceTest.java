package tidemark.app.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import org.junit.jupiter.api.Test;
import tidemark.ports.source.Source;

class AllowanceTest {
  /** The compiler would let a new default method answer in the place of the real source. */
  @Test
  void itPassesOnEveryQuestionOfASource() {
    assertThat(Allowance.class.getMethods())
        .extracting(Method::getDeclaringClass)
        .doesNotContain(Source.class);
  }
}
