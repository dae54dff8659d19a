package dev.joingen.emit.expr;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import java.util.List;
import java.util.stream.Stream;

/**
 * A Java expression, with how tightly it binds, so that it gets parentheses only where it needs them.
 *
 * @param terms how many operands it has, if it is a chain of {@code &&} or {@code ||}
 */
record Java(CodeBlock code, int precedence, int terms) {
    static final int TERNARY = 1;
    static final int OR = 2;
    static final int AND = 3;
    static final int EQUALITY = 4;
    static final int RELATION = 5;
    static final int SUM = 6;
    static final int PRODUCT = 7;
    static final int UNARY = 8;
    static final int PRIMARY = 9;

    static final Java NULL = primary("null");

    /** javac recurses into a chain of operators, and a long enough one overflows its stack. */
    private static final int LONGEST_CHAIN = 50;

    Java(CodeBlock code, int precedence) {
        this(code, precedence, 1);
    }

    /** Arguments that are {@code Java} go in as they are, so they must stand where any expression can. */
    static Java primary(String format, Object... arguments) {
        Object[] blocks = Stream.of(arguments)
                .map(one -> one instanceof Java java ? java.code : one)
                .toArray();
        return new Java(CodeBlock.of(format, blocks), PRIMARY);
    }

    static Java all(List<Java> tests) {
        return chain(tests, "&&", AND, "true");
    }

    static Java any(List<Java> tests) {
        return chain(tests, "||", OR, "false");
    }

    private static Java chain(List<Java> tests, String operator, int precedence, String none) {
        if (tests.size() <= 1) {
            return tests.isEmpty() ? primary(none) : tests.get(0);
        }
        if (tests.size() > LONGEST_CHAIN) {
            Java first = chain(tests.subList(0, tests.size() / 2), operator, precedence, none);
            Java second = chain(tests.subList(tests.size() / 2, tests.size()), operator, precedence, none);
            return chain(List.of(first, primary("($L)", second)), operator, precedence, none);
        }
        int merged = tests.stream()
                .mapToInt(test -> test.precedence == precedence ? test.terms : 1)
                .sum();
        boolean merges = merged <= 2 * LONGEST_CHAIN;
        // Java needs no parentheses around && within ||, but a reader does.
        List<CodeBlock> operands = tests.stream()
                .map(test -> merges && test.precedence == precedence ? test.code : test.at(EQUALITY))
                .toList();
        return new Java(CodeBlock.join(operands, "$W" + operator + " "), precedence, merges ? merged : tests.size());
    }

    /** The value that goes with the first test that holds. */
    static Java first(List<Java> tests, List<Java> values, Java otherwise) {
        if (tests.size() > LONGEST_CHAIN) {
            // A switch is the one expression that can hold statements, which do not nest as ? : does.
            CodeBlock.Builder statements = CodeBlock.builder().add("switch (0) {\n$>default -> {\n$>");
            for (int i = 0; i < tests.size(); i++) {
                statements.add("if ($L) yield $L;\n", tests.get(i).code, values.get(i).code);
            }
            return new Java(
                    statements.add("yield $L;\n$<}\n$<}", otherwise.code).build(), TERNARY);
        }
        Java result = otherwise;
        for (int i = tests.size() - 1; i >= 0; i--) {
            result = tests.get(i).then(values.get(i), result);
        }
        return result;
    }

    CodeBlock at(int needed) {
        return precedence >= needed ? code : CodeBlock.of("($L)", code);
    }

    Java call(String method, Java... arguments) {
        return primary("$L.$L($L)", at(PRIMARY), method, list(List.of(arguments)));
    }

    static Java call(TypeName owner, String method, Java... arguments) {
        return primary("$T.$L($L)", owner, method, list(List.of(arguments)));
    }

    static Java call(Class<?> owner, String method, Java... arguments) {
        return call(ClassName.get(owner), method, arguments);
    }

    Java infix(String operator, int binding, Java right) {
        int left = binding == EQUALITY || binding == RELATION ? SUM : binding;
        return new Java(CodeBlock.of("$L $L $L", at(left), operator, right.at(Math.max(left, binding + 1))), binding);
    }

    /** An operator or a cast in front. */
    Java prefixed(String prefix) {
        return new Java(CodeBlock.of("$L$L", prefix, at(prefix.startsWith("(") ? UNARY : PRIMARY)), UNARY);
    }

    /** This, as the condition of {@code ? :}. */
    Java then(Java yes, Java no) {
        return new Java(CodeBlock.of("$L$W? $L$W: $L", at(OR), yes.at(OR), no.code), TERNARY);
    }

    private static CodeBlock list(List<Java> arguments) {
        return CodeBlock.join(arguments.stream().map(Java::code).toList(), ",$W");
    }
}
