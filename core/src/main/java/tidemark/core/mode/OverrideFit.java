package tidemark.core.mode;

import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tidemark.core.settings.TableOption;
import tidemark.core.settings.Wish;
import tidemark.ports.failure.Failure;

/**
 * What the file withholds of a table. An overriding mode must not undo that, nor withhold other
 * rows in its place, whichever of the two was set first.
 */
public final class OverrideFit {
  private static final String REMEDY =
      "Choose a mode that suits the file, or change the file. If the mode is in force already, `tidemark reset --overrides` drops it.";

  private OverrideFit() {}

  /**
   * Refuses the overriding strategy unless it suits the file.
   *
   * @param usual the file's own strategy, which is only worked out if the file withholds something
   */
  public static void check(Wish file, Strategy overriding, Supplier<Strategy> usual) {
    String cursor = overriding.cursor();
    if (isLeftOut(cursor, overriding) && !Objects.equals(cursor, usual.get().cursor())) {
      throw Failure.refused(
          "The file leaves out the column %s of %s. As the cursor of the mode set through the API, its values would show in the offset."
              .formatted(cursor, file.name()),
          REMEDY);
    }
    boolean starts = file.given(TableOption.START).isPresent();
    String chooser = starts || !file.get(TableOption.HISTORICAL) ? usual.get().cursor() : null;
    if (chooser != null && !chooser.equals(cursor)) {
      throw Failure.refused(
          "The file's `%s` chooses the rows of %s by the cursor %s. In the mode set through the API, the copy would lose or gain rows."
              .formatted(starts ? "start" : "historical", file.name(), chooser),
          REMEDY);
    }
  }

  private static boolean isLeftOut(@Nullable String cursor, Strategy strategy) {
    return cursor != null
        && strategy.columns().stream().noneMatch(pick -> pick.name().equals(cursor));
  }
}
