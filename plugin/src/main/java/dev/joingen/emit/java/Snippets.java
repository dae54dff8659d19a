package dev.joingen.emit.java;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** Small pieces of Java that several emitters write. */
public final class Snippets {
    private static final int LONGEST_DOC_LINE = 100;
    private static final int LONGEST_ARGUMENTS = 60;

    /** A constant has at most 65,535 bytes, and a character can take three. */
    private static final int LONGEST_CONSTANT = 20_000;

    private Snippets() {}

    /** In the largest unit that divides it. */
    public static CodeBlock duration(Duration duration) {
        long millis = duration.toMillis();
        if (millis == 0) {
            return CodeBlock.of("$T.ZERO", Duration.class);
        }
        ChronoUnit unit = Stream.of(ChronoUnit.DAYS, ChronoUnit.HOURS, ChronoUnit.MINUTES, ChronoUnit.SECONDS)
                .filter(one -> millis % one.getDuration().toMillis() == 0)
                .findFirst()
                .orElse(ChronoUnit.MILLIS);
        long amount = millis / unit.getDuration().toMillis();
        return CodeBlock.of("$T.of$L($L$L)", Duration.class, unit, amount, amount == (int) amount ? "" : "L");
    }

    /** A string literal on one line. JavaPoet's own would break it at each line break within. */
    public static CodeBlock string(String text) {
        return CodeBlock.of("$L", '"' + escaped(text) + '"');
    }

    /** Lines of text as a text block, or as several strings if they are too long for one constant. */
    public static CodeBlock textBlock(String text) {
        if (text.length() > LONGEST_CONSTANT) {
            List<CodeBlock> pieces = IntStream.iterate(
                            0, start -> start < text.length(), start -> start + LONGEST_CONSTANT)
                    .mapToObj(start -> string(text.substring(start, Math.min(text.length(), start + LONGEST_CONSTANT))))
                    .toList();
            return CodeBlock.of("$T.join(\"\", $L)", String.class, arguments(pieces));
        }
        return CodeBlock.of(
                "\"\"\"\n$>$>$L\"\"\"$<$<",
                text.lines().map(line -> escaped(line) + "\n").collect(joining()));
    }

    private static String escaped(String text) {
        return text.chars()
                .mapToObj(c -> switch (c) {
                    case '"', '\\' -> "\\" + (char) c;
                    case '\n' -> "\\n";
                    case '\r' -> "\\r";
                    case '\t' -> "\\t";
                    default ->
                        Character.isISOControl(c)
                                        || Character.isSurrogate((char) c)
                                        || Character.getType(c) == Character.FORMAT
                                ? "\\u%04x".formatted(c)
                                : String.valueOf((char) c);
                })
                .collect(joining());
    }

    /** Lines of comment, in which users' text can end no line and form no Unicode escape. */
    public static CodeBlock comment(String text) {
        String safe =
                text.strip().replaceAll("[\\s\\p{Cc}\\p{Cs}\\p{Cf}]+", " ").replace("\\", "\\\\");
        return CodeBlock.of(
                "$L", wrapped(safe).lines().map(line -> "// " + line + "\n").collect(joining()));
    }

    private static String wrapped(String text) {
        return text.replaceAll("(?=.{" + LONGEST_DOC_LINE + "})(.{1," + LONGEST_DOC_LINE + "}) ", "$1\n");
    }

    /** A call's arguments: on its line if they are short, else each on its own. */
    public static CodeBlock arguments(List<CodeBlock> arguments) {
        int length = arguments.stream()
                .mapToInt(argument -> argument.toString()
                        .replaceAll("\\b(?:[a-z]\\w*+\\.){2,}+(?=[A-Z])", "")
                        .length())
                .sum();
        return length <= LONGEST_ARGUMENTS
                ? CodeBlock.join(arguments, ", ")
                : CodeBlock.of("$>$>\n$L$<$<", CodeBlock.join(arguments, ",\n"));
    }

    /** Users' text as Javadoc, in which it can end no comment, begin no tag and form no Unicode escape. */
    public static String doc(String text) {
        String safe = text.strip()
                .replaceAll("[\\s\\p{Cc}\\p{Cs}\\p{Cf}]+", " ")
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("@", "&#64;")
                .replace("\\", "&#92;")
                .replace("*/", "*&#47;")
                .replaceFirst("^/", "&#47;");
        return wrapped(safe);
    }

    /** The start of a method that overrides one of an interface. */
    public static MethodSpec.Builder override(String name, TypeName result) {
        return MethodSpec.methodBuilder(name)
                .addAnnotation(Override.class)
                .addModifiers(Modifier.PUBLIC)
                .returns(result);
    }

    public static MethodSpec privateConstructor() {
        return MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE).build();
    }

    public static FieldSpec serialVersion() {
        return FieldSpec.builder(long.class, "serialVersionUID", Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                .initializer("1L")
                .build();
    }

    public static FieldSpec.Builder constant(TypeName type, String name, CodeBlock value) {
        return FieldSpec.builder(type, name, Modifier.STATIC, Modifier.FINAL).initializer(value);
    }

    /** {@code return value;} as code that may have line breaks and indents of its own. */
    public static CodeBlock returning(CodeBlock value) {
        return CodeBlock.of("return $L;\n", value);
    }
}
