package dev.joingen.check;

import dev.joingen.diagnostic.Diagnostics;
import dev.joingen.diagnostic.Hints;
import dev.joingen.format.Format;
import dev.joingen.model.Endpoint;
import dev.joingen.model.Setting;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What a Kafka message's key asks of the columns that go into it. */
record MessageKeyRules(Diagnostics diagnostics, Endpoint kafka) {
    /** The complaint begins the message about a field that is not among the columns. */
    void check(String complaint, List<String> columns, List<String> primaryKey) {
        Format keyFormat = kafka.keyFormat().orElse(null);
        if (keyFormat == null) {
            return;
        }
        List<String> fields =
                kafka.options().get("key.fields") instanceof Setting.WordList list ? list.texts() : primaryKey;
        Optional<String> unknown =
                fields.stream().filter(field -> !columns.contains(field)).findFirst();
        if (unknown.isPresent()) {
            diagnostics.error(
                    kafka.span(),
                    complaint + " '" + unknown.get() + "' for the message's key",
                    Hints.choose(unknown.get(), columns));
        } else if (fields.isEmpty()) {
            diagnostics.error(kafka.span(), "the message's key needs fields", "such as key: {fields: [id]}");
        } else if (Set.copyOf(fields).size() < fields.size()) {
            diagnostics.error(kafka.span(), "the message's key has a field twice");
        } else if (fields.size() > 1 && keyFormat.has(Format.Trait.ONE_FIELD)) {
            diagnostics.error(
                    kafka.span(), "a key of the format " + keyFormat + " is one field", "use json for several");
        } else if (!primaryKey.isEmpty() && !Set.copyOf(fields).equals(Set.copyOf(primaryKey))) {
            diagnostics.error(
                    kafka.span(),
                    "Kafka keeps the order of one key's messages, so the key must be the primary_key",
                    "leave fields out");
        }
    }
}
