package dev.joingen.emit.strategy;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.joingen.emit.java.JavaTypes;
import dev.joingen.emit.java.Snippets;
import dev.joingen.plan.JoinNode;
import dev.joingen.template.Template;

/** Flink's {@code coGroup}. */
record CoGroupEmitter(JavaTypes types, JoinNode step, StepCode code) implements StrategyEmitter {
    @Override
    public CodeBlock wire() {
        ClassName function = types.support(Template.CO_GROUP_PAIRS);
        ClassName pair = types.support(Template.PAIR);
        TypeName pairs = JavaTypes.of(
                JavaTypes.DATA_STREAM,
                JavaTypes.of(pair, types.key(step), types.kept(step, step.left()), types.kept(step, step.right())));
        return CodeBlock.builder()
                .add(code.declareInputs())
                .add(code.declareGated(true))
                .add(Snippets.comment("Pairs the rows of each key and window."))
                .add("$T pairs = gated.left()\n$>$>", pairs)
                .add(".coGroup(gated.right())\n")
                .add(".where(gated.key())\n")
                .add(".equalTo(gated.key())\n")
                .add(".window($L)\n", new TimingCode(types).assigner(step))
                .add(".apply(new $T<>($L), $T.type(gated.place()));\n$<$<", function, code.definition(), pair)
                .add(Snippets.comment("Computes each pair's result, and adds those of the rows with a NULL key."))
                .addStatement("return $T.results(gated, pairs)", function)
                .build();
    }
}
