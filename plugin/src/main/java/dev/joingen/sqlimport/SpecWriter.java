package dev.joingen.sqlimport;

import static java.util.Objects.requireNonNull;

import dev.joingen.model.Names;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Names the inputs and the views that a script's queries use, and writes the spec. Uses that are alike share one name. */
final class SpecWriter {
    /** A query's rows, and the table that gets them, or null for a bare SELECT. */
    record Output(Block block, @Nullable Table sink) {}

    private final Script script;
    private final Names names = new Names();
    private final Map<Leaf, String> named = new LinkedHashMap<>();

    /** The first leaf of each name, by what the spec says of it. */
    private final Map<Leaf, String> definitions = new LinkedHashMap<>();

    private SpecWriter(Script script) {
        this.script = script;
    }

    static Yaml write(Script script, List<Output> outputs) {
        SpecWriter writer = new SpecWriter(script);
        outputs.forEach(output -> noteArrivals(output.block()));
        outputs.forEach(output -> writer.nameLeaves(output.block()));
        return Yaml.of(writer.spec(outputs));
    }

    /** An input whose time of arrival is a value needs it as its time. */
    private static void noteArrivals(Block block) {
        block.requireNoPendingWindow();
        Stream.of(
                        block.columns.stream().map(Column::term),
                        block.where.stream(),
                        block.steps.stream().flatMap(step -> step.tests.stream()))
                .flatMap(terms -> terms)
                .flatMap(Term::parts)
                .filter(Term.Arrival.class::isInstance)
                .forEach(time -> ((Term.Arrival) time).leaf().useTime(time));
        block.leaves().stream().flatMap(leaf -> Stream.ofNullable(leaf.view)).forEach(SpecWriter::noteArrivals);
    }

    private void nameLeaves(Block block) {
        Set<String> inJoin = new HashSet<>();
        for (Leaf leaf : block.leaves()) {
            if (leaf.view != null) {
                nameLeaves(leaf.view);
            }
            String definition = leaf.isLookedUp + " " + leaf.hasFinalFilter
                    + Yaml.of(keysOf(leaf, false)).text();
            Optional<String> known = definitions.keySet().stream()
                    .filter(other -> definition.equals(definitions.get(other)))
                    .map(this::nameOf)
                    .filter(name -> !inJoin.contains(name))
                    .findFirst();
            named.put(
                    leaf,
                    known.orElseGet(() -> names.distinct(named.containsValue(leaf.name) ? leaf.alias : leaf.name)));
            if (known.isEmpty()) {
                definitions.put(leaf, definition);
            }
            inJoin.add(nameOf(leaf));
        }
    }

    private String nameOf(Leaf leaf) {
        return requireNonNull(named.get(leaf));
    }

    private BlockWriter writer(Block block) {
        return new BlockWriter(block, this::nameOf, script.ttl());
    }

    private Map<String, Object> keysOf(Leaf leaf, boolean shared) {
        if (leaf.view == null) {
            return new InputWriter(script, leaf, requireNonNull(leaf.table)).keys(shared);
        }
        Map<String, Object> keys = new LinkedHashMap<>();
        keys.put(
                leaf.view.steps.isEmpty() ? "from" : "join",
                leaf.view.steps.isEmpty()
                        ? nameOf(leaf.view.first)
                        : writer(leaf.view).join());
        keys.putAll(writer(leaf.view).rest());
        return keys;
    }

    private Map<String, Object> spec(List<Output> outputs) {
        Map<String, Object> inputs = new LinkedHashMap<>();
        Map<String, Object> views = new LinkedHashMap<>();
        for (Leaf leaf : definitions.keySet()) {
            boolean shared = definitions.keySet().stream()
                            .filter(other -> Objects.equals(other.table, leaf.table))
                            .count()
                    > 1;
            (leaf.table == null ? views : inputs)
                    .put(
                            nameOf(leaf),
                            new Yaml.Placed(
                                    new Yaml.Lines(keysOf(leaf, shared)),
                                    leaf.table == null ? leaf.place : leaf.table.place));
        }
        Map<String, Object> spec = new LinkedHashMap<>();
        BlockWriter.put(
                spec,
                "zone",
                script.zone().equals(ZoneOffset.UTC) ? null : script.zone().getId());
        spec.put("inputs", new Yaml.Lines(inputs));
        BlockWriter.put(spec, "views", views.isEmpty() ? null : new Yaml.Lines(views));
        if (outputs.size() == 1) {
            Block block = outputs.get(0).block();
            BlockWriter.put(
                    spec, "join", block.steps.isEmpty() ? null : writer(block).join());
            spec.put("output", output(outputs.get(0)));
        } else {
            Names outputNames = new Names();
            Map<String, Object> all = new LinkedHashMap<>();
            outputs.forEach(output ->
                    all.put(outputNames.distinct(output.sink() == null ? "rows" : output.sink().name), output(output)));
            spec.put("outputs", new Yaml.Lines(all));
        }
        Map<String, String> config = new LinkedHashMap<>(script.config);
        config.remove(Table.IDLE_TIMEOUT);
        BlockWriter.put(spec, "job", config.isEmpty() ? null : Map.of("config", config));
        return spec;
    }

    private Object output(Output output) {
        Block block = output.block();
        Map<String, Object> keys = new LinkedHashMap<>();
        BlockWriter.put(keys, "from", block.steps.isEmpty() ? nameOf(block.first) : null);
        keys.putAll(writer(block).rest());
        Table sink = output.sink();
        if (sink != null) {
            Connection connection = new Connection(sink, true, script.zone());
            // A connector takes a changelog only by a key. Printing is the nearest to discarding it.
            boolean discardsChanges =
                    sink.connector().equals("blackhole") && block.changes() && sink.primaryKey.isEmpty();
            BlockWriter.put(
                    keys, "primary_key", sink.primaryKey.isEmpty() || !connection.hasKeys() ? null : sink.primaryKey);
            keys.put("sink", new Yaml.Placed(discardsChanges ? "print" : connection.endpoint(), sink.place));
        }
        return new Yaml.Placed(new Yaml.Lines(keys), block.place);
    }
}
