package tidemark.app.config;

import java.util.List;
import java.util.Map;

/** A YAML value with its place. Scalars stay as they were typed; their option gives them a type. */
sealed interface Node {
  Place place();

  /** Whether nothing was written, or YAML's word for nothing. */
  default boolean isEmpty() {
    return this instanceof Scalar scalar && scalar.isNull();
  }

  /** The items of a list, or else this value alone. */
  default List<Node> items() {
    return List.of(this);
  }

  record Scalar(Place place, String text, boolean isNull) implements Node {}

  record Sequence(Place place, List<Node> items) implements Node {}

  record Mapping(Place place, Map<String, Entry> entries) implements Node {}

  /** A key with its value. */
  record Entry(Place place, String key, Node value) {}
}
