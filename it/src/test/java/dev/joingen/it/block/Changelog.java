package dev.joingen.it.block;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Reads what a job has printed. */
final class Changelog {
    private Changelog() {}

    /** The rows that are left, as the oracle shows them, with times in milliseconds. None may be taken back before it was added. */
    static List<String> applied(List<JsonNode> printed) {
        List<String> table = new ArrayList<>();
        for (JsonNode row : printed) {
            String shown = row.propertyStream()
                    .filter(column -> !column.getKey().equals("_op"))
                    .map(column -> shown(column.getValue()))
                    .collect(Collectors.joining(","));
            assertThat(row.path("_op").asText().startsWith("-") ? table.remove(shown) : table.add(shown))
                    .as("%s has its row", row)
                    .isTrue();
        }
        return table;
    }

    private static String shown(JsonNode value) {
        String text = value.isContainerNode() ? value.toString() : value.asText();
        return text.matches("\\d{4}-.*Z") ? Long.toString(Instant.parse(text).toEpochMilli()) : text;
    }
}
