package dev.joingen.spec;

import dev.joingen.diagnostic.Diagnostics;
import dev.joingen.diagnostic.Mistake;
import dev.joingen.diagnostic.SourceFile;
import dev.joingen.diagnostic.Span;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.CollectionNode;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/** Reads a spec's YAML into values. */
public final class YamlReader {
    private static final int MOST_VALUES = 200_000;
    private static final int DEEPEST = 50;

    private final SourceFile file;
    private final Diagnostics diagnostics;

    /** SnakeYAML counts code points. For each, this has its index among the text's chars. */
    private final int[] offsets;

    private int values;

    private YamlReader(SourceFile file, Diagnostics diagnostics) {
        this.file = file;
        this.diagnostics = diagnostics;
        String text = file.text();
        this.offsets = IntStream.rangeClosed(0, text.length())
                .filter(i -> i == text.length() || !Character.isLowSurrogate(text.charAt(i)))
                .toArray();
    }

    public static Value read(SourceFile file, Diagnostics diagnostics) {
        if (file.text().length() > SourceFile.MOST_CHARS) {
            throw new Mistake(
                    file.start(), "the spec is longer than the limit of " + SourceFile.MOST_CHARS + " characters");
        }
        int damaged = file.text().indexOf(SourceFile.UNDECODABLE);
        if (damaged >= 0) {
            throw new Mistake(new Span(file, damaged, damaged), "the spec is not valid UTF-8", "save it as UTF-8");
        }
        return new YamlReader(file, diagnostics).read();
    }

    private Value read() {
        LoaderOptions options = new LoaderOptions();
        options.setNestingDepthLimit(DEEPEST);
        options.setMaxAliasesForCollections(MOST_VALUES);
        Node root;
        try {
            root = new Yaml(options).compose(new StringReader(file.text()));
        } catch (MarkedYAMLException e) {
            throw syntaxError(e);
        } catch (org.yaml.snakeyaml.reader.ReaderException e) {
            int at = Math.max(0, file.text().indexOf(e.getCodePoint()));
            throw new Mistake(
                    new Span(file, at, at), "YAML does not allow the character U+%04X".formatted(e.getCodePoint()));
        } catch (YAMLException e) {
            throw new Mistake(file.start(), "the spec is beyond a limit of YAML: " + e.getMessage());
        }
        if (root == null) {
            throw new Mistake(file.start(), "the file is empty", "a spec needs inputs and join");
        }
        return convert(root, 0);
    }

    private Mistake syntaxError(MarkedYAMLException e) {
        int at = offset(e.getProblemMark());
        Span span = new Span(file, at, at);
        if (file.text().startsWith("\t", at)) {
            return new Mistake(span, "YAML does not allow a tab here", "indent with spaces");
        }
        String context = Objects.requireNonNullElse(e.getContext(), "");
        String hint = null;
        if (context.contains("flow")) {
            hint = "inside { } or [ ], put quotes around a value that has ${ }, brackets or quotes of its own";
        } else if (context.contains("single document")) {
            hint = "a file holds one spec";
        } else if (context.contains("block") || context.contains("token")) {
            hint = "check the indentation, and put quotes around a value that begins with a quote or a backtick";
        }
        return new Mistake(span, "not valid YAML: " + (context.isEmpty() ? "" : context + ", ") + e.getProblem(), hint);
    }

    private Value convert(Node node, int depth) {
        Span span = new Span(file, offset(node.getStartMark()), offset(node.getEndMark()));
        if (++values > MOST_VALUES || depth > DEEPEST) {
            throw new Mistake(
                    span,
                    "aliases expand the spec beyond the limit of " + MOST_VALUES + " values, " + DEEPEST + " deep");
        }
        if (file.text().startsWith("!", span.start()) && !file.text().startsWith("!!", span.start())) {
            diagnostics.error(span, "YAML reads a leading ! as a tag", "put quotes around the value, or write NOT");
        }
        if (node instanceof SequenceNode sequence) {
            List<Value> items = sequence.getValue().stream()
                    .map(item -> convert(item, depth + 1))
                    .toList();
            return new Value.Items(isFlow(sequence) ? Commas.rejoinItems(items) : items, span);
        }
        if (node instanceof MappingNode mapping) {
            return new Value.Entries(merged(entries(mapping, depth)), span);
        }
        return new Value.Text(((ScalarNode) node).getValue(), span);
    }

    private List<Value.Entry> entries(MappingNode mapping, int depth) {
        List<Value.Entry> entries = new ArrayList<>();
        for (NodeTuple tuple : mapping.getValue()) {
            Value key = convert(tuple.getKeyNode(), depth + 1);
            if (key instanceof Value.Text text) {
                entries.add(new Value.Entry(text, convert(tuple.getValueNode(), depth + 1)));
            } else {
                diagnostics.error(key.span(), "a key must be plain text");
            }
        }
        return isFlow(mapping) ? Commas.rejoinEntries(entries) : entries;
    }

    /** A mapping's own keys win over merged ones, and earlier merges over later ones. */
    private List<Value.Entry> merged(List<Value.Entry> entries) {
        Map<String, Value.Entry> result = new LinkedHashMap<>();
        Map<String, Value.Text> own = new HashMap<>();
        for (Value.Entry entry : entries) {
            Value.Text key = entry.key();
            if (key.span().text().equals("<<")) {
                mergedFrom(entry.value())
                        .forEach(more -> result.putIfAbsent(more.key().text(), more));
                continue;
            }
            Value.Text first = own.putIfAbsent(key.text(), key);
            if (first == null) {
                result.put(key.text(), entry);
            } else {
                diagnostics.error(
                        key.span(),
                        "duplicate key '" + key.text() + "'",
                        "it is already on line " + first.span().line());
            }
        }
        return List.copyOf(result.values());
    }

    private List<Value.Entry> mergedFrom(Value value) {
        if (value instanceof Value.Entries mapping) {
            return mapping.entries();
        }
        if (value instanceof Value.Items list) {
            return list.items().stream()
                    .flatMap(item -> mergedFrom(item).stream())
                    .toList();
        }
        diagnostics.error(value.span(), "<< merges a mapping, such as *name, or a list of them");
        return List.of();
    }

    private static boolean isFlow(CollectionNode<?> node) {
        return node.getFlowStyle() == DumperOptions.FlowStyle.FLOW;
    }

    private int offset(Mark mark) {
        return offsets[Math.min(mark.getIndex(), offsets.length - 1)];
    }
}
