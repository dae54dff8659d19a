package dev.joingen.sqlimport;

import static java.util.Objects.requireNonNull;

import dev.joingen.model.JoinType;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes one block's keys. The function gives its leaves' names in the spec. */
record BlockWriter(Block block, Function<Leaf, String> names, String ttl) {
    private TermText terms(boolean qualifies) {
        return new TermText(leaf -> leaf(leaf, qualifies));
    }

    private String text(Term term) {
        return terms(!block.steps.isEmpty()).of(term);
    }

    private String leaf(Term term, boolean qualifies) {
        if (term instanceof Term.Ref ref) {
            if (!block.leaves().contains(ref.leaf())) {
                throw block.place.mistake(
                        "a subquery can name the query around it only in a test that its WHERE joins with AND");
            }
            return field(ref.leaf(), ref.field(), qualifies);
        }
        if (term instanceof Term.Arrival arrival) {
            if (arrival.leaf().table == null) {
                throw arrival.place().mistake("in a spec, only an input has a time of arrival");
            }
            return field(arrival.leaf(), "processing_time", qualifies);
        }
        Term.Bound bound = (Term.Bound) term;
        String name = bound.end() ? "window_end" : "window_start";
        Leaf owner = bound.owner();
        return owner == null || !block.isOptional(owner)
                ? name
                : "CASE WHEN " + field(owner, timeOf(owner), true) + " IS NOT NULL THEN " + name + " END";
    }

    private static String timeOf(Leaf leaf) {
        return leaf.table == null ? "row_time" : leaf.usesArrival ? "processing_time" : requireNonNull(leaf.table.time);
    }

    private String field(Leaf leaf, String field, boolean qualifies) {
        return (qualifies ? TermText.name(names.apply(leaf)) + "." : "") + TermText.name(field);
    }

    /** One of the two rows of a step is always there, so either's bound is the window's. */
    private Term simplified(Term term) {
        return term.replacing(part -> part.is("COALESCE()")
                        && block.steps.size() == 1
                        && part.leaves().size() == 2
                        && part.args().size() == 2
                        && part.args().get(0) instanceof Term.Bound one
                        && part.args().get(1) instanceof Term.Bound other
                        && one.end() == other.end()
                ? new Term.Bound(null, one.end())
                : part);
    }

    private Yaml.Placed placed(Term written, String suffix) {
        Term term = simplified(written);
        Map<String, Place> parts = new HashMap<>();
        term.parts()
                .filter(Term.Call.class::isInstance)
                .forEach(part -> parts.putIfAbsent(text(part), ((Term.Call) part).place()));
        return new Yaml.Placed(text(term) + suffix, term instanceof Term.Call call ? call.place() : block.place, parts);
    }

    /** All of the tests, or null if there are none. */
    Yaml.@Nullable Placed all(List<Term> tests) {
        return tests.isEmpty()
                ? null
                : placed(tests.size() == 1 ? tests.get(0) : new Term.Call("AND", List.copyOf(tests), block.place), "");
    }

    Object expression(Term term) {
        return placed(term, "");
    }

    Object join() {
        List<Object> steps = block.steps.stream()
                .<Object>map(step -> new Yaml.Placed(step(step), step.place))
                .toList();
        return steps.size() == 1 ? steps.get(0) : steps;
    }

    private Map<String, Object> step(Step step) {
        Map<String, Object> keys = new LinkedHashMap<>();
        boolean isFirst = block.steps.get(0).equals(step);
        put(keys, "type", step.type == JoinType.INNER ? null : step.type.toString());
        put(keys, "left", isFirst ? names.apply(block.first) : null);
        keys.put("right", names.apply(step.right));
        Map<String, String> pairs = new LinkedHashMap<>();
        step.keys.forEach((left, right) ->
                pairs.put(terms(!isFirst).of(left), terms(false).of(right)));
        boolean sameNames = pairs.entrySet().stream()
                .allMatch(pair ->
                        pair.getKey().equals(pair.getValue()) && pair.getKey().matches("\\w+"));
        put(keys, "keys", pairs.isEmpty() ? null : sameNames ? List.copyOf(pairs.keySet()) : pairs);
        put(keys, "nulls", step.nullsMatch ? "match" : null);
        put(keys, "condition", pairs.isEmpty() && step.tests.isEmpty() ? "TRUE" : all(step.tests));
        Map<String, Object> bound = new LinkedHashMap<>();
        put(bound, "of", step.origin == null ? null : names.apply(step.origin));
        bound.putAll(step.options);
        keys.put(step.bound, bound);
        put(keys, "emit", step.appends ? "append" : null);
        return keys;
    }

    static void put(Map<String, Object> keys, String key, @Nullable Object value) {
        if (value != null) {
            keys.put(key, value);
        }
    }

    /** All but its {@code from} or {@code join}. */
    Map<String, Object> rest() {
        Map<String, Object> keys = new LinkedHashMap<>();
        if (block.unnest != null) {
            Map<String, Object> unnest = new LinkedHashMap<>();
            unnest.put("field", expression(block.unnest.array()));
            unnest.put("as", block.unnest.name());
            put(unnest, "outer", block.unnest.outer() ? "true" : null);
            keys.put("unnest", unnest);
        }
        put(keys, "where", all(block.where));
        if (block.group != null) {
            keys.put(
                    "group",
                    groups(
                            block.group,
                            block.group.by().stream().map(this::expression).toList(),
                            Map.of()));
        }
        put(keys, "having", all(block.having));
        keys.put(
                "select",
                block.columns.isEmpty()
                        ? List.of("1 AS one")
                        : block.columns.stream().map(this::item).toList());
        if (block.top != null) {
            Map<String, Object> order = new LinkedHashMap<>();
            order.put(
                    "order",
                    block.top.order().stream()
                            .map(one -> columnOf(one.term()) + (one.descending() ? " DESC" : ""))
                            .toList());
            put(order, "rows", block.top.rows() == 1 ? null : Long.toString(block.top.rows()));
            keys.put(
                    "top",
                    groups(
                            block.top.groups(),
                            block.top.groups().by().stream().map(this::columnOf).toList(),
                            order));
        }
        return keys;
    }

    private Object item(Column column) {
        Term term = simplified(column.term());
        boolean hasName = term instanceof Term.Ref ref
                ? ref.field().equals(column.name())
                : text(term).equals(column.name());
        return placed(term, hasName ? "" : " AS " + TermText.name(column.name()));
    }

    private String columnOf(Term term) {
        return TermText.name(block.columns.stream()
                .filter(column -> column.term().equals(term))
                .findFirst()
                .orElseThrow()
                .name());
    }

    private Map<String, Object> groups(Block.Groups groups, List<?> by, Map<String, Object> more) {
        Map<String, Object> keys = new LinkedHashMap<>();
        put(keys, "by", by.isEmpty() ? null : by);
        keys.putAll(more);
        put(
                keys,
                "window",
                groups.window() == null
                        ? null
                        : new Yaml.Placed(
                                groups.window().keys(), groups.window().place()));
        put(keys, "ttl", groups.hasTtl() ? ttl : null);
        return keys;
    }
}
