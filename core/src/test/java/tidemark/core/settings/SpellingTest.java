package tidemark.core.settings;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpellingTest {
  private static final List<String> COLUMNS =
      List.of("id", "job", "ssn", "email", "password_hash", "card number", "line_2", "名前", "?");

  @ParameterizedTest
  @CsvSource({
    "pasword_hash, password_hash",
    "PasswordHash, password_hash",
    "password_hassh, password_hash",
    "card_number, card number",
    "passw0rd_hash, password_hash",
    "line2, line_2",
    "lnie_2, line_2",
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
  @CsvSource({"logs_2025, logs_2026", "d_0112, d_0121", "phone, phone2", "shard_1, shard_10"})
  void anotherNumberIsAnotherName(String one, String other) {
    assertThat(Spelling.near(List.of(one), other)).isEmpty();
    assertThat(Spelling.near(List.of(other), one)).isEmpty();
  }

  @Test
  void theSameLettersOutrankASlip() {
    assertThat(Spelling.near(List.of("user_ip", "user_id"), "userId")).contains("user_id");
  }

  @ParameterizedTest
  @CsvSource({"password_salt", "password", "dob", "ip", "uid", "eliam", "住所", "_"})
  void anotherWordIsNot(String typed) {
    assertThat(Spelling.near(COLUMNS, typed)).isEmpty();
  }
}
