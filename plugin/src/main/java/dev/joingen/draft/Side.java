package dev.joingen.draft;

import static java.util.Objects.requireNonNull;

import dev.joingen.model.JavaNames;
import dev.joingen.model.Names;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** A file's fields by their names in the spec. */
record Side(String name, Sample sample, Map<String, Guess> fields) {
    static Side of(Path file, Names inputs) throws IOException {
        Sample sample = Sample.read(file);
        Names names = new Names();
        Map<String, Guess> fields = new LinkedHashMap<>();
        sample.columns()
                .forEach((column, cells) -> fields.put(
                        names.distinct(plainName(column)),
                        Guess.of(column, cells, sample.later().getOrDefault(column, List.of()), sample.csv())));
        return new Side(
                inputs.distinct(plainName(String.valueOf(file.getFileName()).replaceFirst("\\..*", ""))),
                sample,
                fields);
    }

    private static String plainName(String name) {
        String plain = JavaNames.constant(name.substring(0, Math.min(40, name.length())))
                .toLowerCase(Locale.ROOT);
        return JavaNames.isPlain(plain) ? plain : "field" + (plain.isEmpty() ? "" : "_" + plain);
    }

    Optional<String> time() {
        return fields.keySet().stream()
                .filter(name -> field(name).type().equals("timestamp"))
                .min(Comparator.comparing(name -> field(name).cells().contains(null)));
    }

    Guess field(String name) {
        return requireNonNull(fields.get(name));
    }

    Set<Object> values(String name) {
        return field(name).cells().stream()
                .filter(cell -> cell != null && !field(name).nulls().contains(cell.toString()))
                .collect(Collectors.toSet());
    }

    /** The times of the rows by the value of a field, in order. The side must have a time. */
    Map<Object, List<Long>> timesBy(String key) {
        Guess time = field(time().orElseThrow());
        Map<Object, List<Long>> times = new HashMap<>();
        for (int row = 0; row < time.cells().size(); row++) {
            Object value = field(key).cells().get(row);
            if (value != null) {
                time.millis(row)
                        .ifPresent(millis -> times.computeIfAbsent(value, absent -> new ArrayList<>())
                                .add(millis));
            }
        }
        times.values().forEach(Collections::sort);
        return times;
    }
}
