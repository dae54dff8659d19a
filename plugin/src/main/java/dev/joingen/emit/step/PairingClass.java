package dev.joingen.emit.step;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.joingen.emit.expr.Access;
import dev.joingen.emit.expr.Expressions;
import dev.joingen.emit.java.JavaTypes;
import dev.joingen.emit.java.Snippets;
import dev.joingen.model.Expr;
import dev.joingen.model.Field;
import dev.joingen.model.JoinType;
import dev.joingen.model.Match;
import dev.joingen.plan.JoinNode;
import dev.joingen.plan.RecordPlan;
import dev.joingen.plan.SidePlan;
import dev.joingen.template.Template;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** Emits a step's condition and projection, over its key and its two kept rows. */
final class PairingClass {
    private final JavaTypes types;
    private final JoinNode step;
    private final List<ParameterSpec> pair;

    PairingClass(JavaTypes types, JoinNode step) {
        this.types = types;
        this.step = step;
        this.pair = List.of(
                ParameterSpec.builder(types.key(step), "key").build(),
                ParameterSpec.builder(types.kept(step, step.left()), step.left().variable())
                        .build(),
                ParameterSpec.builder(
                                types.kept(step, step.right()), step.right().variable())
                        .build());
    }

    TypeSpec emit() {
        TypeSpec.Builder type = TypeSpec.classBuilder("Pairing")
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                .addSuperinterface(JavaTypes.of(
                        types.support(Template.JOIN_LOGIC),
                        pair.get(0).type(),
                        pair.get(1).type(),
                        pair.get(2).type(),
                        types.record(step.result())))
                .addField(Snippets.serialVersion());
        Expressions condition = new Expressions(types, pair, leaf -> access(leaf, false), shown());
        if (step.condition() != null) {
            type.addMethod(Snippets.override("matches", TypeName.BOOLEAN)
                    .addParameters(pair)
                    .addCode(Snippets.returning(condition.test(step.condition(), "condition")))
                    .build());
        }
        if (step.match() != Match.ALL) {
            type.addMethod(Snippets.override("match", types.support(Template.MATCH))
                    .addStatement(
                            "return $T.$L",
                            types.support(Template.MATCH),
                            step.match().name())
                    .build());
        }
        List<ParameterSpec> all = new ArrayList<>(pair);
        all.add(ParameterSpec.builder(long.class, "windowStart").build());
        all.add(ParameterSpec.builder(long.class, "windowEnd").build());
        Expressions output = condition.seeing(usesWindow() ? all : pair, leaf -> access(leaf, true));
        return type.addMethod(result(all, output))
                .addMethods(condition.methods())
                .build();
    }

    private boolean usesWindow() {
        return Stream.concat(step.columns().stream(), Stream.ofNullable(step.where()))
                .flatMap(formula -> formula.expr().parts())
                .anyMatch(part -> part instanceof Expr.WindowBound);
    }

    private MethodSpec result(List<ParameterSpec> parameters, Expressions expressions) {
        ClassName result = types.record(step.result());
        MethodSpec.Builder method = Snippets.override("result", result).addParameters(parameters);
        if (step.where() != null) {
            method.beginControlFlow("if ($L)", expressions.fails(step.where(), "where"))
                    .addStatement("return null")
                    .endControlFlow();
        }
        List<CodeBlock> values = new ArrayList<>();
        for (int i = 0; i < step.columns().size(); i++) {
            values.add(expressions.value(
                    step.columns().get(i), step.result().components().get(i).name()));
        }
        return method.addCode("return new $T($L);\n", result, Snippets.arguments(values))
                .build();
    }

    /** In the output, an outer join can lack a row, and the key is null for a row that has a NULL in it. */
    private Access access(Expr leaf, boolean inOutput) {
        if (leaf instanceof Expr.WindowBound bound) {
            return new Access(
                    null,
                    CodeBlock.of("$T.ofEpochMilli($L)", Instant.class, bound.end() ? "windowEnd" : "windowStart"),
                    true,
                    false);
        }
        Field field = ((Expr.Ref) leaf).field();
        boolean left = step.left().input().fields().contains(field);
        SidePlan side = left ? step.left() : step.right();
        String holder = inOutput && (left ? step.type().padsLeft() : step.type().padsRight()) ? side.variable() : null;
        Optional<RecordPlan.Component> kept = side.kept().find(field.name());
        if (kept.isPresent()) {
            CodeBlock read = CodeBlock.of("$L.$L()", side.variable(), kept.get().javaName());
            return new Access(holder, read, !kept.get().isPrimitive(), field.nullable());
        }
        Integer part = side.inKey().get(field);
        if (part == null) {
            return new Access(
                    holder, CodeBlock.of("$T.ofEpochMilli($L.time())", Instant.class, side.variable()), true, false);
        }
        boolean keyMayLack = inOutput && field.nullable() && step.type() != JoinType.INNER;
        if (step.hasPlainKey()) {
            return new Access(holder, CodeBlock.of("key"), true, keyMayLack);
        }
        RecordPlan.Component component = step.key().components().get(part);
        return keyMayLack
                ? new Access(holder, CodeBlock.of("(key == null ? null : key.$L())", component.javaName()), true, true)
                : new Access(holder, CodeBlock.of("key.$L()", component.javaName()), !component.isPrimitive(), false);
    }

    private CodeBlock shown() {
        return CodeBlock.of(
                "$S + key + $L + $L + $L + $L",
                "key ",
                Snippets.string(", " + step.left().input().name() + " "),
                step.left().variable(),
                Snippets.string(", " + step.right().input().name() + " "),
                step.right().variable());
    }
}
