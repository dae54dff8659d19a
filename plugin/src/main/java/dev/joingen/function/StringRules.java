package dev.joingen.function;

import dev.joingen.diagnostic.Mistake;
import dev.joingen.model.Expr;
import dev.joingen.model.Op;
import dev.joingen.model.Type.Simple;
import dev.joingen.support.expr.Strings;
import dev.joingen.support.expr.Texts;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;

/** Types the string functions that have a syntax of their own. */
public final class StringRules {
    private StringRules() {}

    /** The parser gives the text, the characters to remove, and the end as a literal. */
    static Expr trim(Arguments arguments) {
        arguments.requireCount(3, 3);
        return switch (arguments.literalText(2).orElse("")) {
            case "BOTH" -> trimming("trim").call("TRIM", arguments);
            case "LEADING" -> trimming("trimStart").call("TRIM_START", arguments);
            case "TRAILING" -> trimming("trimEnd").call("TRIM_END", arguments);
            default -> throw new Mistake(arguments.span(), "write TRIM(BOTH 'x' FROM text)");
        };
    }

    private static Signature trimming(String method) {
        return Signature.of(Simple.STRING, Strings.class, method, Simple.STRING, Simple.STRING);
    }

    static Expr concat(Arguments arguments) {
        arguments.requireCount(1, Integer.MAX_VALUE);
        return IntStream.range(0, arguments.count())
                .mapToObj(i -> arguments.as(i, Simple.STRING))
                .reduce((a, b) -> Expr.Call.strict(Op.CONCAT, Simple.STRING, a, b))
                .orElseThrow();
    }

    static Expr concatWithSeparator(Arguments arguments) {
        arguments.requireCount(2, Integer.MAX_VALUE);
        List<Expr> parts = IntStream.range(1, arguments.count())
                .mapToObj(i -> arguments.as(i, Simple.STRING))
                .toList();
        return joined(arguments.as(0, Simple.STRING), PartRules.arrayOf(parts));
    }

    public static Expr joined(Expr separator, Expr array) {
        return Signature.of(Simple.STRING, Texts.class, "joined").call("CONCAT_WS", ZoneOffset.UTC, separator, array);
    }
}
