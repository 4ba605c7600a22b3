package tidemark.core.sync;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tidemark.core.checkpoint.Checkpoint;
import tidemark.core.mode.Pick;
import tidemark.core.schema.Widening;
import tidemark.ports.source.Edition;
import tidemark.ports.source.SourceTable;
import tidemark.ports.type.Type;

/**
 * Reads each edition of a file in the types of the one before, as far as its values allow.
 * Otherwise a column of amounts that was empty once would become text for good, and a code that
 * looks like a number would reach its text column as 42.000000000.
 */
final class SettledTypes {
  private SettledTypes() {}

  static Subject apply(Context context, Subject subject, @Nullable Checkpoint stored) {
    Edition edition = subject.traits().edition().orElse(null);
    if (edition == null) {
      return subject;
    }
    Map<String, Type> before = new HashMap<>();
    if (stored != null) {
      stored.schema().columns().forEach(old -> before.put(old.source(), old.sourceType()));
    }
    Map<String, Type> settled = new HashMap<>();
    for (Pick pick : subject.strategy().columns()) {
      Type old = before.get(pick.name());
      if (!pick.unaltered() && (pick.hashed() || pick.wanted().kind() == Type.Kind.TEXT)) {
        settled.put(pick.name(), Type.TEXT);
      } else if (old != null && edition.untyped().contains(pick.name())) {
        settled.put(pick.name(), old);
      } else if (old != null && pick.unaltered()) {
        settled.put(pick.name(), Widening.join(old, pick.column().type()));
      }
    }
    SourceTable table =
        subject
            .table()
            .reading(column -> column.as(settled.getOrDefault(column.name(), column.type())));
    return Subject.of(context, subject.wish(), table, subject.traits());
  }
}
