package tidemark.ports.destination;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Stored values that are no longer to be seen, by field.
 *
 * @param erased the fields that become NULL
 * @param replaced the text fields, retired or not, whose values give way to texts of at most 64
 *     characters, or stay as they are. The functions hold a secret, so only their results may reach
 *     the warehouse
 * @param stamps whether a live row that changes gets a new load time. False where load times are
 *     all that tells a row's versions apart
 */
public record Scrub(
    List<String> erased, Map<String, UnaryOperator<String>> replaced, boolean stamps) {}
