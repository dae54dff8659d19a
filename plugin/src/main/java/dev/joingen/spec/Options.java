package dev.joingen.spec;

import static java.util.Objects.requireNonNull;

import dev.joingen.diagnostic.Mistake;
import dev.joingen.model.Setting;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** The options that a source, a sink or the job takes, each with the kind of its value. */
final class Options {
    /** Each gives the settings of its key, which are several if that is a group. */
    private final Map<String, BiFunction<Value.Entry, Section, Map<String, Setting>>> readers = new LinkedHashMap<>();

    Options text(String key) {
        return text(key, Value.Text::text);
    }

    /** Text that the check vets, unless it has references. */
    Options text(String key, Function<Value.Text, String> check) {
        return scalar(key, text -> new Setting.Words(vetted(text, check)));
    }

    /** Text that the build must know. */
    Options fixedText(String key, Function<Value.Text, String> check) {
        return scalar(key, text -> new Setting.Words(check.apply(text)));
    }

    Options choice(String key, String... choices) {
        return text(key, text -> Scalars.choice(text, key, List.of(choices)));
    }

    Options fixedChoice(String key, String... choices) {
        return fixedText(key, text -> Scalars.choice(text, key, List.of(choices)));
    }

    Options zone() {
        return text("zone", text -> Scalars.zone(text).getId());
    }

    Options flag(String key) {
        return deferrable(key, Setting.Flag.class, text -> new Setting.Flag(Scalars.flag(text)));
    }

    Options fixedFlag(String key) {
        return scalar(key, text -> new Setting.Flag(Scalars.flag(text)));
    }

    Options count(String key) {
        return deferrable(key, Setting.Count.class, text -> new Setting.Count(Scalars.count(text)));
    }

    Options period(String key) {
        return deferrable(key, Setting.Period.class, text -> new Setting.Period(Scalars.positive(text)));
    }

    Options list(String key) {
        return list(key, Value.Text::text);
    }

    Options list(String key, Function<Value.Text, String> check) {
        return single(
                key,
                entry -> new Setting.WordList(Scalars.texts(entry.value(), key).stream()
                        .map(text -> vetted(checked(entry, text), check))
                        .toList()));
    }

    Options pairs(String key) {
        return single(key, entry -> {
            Map<String, String> pairs = new LinkedHashMap<>();
            for (Value.Entry pair : Scalars.entries(entry.value(), key)) {
                String name = pair.key().text();
                pairs.put(name, checked(pair, Scalars.text(pair.value(), name)).text());
            }
            return new Setting.Pairs(pairs);
        });
    }

    /** A mapping of further options. Their settings have its key and a dot before theirs. */
    Options group(String key, Options parts) {
        readers.put(key, (entry, outer) -> {
            Map<String, Setting> settings = new LinkedHashMap<>();
            parts.read(outer.inner(entry, parts.keysAnd()))
                    .forEach((part, setting) -> settings.put(key + "." + part, setting));
            return settings;
        });
        return this;
    }

    /** The same with one part that is required, and can stand for the whole. */
    Options groupOr(String key, String main, Options parts) {
        var whole = requireNonNull(group(key, parts).readers.get(key));
        readers.put(key, (entry, outer) -> {
            Value value = entry.value();
            Value mapping = !(value instanceof Value.Entries)
                    ? new Value.Entries(
                            List.of(new Value.Entry(
                                    new Value.Text(main, entry.key().span()), value)),
                            value.span())
                    : value;
            if (Scalars.entries(mapping, key).stream()
                    .noneMatch(part -> part.key().text().equals(main))) {
                throw new Mistake(entry.key().span(), key + " needs the key '" + main + "'");
            }
            return whole.apply(new Value.Entry(entry.key(), mapping), outer);
        });
        return this;
    }

    List<String> keysAnd(String... more) {
        return Stream.concat(readers.keySet().stream(), Stream.of(more)).toList();
    }

    /** The section's options, in this table's order. */
    Map<String, Setting> read(Section section) {
        Map<String, Setting> settings = new LinkedHashMap<>();
        readers.forEach((key, reader) -> settings.putAll(
                Objects.requireNonNullElse(section.entry(key, entry -> reader.apply(entry, section)), Map.of())));
        return settings;
    }

    private <S extends Setting> Options deferrable(String key, Class<S> kind, Function<Value.Text, S> reader) {
        return scalar(
                key,
                text -> References.areIn(text.text()) ? new Setting.Deferred(kind, text.text()) : reader.apply(text));
    }

    private Options scalar(String key, Function<Value.Text, Setting> reader) {
        return single(key, entry -> reader.apply(checked(entry, Scalars.text(entry.value(), key))));
    }

    private Options single(String key, Function<Value.Entry, Setting> reader) {
        readers.put(key, (entry, section) -> Map.of(key, reader.apply(entry)));
        return this;
    }

    private static Value.Text checked(Value.Entry entry, Value.Text text) {
        Passwords.check(entry.key(), text);
        References.checked(text);
        return text;
    }

    private static String vetted(Value.Text text, Function<Value.Text, String> check) {
        return References.areIn(text.text()) ? text.text() : check.apply(text);
    }
}
