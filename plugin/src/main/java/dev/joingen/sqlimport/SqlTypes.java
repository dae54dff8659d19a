package dev.joingen.sqlimport;

import static java.util.stream.Collectors.joining;

import dev.joingen.diagnostic.Mistake;
import dev.joingen.model.Type;
import dev.joingen.spec.TypeReader;
import dev.joingen.spec.Value;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlDataTypeSpec;

/** Flink SQL's types, as a spec's. */
final class SqlTypes {
    /** Names in backticks are matched too, so that they are passed over. */
    private static final Pattern PART = Pattern.compile(
            "`(?:[^`]|``)*`|'(?:[^']|'')*'| NOT NULL|\\b(TINYINT|(?:VAR)?CHAR|(?:VAR)?BINARY|DECIMAL|TIMESTAMP(?:_LTZ)?|TIME)\\b(?:\\((\\d+)(, \\d+)?\\))?");

    private SqlTypes() {}

    static Type ofColumn(SqlDataTypeSpec written, Place place) {
        String text = PART.matcher(written.toString()).replaceAll(part -> Matcher.quoteReplacement(inSpec(part)));
        try {
            return TypeReader.castTarget(new Value.Text(text, place.span()), 0, text.length());
        } catch (Mistake e) {
            throw place.mistake("a spec has no type like " + written);
        }
    }

    /** A CAST to a length would cut or pad its value, and one to TINYINT wrap it around. */
    static String ofCast(SqlDataTypeSpec written, Place place) {
        if (written.toString().matches("TINYINT|CHAR|BINARY|(VAR)?(CHAR|BINARY)\\(\\d{1,9}\\)")) {
            throw place.mistake("a spec cannot CAST to " + written);
        }
        return text(ofColumn(written, place));
    }

    static String text(Type type) {
        return type.isNested()
                ? declared(type)
                : type.toString()
                        .toUpperCase(Locale.ROOT)
                        .replace("LONG", "BIGINT")
                        .replace("SHORT", "SMALLINT");
    }

    /** As a field's declaration has it. */
    static String declared(Type type) {
        return type.match(
                Type::toString,
                Type::toString,
                array -> "array<" + declared(array.element()) + ">",
                map -> "map<" + declared(map.key()) + "," + declared(map.value()) + ">",
                row -> row.members().stream()
                        .map(member -> TermText.name(member.name()) + " " + declared(member.type()))
                        .collect(joining(", ", "row<", ">")));
    }

    private static String inSpec(MatchResult part) {
        if (part.group(1) == null) {
            return part.group().startsWith("`") ? part.group() : "";
        }
        return switch (part.group(1)) {
            case "TINYINT" -> "short";
            case "CHAR", "VARCHAR" -> "string";
            case "BINARY", "VARBINARY" -> "bytes";
            case "TIME" -> "time";
            case "DECIMAL" -> part.group();
            default -> {
                int digits = part.group(2) == null ? 6 : Integer.parseInt(part.group(2));
                yield digits <= 3 ? "timestamp" : digits <= 6 ? "timestamp(6)" : "timestamp(9)";
            }
        };
    }
}
