package dev.joingen.spec;

import dev.joingen.diagnostic.Diagnostics;
import dev.joingen.diagnostic.Mistake;
import dev.joingen.diagnostic.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the {@code tests} of a spec. Their rows stay YAML until the fields' types are known. */
record TestReader(Diagnostics diagnostics) {

    List<Spec.Test> readAll(Value.Entry tests) {
        List<Spec.Test> all = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (Value item : items(tests, "- name: an unpaid order is kept")) {
            int errors = diagnostics.errors();
            Spec.Test test = diagnostics.attempt(() -> test(item));
            if (test != null && !names.add(test.name().text())) {
                diagnostics.error(test.name().span(), "another test has this name");
            }
            if (test != null && diagnostics.errors() == errors) {
                all.add(test);
            }
        }
        return all;
    }

    private Spec.@Nullable Test test(Value item) {
        Span start =
                new Span(item.span().file(), item.span().start(), item.span().start());
        Section test = new Section(
                        "a test", start, item, List.of("name", "given", "steps", "expect", "expect_late"), diagnostics)
                .require("name", "an unpaid order is kept");
        Value.Text name = test.text("name");
        List<Value.Entry> given = test.entry("given", entry -> Scalars.entries(entry.value(), "given"));
        List<Value.Entry> steps = test.entry(
                "steps",
                entry -> items(entry, "- watermark: 2026-01-01T10:15:00Z").stream()
                        .flatMap(step -> Scalars.entries(step, "a step").stream())
                        .toList());
        List<Value.Entry> atTheEnd = test.entries().stream()
                .filter(entry -> entry.key().text().startsWith("expect"))
                .toList();
        if (!test.mentions("expect") && !test.mentions("expect_late") && !test.mentions("steps")) {
            diagnostics.error(start, "this test expects nothing", "add expect, such as expect: [] for no rows");
        }
        return name == null
                ? null
                : new Spec.Test(
                        name,
                        Objects.requireNonNullElse(given, List.of()),
                        Objects.requireNonNullElse(steps, List.of()),
                        atTheEnd);
    }

    private static List<Value> items(Value.Entry entry, String example) {
        if (entry.value() instanceof Value.Items list) {
            return list.items();
        }
        throw new Mistake(entry.value().span(), entry.key().text() + " takes a list", "such as " + example);
    }
}
