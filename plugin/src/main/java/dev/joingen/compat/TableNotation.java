package dev.joingen.compat;

import static java.util.stream.Collectors.joining;

import dev.joingen.model.Endpoint;
import dev.joingen.model.Setting;
import java.util.stream.Stream;

/** Which table a connector or a catalog means, as far as the options that they have in common tell. */
final class TableNotation {
    private TableNotation() {}

    static String ofCatalog(Endpoint table) {
        return pairs(table, Endpoint.CATALOG, "type", "warehouse").collect(joining(" "));
    }

    static String ofSource(Endpoint table) {
        return Stream.concat(
                        Stream.of(ofCatalog(table)),
                        pairs(
                                table,
                                "options",
                                "topic",
                                "topic-pattern",
                                "stream",
                                "stream.arn",
                                "path",
                                "database-name",
                                "schema-name",
                                "table-name",
                                "collection"))
                .collect(joining(" "))
                .strip();
    }

    private static Stream<String> pairs(Endpoint table, String option, String... keys) {
        return table.options().get(option) instanceof Setting.Pairs pairs
                ? Stream.of(keys)
                        .filter(pairs.texts()::containsKey)
                        .map(key -> key + "=" + pairs.texts().get(key))
                : Stream.empty();
    }
}
