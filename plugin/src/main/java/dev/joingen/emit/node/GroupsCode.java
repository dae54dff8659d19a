package dev.joingen.emit.node;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.joingen.emit.expr.Expressions;
import dev.joingen.emit.java.JavaTypes;
import dev.joingen.emit.java.Snippets;
import dev.joingen.emit.record.Records;
import dev.joingen.emit.strategy.TimingCode;
import dev.joingen.model.Bound;
import dev.joingen.model.Formula;
import dev.joingen.plan.RecordPlan;
import dev.joingen.plan.StepName;
import dev.joingen.relation.Grouping;
import dev.joingen.template.Template;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import javax.lang.model.element.Modifier;

/** What the code of {@code group}, {@code over} and {@code top} shares: the wiring, the key and the time. */
record GroupsCode(
        JavaTypes types, StepName name, Grouping grouping, RecordPlan from, RecordPlan key, RecordPlan result) {
    static final List<ParameterSpec> WINDOW = List.of(
            ParameterSpec.builder(long.class, "windowStart").build(),
            ParameterSpec.builder(long.class, "windowEnd").build());

    ClassName self() {
        return types.generated(name.className());
    }

    ClassName keyClass() {
        return self().nestedClass(key.name());
    }

    ParameterSpec row() {
        return ParameterSpec.builder(types.record(from), "row").build();
    }

    CodeBlock wiring(CodeBlock rows, boolean takesChanges) {
        Bound.Window window = grouping.window();
        return switch (grouping.kind()) {
            case WINDOWS ->
                window instanceof Bound.Session session
                        ? call(Template.SESSION_GROUPS, "of", rows, Snippets.duration(session.gap()))
                        : call(
                                Template.WINDOW_GROUPS,
                                "of",
                                rows,
                                new TimingCode(types).of(Objects.requireNonNull(window)));

            case SAME_WINDOWS ->
                call(
                        Template.WINDOW_GROUPS,
                        "of",
                        rows,
                        CodeBlock.of("$T.ofLastMilliseconds()", types.support(Template.WINDOWS)));
            case CHANGELOG ->
                call(
                        Template.CHANGELOG_GROUPS,
                        takesChanges ? "ofChanges" : "ofRows",
                        rows,
                        CodeBlock.of(
                                "/* ttl= */ $L", grouping.ttl() == null ? "null" : Snippets.duration(grouping.ttl())));
            case EACH, FRAMES -> throw new IllegalArgumentException(grouping.kind() + " has no partials");
        };
    }

    private CodeBlock call(Template groups, String method, CodeBlock rows, CodeBlock bound) {
        return CodeBlock.of(
                "$T.$L($L,$Wnew $T(), $L,$W$L, options)",
                types.support(groups),
                method,
                Snippets.string(name.name()),
                self(),
                rows,
                bound);
    }

    /** A class with the key's record, and the methods that give a row's key and time. */
    TypeSpec.Builder start(String sentence, Expressions ofRow) {
        List<CodeBlock> parts = grouping.by().isEmpty()
                ? List.of(CodeBlock.of("true"))
                : grouping.by().stream().map(part -> keyPart(part, ofRow)).toList();
        TypeSpec.Builder type = TypeSpec.classBuilder(self())
                .addJavadoc("$L\n", Snippets.doc(sentence))
                .addModifiers(Modifier.FINAL)
                .addField(Snippets.serialVersion())
                .addType(new Records(types).key(keyClass(), key, name.name(), false))
                .addMethod(Snippets.override("keyType", JavaTypes.of(JavaTypes.TYPE_INFORMATION, keyClass()))
                        .addStatement("return $T.TYPE", keyClass())
                        .build())
                .addMethod(
                        Snippets.override("resultType", JavaTypes.of(JavaTypes.TYPE_INFORMATION, types.record(result)))
                                .addStatement("return $T.TYPE", types.record(result))
                                .build())
                .addMethod(Snippets.override("key", keyClass())
                        .addParameter(row())
                        .addCode("return new $T($L);\n", keyClass(), Snippets.arguments(parts))
                        .build());
        if (grouping.time() != null) {
            type.addMethod(Snippets.override("time", TypeName.LONG)
                    .addParameter(row())
                    .addCode("$T time = $L;\n", Instant.class, ofRow.value(grouping.time(), "row time"))
                    .addStatement("return time.toEpochMilli()")
                    .build());
        }
        return type;
    }

    private CodeBlock keyPart(Formula part, Expressions ofRow) {
        CodeBlock value = ofRow.value(part, "key part");
        return part.type().isFloating()
                ? CodeBlock.of("$T.withPositiveZero($L)", types.support(Template.NUMBERS), value)
                : value;
    }
}
