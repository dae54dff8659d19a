package dev.joingen.emit.node;

import com.palantir.javapoet.CodeBlock;
import dev.joingen.emit.java.JavaTypes;
import dev.joingen.emit.strategy.TimingCode;
import dev.joingen.plan.GateNode;
import dev.joingen.plan.SidePlan;
import dev.joingen.template.Template;
import java.util.Optional;

/** Wires the filter of late rows ahead of lookups. */
record GateEmitter(JavaTypes types, GateNode node) implements NodeEmitter {
    @Override
    public CodeBlock rows() {
        return CodeBlock.of("$L.rows()", node.variable());
    }

    @Override
    public Optional<Variable> variable() {
        SidePlan side = node.side();
        CodeBlock value = CodeBlock.of(
                "$T.of($L, $L,$W$L, options)",
                types.support(Template.LATE_ROW_FILTER),
                types.step(side),
                NodeEmitter.of(node.input(), types).rows(),
                new TimingCode(types).of(node.bound()));
        return Optional.of(Variable.kept(node.variable(), value, types.streams(side, side, types.record(side.row()))));
    }

    @Override
    public CodeBlock lateRows(SidePlan input) {
        return CodeBlock.of("$L.lateLeft()", node.variable());
    }
}
