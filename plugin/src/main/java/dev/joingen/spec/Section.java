package dev.joingen.spec;

import dev.joingen.diagnostic.Diagnostics;
import dev.joingen.diagnostic.Hints;
import dev.joingen.diagnostic.Span;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A mapping with known keys. A value that is wrong is reported and then taken as absent, so that reading goes on. */
final class Section {
    private final String name;
    private final Span span;
    private final Map<String, Value.Entry> entries = new LinkedHashMap<>();
    private final Set<String> misspelt = new HashSet<>();
    private final Diagnostics diagnostics;

    /**
     * Opens the mapping.
     *
     * @param span where to report a missing key
     */
    Section(String name, Span span, Value value, Collection<String> keys, Diagnostics diagnostics) {
        this.name = name;
        this.span = span;
        this.diagnostics = diagnostics;
        for (Value.Entry entry : Scalars.entries(value, name)) {
            String key = entry.key().text();
            if (keys.contains(key)) {
                entries.put(key, entry);
            } else {
                Hints.nearest(key, keys).ifPresent(misspelt::add);
                diagnostics.error(entry.key().span(), name + " has no key '" + key + "'", hint(key, keys));
            }
        }
    }

    static Section of(Value.Entry entry, Diagnostics diagnostics, String... keys) {
        return new Section(entry.key().text(), entry.key().span(), entry.value(), List.of(keys), diagnostics);
    }

    private static String hint(String key, Collection<String> keys) {
        return key.contains(":") ? "put a space after the colon" : Hints.choose(key, keys);
    }

    Span span() {
        return span;
    }

    boolean has(String key) {
        return entries.containsKey(key);
    }

    /** Whether the key is there, or something that was reported as a misspelling of it. */
    boolean mentions(String key) {
        return has(key) || misspelt.contains(key);
    }

    Collection<Value.Entry> entries() {
        return entries.values();
    }

    /** Where the key's value is, or else the section itself. */
    Span at(String key) {
        Value.Entry entry = entries.get(key);
        return entry == null ? span : entry.value().span();
    }

    <T> @Nullable T entry(String key, Function<Value.Entry, @Nullable T> reader) {
        Value.Entry entry = entries.get(key);
        return entry == null ? null : diagnostics.attempt(() -> reader.apply(entry));
    }

    <T> @Nullable T get(String key, Function<Value.Text, T> reader) {
        return entry(key, entry -> reader.apply(Scalars.text(entry.value(), key)));
    }

    <T> T get(String key, Function<Value.Text, T> reader, T otherwise) {
        return Objects.requireNonNullElse(get(key, reader), otherwise);
    }

    Value.@Nullable Text text(String key) {
        return get(key, text -> text);
    }

    /** A list of scalars, or one alone. */
    List<Value.Text> texts(String key) {
        return Objects.requireNonNullElse(entry(key, entry -> Scalars.texts(entry.value(), key)), List.of());
    }

    Section require(String key, String example) {
        if (!mentions(key)) {
            diagnostics.error(span, name + " needs the key '" + key + "'", "such as " + key + ": " + example);
        }
        return this;
    }

    /** The mapping under one of this one's keys. */
    Section inner(Value.Entry entry, Collection<String> keys) {
        return new Section(entry.key().text(), entry.key().span(), entry.value(), keys, diagnostics);
    }

    /** Reports the key where it is of no use. */
    Section only(String key, boolean applies, String purpose) {
        Value.Entry entry = entries.get(key);
        if (entry != null && !applies) {
            diagnostics.error(entry.key().span(), key + " is for " + purpose);
        }
        return this;
    }
}
