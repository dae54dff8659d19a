package dev.joingen.emit.step;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.joingen.emit.expr.Access;
import dev.joingen.emit.expr.Expressions;
import dev.joingen.emit.java.JavaTypes;
import dev.joingen.emit.java.Snippets;
import dev.joingen.model.Field;
import dev.joingen.model.Formula;
import dev.joingen.model.Names;
import dev.joingen.plan.JoinNode;
import dev.joingen.plan.RecordPlan;
import dev.joingen.plan.ScanNode;
import dev.joingen.plan.SidePlan;
import dev.joingen.relation.Input;
import dev.joingen.relation.Join;
import dev.joingen.template.Template;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.Modifier;

/** Emits the class through which an input enters a step: its filter, time, key and kept fields. */
final class SideClass {
    private static final TypeName OBJECTS = ParameterizedTypeName.get(List.class, Object.class);

    private final JavaTypes types;
    private final JoinNode step;
    private final SidePlan side;
    private final ClassName row;
    private final Expressions expressions;

    SideClass(JavaTypes types, JoinNode step, SidePlan side) {
        this.types = types;
        this.step = step;
        this.side = side;
        this.row = types.record(side.row());
        this.expressions = new Expressions(
                types,
                List.of(ParameterSpec.builder(row, "row").build()),
                leaf -> Access.inRow(side.row(), leaf),
                CodeBlock.of("row.toString()"));
    }

    ClassName name() {
        return types.nested(step, side.kept().name() + "Side");
    }

    private TypeName supertype() {
        return JavaTypes.of(types.support(Template.JOIN_SIDE), row, types.key(step), types.kept(step, side));
    }

    TypeSpec emit() {
        Input input = side.input();
        ClassName serializer = types.support(Template.ROW_SERIALIZER);
        TypeSpec.Builder type = TypeSpec.classBuilder(name())
                .addModifiers(Modifier.STATIC, Modifier.FINAL)
                .addSuperinterface(supertype())
                .addField(Snippets.serialVersion())
                .addMethod(getter("name", ClassName.get(String.class), Snippets.string(input.name())))
                .addMethod(getter("type", JavaTypes.of(JavaTypes.TYPE_INFORMATION, row), CodeBlock.of("$T.TYPE", row)))
                .addMethod(getter("serializer", JavaTypes.of(serializer, row), CodeBlock.of("$T.SERIALIZER", row)));
        if (input.time() != null) {
            time(input.time(), type);
        }
        traits(type);
        types.plan().scanOf(side).ifPresent(scan -> reading(scan, type));
        if (input.filter() != null) {
            type.addMethod(ofRow(input.dedupe() == null ? "accepts" : "entersDedupe", TypeName.BOOLEAN)
                    .addCode(Snippets.returning(expressions.test(input.filter(), "filter")))
                    .build());
        }
        ClassName kept = types.kept(step, side);
        return type.addMethod(key())
                .addMethod(keep("keep", kept, false))
                .addMethod(
                        getter("keptSerializer", JavaTypes.of(serializer, kept), CodeBlock.of("$T.SERIALIZER", kept)))
                .addMethods(expressions.methods())
                .build();
    }

    private void time(Input.Time time, TypeSpec.Builder type) {
        type.addMethod(ofRow("time", ClassName.get(Instant.class))
                .addStatement(
                        "return row.$L()", side.row().javaName(time.field().name()))
                .build());

        if (time.field().isArrival()) {
            List<CodeBlock> values = side.row().components().stream()
                    .map(one -> one.name().equals(time.field().name())
                            ? CodeBlock.of("time")
                            : CodeBlock.of("row.$L()", one.javaName()))
                    .toList();
            type.addSuperinterface(JavaTypes.of(types.support(Template.STAMPED_ON_ARRIVAL), row))
                    .addMethod(ofRow("stamped", row)
                            .addParameter(Instant.class, "time")
                            .addCode("return new $T($L);\n", row, Snippets.arguments(values))
                            .build());
        } else {
            ClassName settings = types.support(Template.TIME_SETTINGS);
            type.addField(Snippets.constant(settings, "TIME", timeSettings(time))
                            .addModifiers(Modifier.PRIVATE)
                            .build())
                    .addMethod(getter("timeSettings", settings, CodeBlock.of("TIME")));
        }
    }

    private CodeBlock timeSettings(Input.Time time) {
        CodeBlock.Builder settings = CodeBlock.builder()
                .add(
                        "$T.of($L, $L)$>$>",
                        types.support(Template.TIME_SETTINGS),
                        Snippets.string(time.field().name()),
                        Snippets.duration(time.delay()));
        if (time.idle() != null) {
            settings.add("\n.withIdle($L)", Snippets.duration(time.idle()));
        }
        if (time.maxAhead() != null) {
            settings.add("\n.withMaxAhead($L)", Snippets.duration(time.maxAhead()));
        }
        types.plan()
                .scanOf(side)
                .map(ScanNode::maxDrift)
                .ifPresent(most -> settings.add(
                        "\n.withAlignment($S, $L)", types.plan().spec().name(), Snippets.duration(most)));
        return settings.add("$<$<").build();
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

    private void traits(TypeSpec.Builder type) {
        List<Field> primaryKey = side.input().primaryKey();
        if (!primaryKey.isEmpty()) {
            type.addMethod(values("primaryKey", primaryKey));
        }
        List<String> traits = new ArrayList<>();
        if (side.input().isChanging()) {
            traits.add("CHANGES");
        }
        if (types.plan().scanOf(side).filter(ScanNode::ordered).isPresent()) {
            traits.add("ORDERED");
        }
        switch (side.role()) {
            case RESULT -> traits.add("RESULT");
            case VERSIONS -> {
                traits.add("VERSIONS");
                versions(type);
            }
            case TABLE -> table(type);
            case STREAM -> {}
        }
        if (!traits.isEmpty()) {
            ClassName trait = types.support(Template.INPUT).nestedClass("Trait");
            CodeBlock any = traits.stream()
                    .map(name -> CodeBlock.of("trait == $T.$L", trait, name))
                    .collect(CodeBlock.joining(" || "));
            type.addMethod(Snippets.override("has", TypeName.BOOLEAN)
                    .addParameter(trait, "trait")
                    .addCode(Snippets.returning(any))
                    .build());
        }
    }

    private MethodSpec values(String name, List<Field> fields) {
        return ofRow(name, OBJECTS)
                .addStatement("return $T.asList($L)", Arrays.class, CodeBlock.join(read(side, fields), ", "))
                .build();
    }

    private static List<CodeBlock> read(SidePlan side, List<Field> fields) {
        return fields.stream()
                .map(field -> CodeBlock.of("row.$L()", side.row().javaName(field.name())))
                .toList();
    }

    /** What a source must know beside the rows themselves. */
    private void reading(ScanNode scan, TypeSpec.Builder type) {
        Input.Dedupe dedupe = side.input().dedupe();

        if (dedupe != null) {
            type.addSuperinterface(JavaTypes.of(types.support(Template.DEDUPLICATED), row))
                    .addMethod(
                            getter("dedupeWithin", ClassName.get(Duration.class), Snippets.duration(dedupe.within())))
                    .addMethod(values("dedupeValues", dedupe.by()));
        }
        Optional.ofNullable(scan.readAs())
                .ifPresent(first -> type.addMethod(MethodSpec.methodBuilder("copy")
                        .addJavadoc("The two inputs have one source, which is read once.\n")
                        .returns(row)
                        .addParameter(types.record(first.row()), "row")
                        .addCode(
                                "return new $T($L);\n",
                                row,
                                Snippets.arguments(read(first, first.input().given())))
                        .build()));
        List<CodeBlock> twins = types.plan().scans().stream()
                .filter(other -> side.equals(other.readAs()))
                .map(other -> CodeBlock.of("$W|| $1L.wants($1L.copy(row))", types.side(other.side())))
                .toList();
        if (!twins.isEmpty()) {
            type.addMethod(ofRow("wants", TypeName.BOOLEAN)
                    .addStatement(
                            "return $L(row)$L", dedupe == null ? "accepts" : "entersDedupe", CodeBlock.join(twins, ""))
                    .build());
        }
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
        type.addMethod(getter(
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
        return ofRow(name, kept)
                .addParameter(long.class, "time")
                .addCode("return new $T($L);\n", kept, Snippets.arguments(values))
                .build();
    }

    private MethodSpec.Builder ofRow(String name, TypeName result) {
        return Snippets.override(name, result).addParameter(row, "row");
    }

    private static MethodSpec getter(String name, TypeName type, CodeBlock value) {
        return Snippets.override(name, type).addCode(Snippets.returning(value)).build();
    }
}
