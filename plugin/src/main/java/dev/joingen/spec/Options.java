package dev.joingen.spec;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** The options that a source, a sink or the job takes, each with the kind of its value. */
final class Options {
    private final Map<String, Function<Value.Entry, Setting>> readers = new LinkedHashMap<>();

    Options text(String key) {
        return text(key, Value.Text::text);
    }

    /** Text that the check vets, unless it has references. */
    Options text(String key, Function<Value.Text, String> check) {
        return scalar(key, text -> new Setting.Words(References.areIn(text.text()) ? text.text() : check.apply(text)));
    }

    Options choice(String key, String... choices) {
        return text(key, text -> Scalars.choice(text, key, List.of(choices)));
    }

    Options flag(String key) {
        return deferrable(key, Setting.Flag.class, text -> new Setting.Flag(Scalars.flag(text)));
    }

    Options count(String key) {
        return deferrable(key, Setting.Count.class, text -> new Setting.Count(Scalars.count(text)));
    }

    Options period(String key) {
        return deferrable(key, Setting.Period.class, text -> new Setting.Period(Scalars.positive(text)));
    }

    Options list(String key) {
        readers.put(
                key,
                entry -> new Setting.WordList(Scalars.texts(entry.value(), key).stream()
                        .map(References::checked)
                        .toList()));
        return this;
    }

    Options pairs(String key) {
        readers.put(key, entry -> {
            Map<String, String> pairs = new LinkedHashMap<>();
            for (Value.Entry pair : Scalars.entries(entry.value(), key)) {
                pairs.put(
                        pair.key().text(),
                        References.checked(Scalars.text(pair.value(), pair.key().text())));
            }
            return new Setting.Pairs(pairs);
        });
        return this;
    }

    List<String> keysAnd(String... more) {
        return Stream.concat(readers.keySet().stream(), Stream.of(more)).toList();
    }

    /** The section's options, in this table's order. */
    Map<String, Setting> read(Section section) {
        Map<String, Setting> settings = new LinkedHashMap<>();
        readers.forEach((key, reader) -> {
            Setting setting = section.entry(key, reader);
            if (setting != null) {
                settings.put(key, setting);
            }
        });
        return settings;
    }

    private <S extends Setting> Options deferrable(String key, Class<S> kind, Function<Value.Text, S> reader) {
        return scalar(
                key,
                text -> References.areIn(text.text()) ? new Setting.Deferred(kind, text.text()) : reader.apply(text));
    }

    private Options scalar(String key, Function<Value.Text, Setting> reader) {
        readers.put(key, entry -> {
            Value.Text text = Scalars.text(entry.value(), key);
            References.checked(text);
            return reader.apply(text);
        });
        return this;
    }
}
