package dev.joingen.spec;

import dev.joingen.diagnostic.Diagnostics;
import dev.joingen.diagnostic.Mistake;
import dev.joingen.diagnostic.Span;
import dev.joingen.model.Emit;
import dev.joingen.model.JoinType;
import dev.joingen.model.KeyMode;
import dev.joingen.model.Match;
import dev.joingen.model.Strategy;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the {@code join} of a spec. */
final class StepReader {
    private static final List<String> KEYS = Stream.concat(
                    Stream.of("type", "left", "right", "keys", "condition", "strategy", "match", "nulls", "emit"),
                    BoundReader.KEYS.stream())
            .toList();

    private final Diagnostics diagnostics;

    /** The spec's zone, if it has one. */
    private final @Nullable ZoneId specZone;

    StepReader(Diagnostics diagnostics, @Nullable ZoneId specZone) {
        this.specZone = specZone;
        this.diagnostics = diagnostics;
    }

    List<Spec.Step> readAll(Value.Entry join) {
        if (!(join.value() instanceof Value.Items chain)) {
            return List.of(step(join.key().span(), join.value(), true));
        }
        if (chain.items().isEmpty()) {
            throw new Mistake(chain.span(), "join has no step");
        }
        List<Spec.Step> steps = new ArrayList<>();
        for (Value item : chain.items()) {
            Span start = new Span(
                    item.span().file(), item.span().start(), item.span().start());
            steps.add(step(start, item, steps.isEmpty()));
        }
        return steps;
    }

    private Spec.Step step(Span span, Value value, boolean first) {
        Section step = new Section("a join", span, value, KEYS, diagnostics).require("right", "payments");
        if (!step.mentions("condition")) {
            step.require("keys", "{id: order_id}");
        }
        if (first) {
            step.require("left", "orders");
        } else if (step.has("left")) {
            diagnostics.error(step.at("left"), "the left of a later step is the result so far", "remove left");
        }
        Value.Entry bound = boundOf(step);
        return new Spec.Step(
                span,
                step.mentions("type") ? step.get("type", StepReader::type) : JoinType.INNER,
                first ? step.text("left") : null,
                step.text("right"),
                Objects.requireNonNullElse(step.entry("keys", StepReader::keys), List.of()),
                keyMode(step),
                step.text("condition"),
                bound == null ? null : diagnostics.attempt(() -> new BoundReader(diagnostics, specZone).read(bound)),
                bound == null ? span : bound.key().span(),
                step.get("match", text -> Scalars.named(text, "match", Match.values()), Match.ALL),
                step.at("match"),
                step.get("emit", text -> Scalars.named(text, "emit", new Emit[] {Emit.APPEND, Emit.EARLY}), Emit.USUAL),
                step.at("emit"),
                step.entry("strategy", entry -> strategy(Scalars.text(entry.value(), "strategy"))),
                step.at("strategy"));
    }

    private static KeyMode keyMode(Section step) {
        step.only("nulls", step.mentions("keys"), "a join with keys");
        String nulls = step.get("nulls", text -> Scalars.choice(text, "rule for NULL keys", List.of("match")));
        if (!step.mentions("keys") && step.has("condition")) {
            return KeyMode.NONE;
        }
        return nulls == null ? KeyMode.EQUAL : KeyMode.NULLS_MATCH;
    }

    private Value.@Nullable Entry boundOf(Section step) {
        List<Value.Entry> bounds = step.entries().stream()
                .filter(entry -> BoundReader.KEYS.contains(entry.key().text()))
                .toList();
        if (BoundReader.KEYS.stream().noneMatch(step::mentions)) {
            diagnostics.error(
                    step.span(),
                    "the join has no bound, which says when rows pair",
                    "add one of " + String.join(", ", BoundReader.KEYS) + ", such as interval: {from: 0s, to: 15m}");
        }
        if (bounds.size() > 1) {
            diagnostics.error(
                    bounds.get(1).key().span(),
                    "a join has one bound, and this one has "
                            + bounds.get(0).key().text() + " already");
        }
        return bounds.isEmpty() ? null : bounds.get(0);
    }

    /** SQL's longer names are taken too: LEFT OUTER JOIN, left_outer, LEFT SEMI. */
    private static JoinType type(Value.Text text) {
        String name = text.text()
                .toLowerCase(Locale.ROOT)
                .replaceFirst("[ _-]join$", "")
                .replaceFirst("^(left|right|full)[ _-]outer$", "$1")
                .replaceFirst("^left[ _-](semi|anti)$", "$1");
        return Scalars.named(new Value.Text(name, text.span()), "join type", JoinType.values());
    }

    private static @Nullable Strategy strategy(Value.Text text) {
        return text.text().equalsIgnoreCase("auto") ? null : Scalars.named(text, "strategy", Strategy.values());
    }

    private static List<Spec.Key> keys(Value.Entry keys) {
        List<Spec.Key> all = keysIn(keys.value());
        if (all.isEmpty()) {
            throw new Mistake(
                    keys.value().span(),
                    "keys needs at least one key",
                    "such as keys: {id: order_id}; to test every pair by condition, leave keys out");
        }
        return all;
    }

    /** A list may mix names and pairs. */
    private static List<Spec.Key> keysIn(Value value) {
        if (value instanceof Value.Items list) {
            return list.items().stream().flatMap(item -> keysIn(item).stream()).toList();
        }
        if (value instanceof Value.Entries pairs) {
            return pairs.entries().stream()
                    .map(pair -> new Spec.Key(
                            pair.key(),
                            Scalars.text(pair.value(), "the key " + pair.key().text())))
                    .toList();
        }
        Value.Text both = Scalars.text(value, "keys");
        return List.of(new Spec.Key(both, both));
    }
}
