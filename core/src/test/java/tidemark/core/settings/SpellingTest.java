package tidemark.core.settings;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpellingTest {
  private static final List<String> COLUMNS =
      List.of("id", "job", "ssn", "email", "password_hash", "card number", "名前", "?");

  @ParameterizedTest
  @CsvSource({
    "pasword_hash, password_hash",
    "PasswordHash, password_hash",
    "password_hassh, password_hash",
    "card_number, card number",
    "emial, email",
    "e-mail, email",
    "emails, email",
    "mail, email",
    "snn, ssn"
  })
  void oneSlipIsNear(String typed, String meant) {
    assertThat(Spelling.near(COLUMNS, typed)).contains(meant);
  }

  @ParameterizedTest
  @CsvSource({"password_salt", "password", "dob", "ip", "uid", "eliam", "住所", "_"})
  void anotherWordIsNot(String typed) {
    assertThat(Spelling.near(COLUMNS, typed)).isEmpty();
  }
}
