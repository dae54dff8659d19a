package dev.joingen.emit.record;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import dev.joingen.emit.expr.Access;
import dev.joingen.emit.expr.Expressions;
import dev.joingen.emit.java.JavaTypes;
import dev.joingen.emit.java.Snippets;
import dev.joingen.model.Copy;
import dev.joingen.model.Expr;
import dev.joingen.model.Field;
import dev.joingen.model.Formula;
import dev.joingen.model.Op;
import dev.joingen.model.Origin;
import dev.joingen.model.Type;
import dev.joingen.plan.InputPlan;
import dev.joingen.relation.Input;
import dev.joingen.template.Template;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** Emits the further ways to make an input's record: without the fields that the join fills in, and from the user's own class. */
public record InputRecord(JavaTypes types, InputPlan side) {

    public List<MethodSpec> methods() {
        List<MethodSpec> methods = new ArrayList<>();
        Input input = side.input();
        if (input.given().size() < input.fields().size()) {
            methods.add(withGivenFields());
        }
        if (!input.computed().isEmpty()) {
            methods.addAll(computing());
        }
        if (input.origin() != null) {
            methods.add(from(input.origin()));
        }
        return methods;
    }

    private MethodSpec withGivenFields() {
        Input input = side.input();
        MethodSpec.Builder constructor = MethodSpec.constructorBuilder()
                .addModifiers(Modifier.PUBLIC)
                .addJavadoc(
                        input.computed().isEmpty()
                                ? "A row that has not reached the join yet.\n"
                                : "A row whose computed fields follow from the others.\n");
        input.given()
                .forEach(field -> constructor.addParameter(types.java(field.type(), field.nullable()), name(field)));
        String values = input.fields().stream()
                .map(field -> field.isGiven() ? name(field) : "null")
                .collect(joining(", "));
        return (input.computed().isEmpty()
                        ? constructor.addStatement("this($L)", values)
                        : constructor.addStatement("this(new $T($L))", types.record(side.row()), values))
                .build();
    }

    /** The expressions read a whole row, so that they see each value as its type has it. */
    private List<MethodSpec> computing() {
        ParameterSpec row =
                ParameterSpec.builder(types.record(side.row()), "row").build();
        Expressions expressions = new Expressions(
                types, List.of(row), leaf -> Access.inRow(side.row(), leaf), CodeBlock.of("row.toString()"));
        List<CodeBlock> values = side.input().fields().stream()
                .map(field -> {
                    Formula formula = side.input().computed().get(field);
                    return formula == null
                            ? CodeBlock.of("row.$L()", name(field))
                            : expressions.value(unlessFiltered(field, formula), "compute " + field.name());
                })
                .toList();
        MethodSpec constructor = MethodSpec.constructorBuilder()
                .addModifiers(Modifier.PRIVATE)
                .addParameter(row)
                .addCode("this($L);\n", Snippets.arguments(values))
                .build();
        return Stream.concat(Stream.of(constructor), expressions.methods().stream())
                .toList();
    }

    /** A row that fails the filter takes no part, so it must not fail the job. */
    private Formula unlessFiltered(Field field, Formula formula) {
        Input input = side.input();
        Formula filter = input.filter();
        boolean isTime = input.time() != null && input.time().field().equals(field);
        if (filter == null
                || isTime
                || !formula.expr().canThrow()
                || filter.expr().fields().anyMatch(used -> used.equals(field) || used.isArrival())) {
            return formula;
        }
        Expr passes = filter.expr()
                .replacing(leaf -> leaf instanceof Expr.Ref ref && ref.field().isComputed()
                        ? requireNonNull(input.computed().get(ref.field())).expr()
                        : leaf);
        return formula.with(new Expr.Call(
                Op.CASE,
                List.of(passes, formula.expr(), new Expr.Literal(formula.type(), null)),
                formula.type(),
                true));
    }

    /** A row with these values for its given fields, and NULL for the others. */
    public CodeBlock uncomputed(List<CodeBlock> given) {
        Iterator<CodeBlock> next = given.iterator();
        return CodeBlock.of(
                "new $T($L)",
                types.record(side.row()),
                Snippets.arguments(side.input().fields().stream()
                        .map(field -> field.isGiven() ? next.next() : CodeBlock.of("null"))
                        .toList()));
    }

    private MethodSpec from(Origin origin) {
        List<CodeBlock> values = side.input().given().stream()
                .map(field -> {
                    Copy copy = requireNonNull(origin.copies().get(field.name()));
                    CodeBlock value = CodeBlock.of("value.$L", copy.accessor());
                    if (field.type().isDateTime()) {
                        return CodeBlock.of("$T.dateTime($L)", types.support(Template.COPIES), value);
                    }
                    if (copy.type().isTimestamp() && field.type().isFineTimestamp()) {
                        return CodeBlock.of("$T.exactInstant($L)", types.support(Template.COPIES), value);
                    }
                    return copy.type().isWhole() && field.type().isTimestamp()
                            ? CodeBlock.of(
                                    "$T.instant($L, $T.$L)",
                                    types.support(Template.COPIES),
                                    value,
                                    ChronoUnit.class,
                                    requireNonNull(field.format())
                                            .substring("epoch-".length())
                                            .toUpperCase(Locale.ROOT))
                            : copy(copy, value, 1);
                })
                .toList();
        return MethodSpec.methodBuilder("from")
                .addJavadoc("A copy of the value as it is now.\n")
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .returns(types.record(side.row()))
                .addParameter(JavaTypes.of(origin.place()), "value")
                .addCode("return new $T($L);\n", types.record(side.row()), Snippets.arguments(values))
                .build();
    }

    private CodeBlock copy(Copy copy, CodeBlock value, int depth) {
        if (copy.how() == Copy.How.AS_IT_IS) {
            return copy.type() instanceof Type.Decimal decimal && depth > 1
                    ? CodeBlock.of(
                            "$T.decimal($L, $L, $L, \"a part\")",
                            types.support(Template.FIELDS),
                            value,
                            decimal.precision(),
                            decimal.scale())
                    : value;
        }
        String part = "part" + depth;
        List<CodeBlock> parts = copy.parts().stream()
                .map(one -> copy(
                        one,
                        one.accessor().isEmpty()
                                ? CodeBlock.of("$L", part)
                                : CodeBlock.of("$L.$L", part, one.accessor()),
                        depth + 1))
                .toList();
        List<CodeBlock> bodies = copy.how() == Copy.How.OF
                ? List.of(CodeBlock.of("new $T($L)", types.boxed(copy.type()), Snippets.arguments(parts)))
                : parts;
        return CodeBlock.of(
                "$T.$L($L$L)",
                types.support(Template.COPIES),
                copy.how().name().toLowerCase(Locale.ROOT),
                value,
                bodies.stream()
                        .map(body -> CodeBlock.of(", $L -> $L", part, body))
                        .collect(CodeBlock.joining("")));
    }

    private String name(Field field) {
        return side.row().javaName(field.name());
    }
}
