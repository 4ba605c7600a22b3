package tidemark.app.config;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import tidemark.app.config.Node.Entry;

/** Parses YAML into {@link Node}s. Jackson's own tree would lose lines, duplicates and anchors. */
final class YamlTree {
  static final int DEEPEST = 16;
  static final int MOST_VALUES = 200_000;
  private static final int MOST_CHARACTERS = 16 * TextFile.MOST_BYTES;

  private final String file;
  private final Problems problems;
  private final Map<String, Anchored> anchors = new HashMap<>();
  private @Nullable String anchor;
  private int values;
  private long characters;

  /** An anchored node, and the values and characters that each alias of it stands for. */
  private record Anchored(Node node, int values, long characters) {}

  YamlTree(String file, Problems problems) {
    this.file = file;
    this.problems = problems;
  }

  /** Throws the problems if the text is not YAML, since nothing more can be learnt from it. */
  Node parse(String text) {
    try (YAMLParser parser = new AnchorAwareFactory().createParser(new StringReader(text))) {
      if (parser.nextToken() == null) {
        return new Node.Scalar(new Place(file, 1), "", true);
      }
      Node root = node(parser, 1);
      while (parser.nextToken() != null) {
        if (!node(parser, 1).isEmpty()) {
          throw stop(place(parser), "This is a second YAML document.", "Remove the --- before it.");
        }
      }
      return root;
    } catch (IOException e) {
      YamlMistake mistake = YamlMistake.of(e, text);
      throw stop(new Place(file, mistake.line()), mistake.message(), mistake.remedy());
    }
  }

  private Node node(YAMLParser parser, int depth) throws IOException {
    Place place = place(parser);
    if (depth > DEEPEST) {
      throw stop(place, "This is nested more than " + DEEPEST + " deep.", "Check the brackets.");
    }
    if (parser.isCurrentAlias()) {
      return alias(place, parser.getText());
    }
    String tag = parser.getTypeId();
    if (tag != null && !tag.equals("tag:yaml.org,2002:str")) {
      problems.add(place, "A value that starts with ! is a YAML tag.", "Put the value in quotes.");
    }
    String name = anchor;
    int before = values;
    long charactersBefore = characters;
    count(place, 1, parser.getTextLength());
    JsonToken token = parser.currentToken();
    Node node;
    if (token == JsonToken.START_OBJECT) {
      node = mapping(parser, place, depth);
    } else if (token == JsonToken.START_ARRAY) {
      List<Node> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(node(parser, depth + 1));
      }
      node = new Node.Sequence(place, items);
    } else {
      node = new Node.Scalar(place, parser.getText(), token == JsonToken.VALUE_NULL);
    }
    if (name != null) {
      anchors.put(name, new Anchored(node, values - before, characters - charactersBefore));
    }
    return node;
  }

  private Node mapping(YAMLParser parser, Place place, int depth) throws IOException {
    Map<String, Entry> entries = new LinkedHashMap<>();
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      Place keyPlace = place(parser);
      String key = parser.currentName();
      if (key.startsWith(YamlMistake.NO_BREAK_SPACE)) {
        YamlMistake mistake = YamlMistake.noBreakSpace(keyPlace.line());
        throw stop(keyPlace, mistake.message(), mistake.remedy());
      }
      count(keyPlace, 0, key.length());
      parser.nextToken();
      Entry earlier = entries.putIfAbsent(key, new Entry(keyPlace, key, node(parser, depth + 1)));
      if (earlier != null) {
        problems.add(
            keyPlace,
            Names.quoted(key)
                + " is a duplicate of the key on line "
                + earlier.place().line()
                + ".",
            "Keep one of the two.");
      }
    }
    Entry merge = entries.remove("<<");
    if (merge != null) {
      for (Node other : merge.value().items()) {
        problems
            .entries(new Entry(merge.place(), "<<", other), "<<: *anchor")
            .forEach(entries::putIfAbsent);
      }
    }
    return new Node.Mapping(place, entries);
  }

  private Node alias(Place place, String name) {
    Anchored anchored = anchors.get(name);
    if (anchored == null) {
      throw stop(
          place,
          "A value that starts with * names an anchor, and there is no such anchor above.",
          "Put a glob or a password in quotes.");
    }
    count(place, anchored.values(), anchored.characters());
    return anchored.node();
  }

  private void count(Place place, int moreValues, long moreCharacters) {
    values += moreValues;
    characters += moreCharacters;
    if (values > MOST_VALUES || characters > MOST_CHARACTERS) {
      throw stop(
          place,
          "The file holds more than "
              + MOST_VALUES
              + " values or 16 MiB, counting each use of an anchor.",
          "Use globs and defaults in place of repeats.");
    }
  }

  private Place place(YAMLParser parser) {
    return new Place(file, parser.currentTokenLocation().getLineNr());
  }

  private InvalidInput stop(Place place, String message, String remedy) {
    problems.add(place, message, remedy);
    return problems.all();
  }

  /** Notes each value's anchor, which Jackson does not pass on for scalars. */
  @SuppressWarnings("serial")
  private final class AnchorAwareFactory extends YAMLFactory {
    @Override
    protected YAMLParser _createParser(Reader text, IOContext context) {
      return new YAMLParser(
          context, _parserFeatures, _yamlParserFeatures, _loaderOptions, _objectCodec, text) {
        @Override
        protected Event getEvent() throws IOException {
          Event event = super.getEvent();
          anchor = event instanceof NodeEvent node ? node.getAnchor() : null;
          return event;
        }
      };
    }
  }
}
