package dev.joingen.emit.step;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.joingen.emit.java.JavaTypes;
import dev.joingen.emit.java.Snippets;
import dev.joingen.emit.record.Records;
import dev.joingen.emit.strategy.StrategyEmitter;
import dev.joingen.plan.JoinNode;
import dev.joingen.template.Template;
import java.util.List;
import java.util.Locale;
import javax.lang.model.element.Modifier;

/** Emits the class that holds all that is particular to one step, for any strategy to run. */
public final class StepClass {
    private final JavaTypes types;
    private final JoinNode step;

    public StepClass(JavaTypes types, JoinNode step) {
        this.types = types;
        this.step = step;
    }

    public TypeSpec emit() {
        SideClass left = new SideClass(types, step, step.left());
        SideClass right = new SideClass(types, step, step.right());
        Records records = new Records(types);
        PairingClass pairing = new PairingClass(types, step);
        TypeSpec.Builder type = TypeSpec.classBuilder(step.className())
                .addJavadoc(
                        "The keys, the kept fields and the expressions of the join of $L with $L.\n",
                        Snippets.doc(step.left().input().name()),
                        Snippets.doc(step.right().input().name()))
                .addModifiers(Modifier.FINAL)
                .addField(Snippets.constant(left.name(), "LEFT", CodeBlock.of("new $T()", left.name()))
                        .build())
                .addField(Snippets.constant(right.name(), "RIGHT", CodeBlock.of("new $T()", right.name()))
                        .build())
                .addField(definition())
                .addMethod(Snippets.privateConstructor())
                .addType(pairing.emit())
                .addType(left.emit())
                .addType(right.emit());
        pairing.accumulators()
                .ifPresent(accumulators -> type.addType(accumulators.emit("accumulator of " + step.name())));
        StrategyEmitter.of(step, types).addMembers(type);
        // Steps in one operator share the first one's key.
        if (!step.hasPlainKey() && !step.fusedWithPrevious()) {
            type.addType(records.key(types.nested(step, step.key().name()), step));
        }
        return type.addType(records.kept(types.kept(step, step.left()), step.left()))
                .addType(records.kept(types.kept(step, step.right()), step.right()))
                .build();
    }

    private FieldSpec definition() {
        ClassName result = types.record(step.result());
        TypeName type = JavaTypes.of(
                types.support(Template.STEP),
                types.record(step.left().row()),
                types.record(step.right().row()),
                types.key(step),
                types.kept(step, step.left()),
                types.kept(step, step.right()),
                result);
        CodeBlock keyType = step.hasPlainKey()
                ? CodeBlock.of(
                        "$T.$L",
                        JavaTypes.flink("api.common.typeinfo", "Types"),
                        step.key().components().get(0).type().toString().toUpperCase(Locale.ROOT))
                : CodeBlock.of("$T.TYPE", types.key(step));
        List<CodeBlock> parts = List.of(
                Snippets.string(step.name()),
                CodeBlock.of(
                        "$T.$L", types.support(Template.JOIN_TYPE), step.type().name()),
                CodeBlock.of("LEFT"),
                CodeBlock.of("RIGHT"),
                CodeBlock.of("new $T()", types.nested(step, "Pairing")),
                keyType,
                CodeBlock.of("$T.TYPE", result));
        return Snippets.constant(
                        type,
                        "STEP",
                        CodeBlock.of("new $T<>($L)", types.support(Template.STEP), Snippets.arguments(parts)))
                .build();
    }
}
