package dev.joingen.emit.step;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.joingen.emit.expr.Expressions;
import dev.joingen.emit.java.JavaTypes;
import dev.joingen.emit.java.Snippets;
import dev.joingen.model.Field;
import dev.joingen.model.Formula;
import dev.joingen.model.Names;
import dev.joingen.plan.JoinNode;
import dev.joingen.plan.RecordPlan;
import dev.joingen.plan.SidePlan;
import dev.joingen.relation.Join;
import dev.joingen.template.Template;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Emits the class through which an input enters a step: its filter, time, key and kept fields. */
final class SideClass {
    private static final TypeName OBJECTS = ParameterizedTypeName.get(List.class, Object.class);

    private final JavaTypes types;
    private final JoinNode step;
    private final SidePlan side;
    private final ClassName row;
    private final InputMembers members;
    private final Expressions expressions;

    SideClass(JavaTypes types, JoinNode step, SidePlan side) {
        this.types = types;
        this.step = step;
        this.side = side;
        this.row = types.record(side.row());
        this.members = new InputMembers(types, side);
        this.expressions = members.expressions();
    }

    ClassName name() {
        return types.nested(step, side.kept().name() + "Side");
    }

    private TypeName supertype() {
        return JavaTypes.of(types.support(Template.JOIN_SIDE), row, types.key(step), types.kept(step, side));
    }

    TypeSpec emit() {
        ClassName serializer = types.support(Template.ROW_SERIALIZER);
        TypeSpec.Builder type = TypeSpec.classBuilder(name())
                .addModifiers(Modifier.STATIC, Modifier.FINAL)
                .addSuperinterface(supertype())
                .addField(Snippets.serialVersion());
        members.addTo(type, side.direct());
        switch (side.role()) {
            case VERSIONS -> versions(type);
            case TABLE -> table(type);
            case STREAM, RESULT, FOLLOWED_TABLE -> {}
        }
        ClassName kept = types.kept(step, side);
        return type.addMethod(key())
                .addMethod(keep("keep", kept, false))
                .addMethod(InputMembers.getter(
                        "keptSerializer", JavaTypes.of(serializer, kept), CodeBlock.of("$T.SERIALIZER", kept)))
                .addMethods(expressions.methods())
                .build();
    }

    private MethodSpec key() {
        MethodSpec.Builder method = members.ofRow("key", types.key(step));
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

    private void versions(TypeSpec.Builder type) {
        ClassName kept = types.kept(step, side);
        type.addMethod(keep("deletion", kept, true))
                .addMethod(Snippets.override("isDeletion", TypeName.BOOLEAN)
                        .addParameter(kept, "kept")
                        .addStatement("return kept.$L()", side.kept().javaName(SidePlan.DELETED))
                        .build());
    }

    private void table(TypeSpec.Builder type) {
        List<Field> fields = side.keys().stream()
                .flatMap(key -> Join.plainField(key).stream())
                .toList();
        if (fields.size() < side.keys().size()) {
            return;
        }
        CodeBlock names =
                fields.stream().map(field -> Snippets.string(field.name())).collect(CodeBlock.joining(", "));
        type.addMethod(InputMembers.getter(
                "keyFields",
                ParameterizedTypeName.get(List.class, String.class),
                CodeBlock.of("$T.of($L)", List.class, names)));
        if (!step.hasPlainKey()) {
            String values = step.key().components().stream()
                    .map(part -> "key." + part.javaName() + "()")
                    .collect(joining(", "));
            type.addMethod(Snippets.override("keyValues", OBJECTS)
                    .addParameter(types.key(step), "key")
                    .addStatement("return $T.of($L)", List.class, values)
                    .build());
        }
    }

    private MethodSpec keep(String name, ClassName kept, boolean deleted) {
        List<CodeBlock> values = new ArrayList<>();
        for (RecordPlan.Component one : side.kept().components()) {
            values.add(
                    one.name().equals(SidePlan.DELETED)
                            ? CodeBlock.of("$L", deleted)
                            : CodeBlock.of("row.$L()", side.row().javaName(one.name())));
        }
        if (side.timed()) {
            values.add(CodeBlock.of("time"));
        }
        return members.ofRow(name, kept)
                .addParameter(long.class, "time")
                .addCode("return new $T($L);\n", kept, Snippets.arguments(values))
                .build();
    }
}
