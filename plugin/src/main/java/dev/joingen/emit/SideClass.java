package dev.joingen.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.joingen.check.Input;
import dev.joingen.check.expr.Expr;
import dev.joingen.check.expr.Formula;
import dev.joingen.emit.expr.Access;
import dev.joingen.emit.expr.Expressions;
import dev.joingen.plan.Names;
import dev.joingen.plan.RecordPlan;
import dev.joingen.plan.SidePlan;
import dev.joingen.plan.StepPlan;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Emits the class through which an input enters a step: its filter, time, key and kept fields. */
final class SideClass {
    private final JavaTypes types;
    private final StepPlan step;
    private final SidePlan side;
    private final ClassName row;
    private final Expressions expressions;

    SideClass(JavaTypes types, StepPlan step, SidePlan side) {
        this.types = types;
        this.step = step;
        this.side = side;
        this.row = types.record(side.row());
        this.expressions = new Expressions(
                types,
                List.of(ParameterSpec.builder(row, "row").build()),
                this::access,
                CodeBlock.of("row.toString()"));
    }

    ClassName name() {
        return types.nested(step, side.kept().name() + "Side");
    }

    private TypeName supertype() {
        return JavaTypes.of(types.support("join.JoinSide"), row, types.key(step), types.kept(step, side));
    }

    TypeSpec emit() {
        Input input = side.input();
        ClassName serializer = types.support("serial.RowSerializer");
        TypeSpec.Builder type = TypeSpec.classBuilder(name())
                .addModifiers(Modifier.STATIC, Modifier.FINAL)
                .addSuperinterface(supertype())
                .addField(Snippets.serialVersion())
                .addMethod(getter("name", ClassName.get(String.class), Snippets.string(input.name())))
                .addMethod(getter("type", JavaTypes.of(JavaTypes.TYPE_INFORMATION, row), CodeBlock.of("$T.TYPE", row)))
                .addMethod(getter("rows", JavaTypes.of(serializer, row), CodeBlock.of("$T.SERIALIZER", row)));
        if (input.time() != null) {
            time(input.time(), type.addSuperinterface(JavaTypes.of(types.support("join.TimedInput"), row)));
        }
        if (input.filter() != null) {
            type.addMethod(ofRow("accepts", TypeName.BOOLEAN)
                    .addCode(Snippets.returning(expressions.test(input.filter(), "filter")))
                    .build());
        }
        ClassName kept = types.kept(step, side);
        return type.addMethod(key())
                .addMethod(keep(kept))
                .addMethod(getter("keptRows", JavaTypes.of(serializer, kept), CodeBlock.of("$T.SERIALIZER", kept)))
                .addMethods(expressions.methods())
                .build();
    }

    private void time(Input.Time time, TypeSpec.Builder type) {
        type.addMethod(getter(
                        "timeField",
                        ClassName.get(String.class),
                        Snippets.string(time.field().name())))
                .addMethod(ofRow("time", ClassName.get(Instant.class))
                        .addStatement(
                                "return row.$L()",
                                side.row().javaName(time.field().name()))
                        .build());
        if (!time.delay().isZero()) {
            type.addMethod(getter("delay", ClassName.get(Duration.class), Snippets.duration(time.delay())));
        }
        if (time.idle() != null) {
            type.addMethod(getter("idle", ClassName.get(Duration.class), Snippets.duration(time.idle())));
        }
    }

    private MethodSpec key() {
        MethodSpec.Builder method = ofRow("key", types.key(step));
        if (step.hasPlainKey()) {
            return method.addCode(
                            Snippets.returning(expressions.value(side.keys().get(0), "key value")))
                    .build();
        }
        Names locals = new Names("row");
        List<String> parts = new ArrayList<>();
        List<String> missing = new ArrayList<>();
        for (int i = 0; i < side.keys().size(); i++) {
            Formula key = side.keys().get(i);
            String part = locals.distinct(step.key().components().get(i).javaName());
            method.addCode(
                    "$T $L = $L;\n",
                    types.java(key.type(), key.expr().nullable()),
                    part,
                    expressions.value(key, part + " key"));
            parts.add(part);
            if (key.expr().nullable()) {
                missing.add(part + " == null");
            }
        }
        String guard = missing.isEmpty() ? "" : String.join(" || ", missing) + " ? null : ";
        return method.addStatement("return $Lnew $T($L)", guard, types.key(step), String.join(", ", parts))
                .build();
    }

    private MethodSpec keep(ClassName kept) {
        List<CodeBlock> values = new ArrayList<>();
        side.kept()
                .components()
                .forEach(one -> values.add(CodeBlock.of("row.$L()", side.row().javaName(one.name()))));
        values.add(CodeBlock.of("time"));
        return ofRow("keep", kept)
                .addParameter(long.class, "time")
                .addCode("return new $T($L);\n", kept, Snippets.arguments(values))
                .build();
    }

    private Access access(Expr leaf) {
        RecordPlan.Component component =
                side.row().find(((Expr.Ref) leaf).field().name()).orElseThrow();
        return new Access(
                null, CodeBlock.of("row.$L()", component.javaName()), !component.isPrimitive(), component.nullable());
    }

    private MethodSpec.Builder ofRow(String name, TypeName result) {
        return Snippets.override(name, result).addParameter(row, "row");
    }

    private static MethodSpec getter(String name, TypeName type, CodeBlock value) {
        return Snippets.override(name, type).addCode(Snippets.returning(value)).build();
    }
}
