package dev.joingen.function;

import static dev.joingen.function.BuiltIn.Group.CHOICES;
import static dev.joingen.function.BuiltIn.Group.CONVERSIONS;
import static dev.joingen.function.BuiltIn.Group.NUMBERS;
import static dev.joingen.function.BuiltIn.Group.STRINGS;
import static dev.joingen.function.BuiltIn.Group.TIMES;
import static dev.joingen.model.Type.Simple.INT;
import static dev.joingen.model.Type.Simple.STRING;

import dev.joingen.support.expr.Strings;
import java.util.List;
import java.util.Optional;

/**
 * Every built-in function. The checker, the emitter, the lock file, the JSON Schema and the manual all read this table.
 * A function's first name is in users' lock files, so it never changes.
 */
public final class BuiltIns {
    public static final List<BuiltIn> ALL = List.of(
            BuiltIn.withRule("ABS", NUMBERS, NumberRules::abs),
            BuiltIn.withRule("MOD", NUMBERS, NumberRules::mod),
            BuiltIn.withRule("ROUND", NUMBERS, NumberRules::round),
            BuiltIn.of("LOWER", STRINGS, Signature.of(STRING, Strings.class, "lower", STRING)),
            BuiltIn.of("UPPER", STRINGS, Signature.of(STRING, Strings.class, "upper", STRING)),
            BuiltIn.withRule("TRIM", STRINGS, StringRules::trim),
            BuiltIn.of(
                    "SUBSTRING",
                    STRINGS,
                    Signature.of(STRING, Strings.class, "substring", STRING, INT),
                    Signature.of(STRING, Strings.class, "substring", STRING, INT, INT)
                            .orNull()),
            BuiltIn.of("CHAR_LENGTH", STRINGS, Signature.of(INT, Strings.class, "length", STRING))
                    .alsoCalled("CHARACTER_LENGTH"),
            BuiltIn.withRule("TIMESTAMPDIFF", TIMES, TimeRules::difference),
            BuiltIn.withRule("DATE_FORMAT", TIMES, TimeRules::format),
            BuiltIn.withRule("COALESCE", CHOICES, ValueRules::coalesce),
            BuiltIn.withRule("NULLIF", CHOICES, ValueRules::nullIf),
            BuiltIn.withRule("CAST", CONVERSIONS, ValueRules::cast));

    private BuiltIns() {}

    /** By any of its names, in capitals. */
    public static Optional<BuiltIn> named(String name) {
        return ALL.stream().filter(function -> function.names().contains(name)).findFirst();
    }

    /** The usual name of each, in alphabetical order. */
    public static List<String> names() {
        return ALL.stream().map(function -> function.names().get(0)).sorted().toList();
    }
}
