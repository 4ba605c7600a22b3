package tidemark.ports.failure;

import org.jspecify.annotations.Nullable;

/** An error that a user can act on. Neither its message nor its remedy ever holds a secret. */
public final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** What kind of trouble it is. */
  public enum Kind {
    /** A cut connection, a deadlock, a locked file. Repeating the work may succeed. */
    TRANSIENT,
    /** No connection can be made: no server, a bad login, an untrusted certificate. */
    UNREACHABLE,
    /** A privilege is missing. */
    DENIED,
    /** A table or column is missing. */
    MISSING,
    /** What the settings ask for cannot be done, or would do harm. */
    REFUSED,
    /** Another writer has moved the table's checkpoint. Nothing was written. */
    FENCED,
    /** Anything else. */
    OTHER
  }

  private final Kind kind;
  private final String remedy;
  private final boolean cutShort;

  public Failure(Kind kind, String message, String remedy) {
    this(kind, message, remedy, null);
  }

  /** The message and the remedy are each whole sentences. */
  public Failure(Kind kind, String message, String remedy, @Nullable Throwable cause) {
    this(kind, message, remedy, cause, false);
  }

  private Failure(
      Kind kind, String message, String remedy, @Nullable Throwable cause, boolean cutShort) {
    super(message, cause);
    this.cutShort = cutShort;
    this.kind = kind;
    this.remedy = remedy;
  }

  /** What was thrown if it is a failure, and else a bug in the same shape. */
  public static Failure of(Throwable thrown) {
    return thrown instanceof Failure known
        ? known
        : new Failure(
            Kind.OTHER,
            "Unexpected error: " + thrown + ".",
            "Run again with --debug, and report the trace as a bug.",
            thrown);
  }

  public static Failure refused(String message, String remedy) {
    return new Failure(Kind.REFUSED, message, remedy);
  }

  /** A transient failure of a read that the source ended for lasting too long. */
  public static Failure cutShort(String message, String remedy, @Nullable Throwable cause) {
    return new Failure(Kind.TRANSIENT, message, remedy, cause, true);
  }

  /** Whether a shorter read may succeed where the same one would fail again. */
  public boolean isCutShort() {
    return cutShort;
  }

  public Kind kind() {
    return kind;
  }

  public String remedy() {
    return remedy;
  }

  /** The message and the remedy, where there is room for only one text. */
  public String withRemedy() {
    return (getMessage() + " " + remedy).strip();
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
