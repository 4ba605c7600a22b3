package tidemark.plugins.jdbc.databases;

import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import tidemark.adapters.source.sql.Syntax;
import tidemark.adapters.source.vendor.Getter;
import tidemark.ports.batch.FineTimes;
import tidemark.ports.connector.JdbcUrl;
import tidemark.ports.connector.Option;
import tidemark.ports.source.Column;
import tidemark.ports.source.Column.Quirk;
import tidemark.ports.type.Type;

/** Db2 for Linux, UNIX and Windows, from 11.1. */
final class Db2 implements TimesAsText {
  private static final int DEFAULT_PORT = 446;

  /** Other times are written without it, so one that is kept as text is too. */
  private static final Pattern PADDING = Pattern.compile("\\.?0*$");

  @Override
  public String name() {
    return "Db2";
  }

  @Override
  public Optional<String> driverClass() {
    return Optional.of("com.ibm.db2.jcc.DB2Driver");
  }

  @Override
  public String whereToGetDriver() {
    return "Get db2jcc4.jar from IBM, or com.ibm.db2:jcc from Maven Central.";
  }

  /** An error is otherwise only a number. */
  @Override
  public Map<String, String> settings() {
    return Map.of("retrieveMessagesFromServerOnGetMessage", "true");
  }

  @Override
  public Map<String, String> verifiedTls(Trust trust) {
    return trust.withPem(Map.of("sslConnection", "true"), Option.CA_FILE.name());
  }

  @Override
  public List<String> weakensTls() {
    return List.of("sslTrustStoreLocation", "sslCertLocation");
  }

  /**
   * The driver checks the host name only after it has sent the password. So the server's
   * certificate is verified first, and the driver then trusts that one alone.
   */
  @Override
  public Connection connect(Driver driver, JdbcUrl url, Properties properties) throws SQLException {
    Properties all = new Properties();
    all.putAll(properties);
    if (all.containsKey("sslConnection")) {
      Trust trust = new Trust(url, Trust.authorities(properties));
      all.remove(Option.CA_FILE.name());
      all.putAll(trust.pinned(DEFAULT_PORT, "sslTrustStoreLocation", "sslTrustStorePassword"));
    }
    return TimesAsText.super.connect(driver, url, all);
  }

  @Override
  public String clockQuery() {
    return "SELECT TO_CHAR(CURRENT_TIMESTAMP, 'YYYY-MM-DD HH24:MI:SS.FF6') FROM SYSIBM.SYSDUMMY1";
  }

  /** The driver would also fail on a NULL, and turn 24:00:00 into midnight. */
  @Override
  public String asText(Column column, String name) {
    return switch (column.type().kind()) {
      case TIME -> "CHAR(" + name + ", JIS)";
      case DATE -> "TO_CHAR(" + name + ", 'YYYY-MM-DD')";
      default -> "TO_CHAR(" + name + ", 'YYYY-MM-DD HH24:MI:SS.FF" + digits(column) + "')";
    };
  }

  /** A timestamp has up to twelve after the second. */
  private static String digits(Column column) {
    return column.has(Quirk.FINE) ? column.declared().replaceAll("\\D", "") : "6";
  }

  /** A DECFLOAT may be NaN or infinite. */
  @Override
  public Getter getter(Column column) {
    if (column.has(Quirk.FINE)) {
      return (row, i, to) -> {
        String text = row.getString(i);
        FineTimes.add(to, text == null ? null : PADDING.matcher(text).replaceFirst(""));
      };
    }
    return column.type().equals(Type.NUMERIC) ? Getter.TEXT : TimesAsText.super.getter(column);
  }

  /** No numeric literal has as many digits as a DECFLOAT may. */
  @Override
  public boolean canBound(Column column) {
    return !column.type().equals(Type.NUMERIC) && TimesAsText.super.canBound(column);
  }

  @Override
  public String count() {
    return "COUNT_BIG(*)";
  }

  @Override
  public Optional<String> oneRowAfter(long rows) {
    return Optional.of(" OFFSET " + rows + " ROWS FETCH NEXT 1 ROWS ONLY");
  }

  @Override
  public boolean numbersRows() {
    return true;
  }

  @Override
  public int mostColumns() {
    return 1012;
  }

  @Override
  public Set<Syntax> syntax() {
    return Set.of(Syntax.NESTED_COMMENTS, Syntax.NO_NESTED_WITH);
  }
}
