package dev.joingen.emit.node;

import com.palantir.javapoet.CodeBlock;
import dev.joingen.emit.java.JavaTypes;
import dev.joingen.emit.java.Snippets;
import dev.joingen.emit.strategy.TimingCode;
import dev.joingen.plan.GateNode;
import dev.joingen.plan.InputPlan;
import dev.joingen.template.Template;
import java.util.List;
import java.util.Optional;

/** Wires the filter of late rows ahead of lookups. */
record GateEmitter(JavaTypes types, GateNode node) implements NodeEmitter {
    @Override
    public CodeBlock rows() {
        return CodeBlock.of(node.bounds().isEmpty() ? "$L" : "$L.rows()", node.variable());
    }

    @Override
    public Optional<Variable> variable() {
        InputPlan side = node.side();
        CodeBlock rows = NodeEmitter.of(node.input(), types).rows();
        if (node.bounds().isEmpty()) {
            return Optional.of(Variable.local(
                    node.variable(),
                    CodeBlock.of(
                            "$T.rows($L, $L,$Wrow -> $L.accepts(row) ? row : null,$W$T.TYPE)",
                            types.support(Template.PROJECTIONS),
                            Snippets.string(node.prefix() + ": filter"),
                            rows,
                            types.side(side),
                            types.record(side.row()))));
        }
        List<CodeBlock> timings =
                node.bounds().stream().map(new TimingCode(types)::of).distinct().toList();
        CodeBlock value = CodeBlock.of(
                "$T.of($L, $L, $L,$W$L, options)",
                types.support(Template.LATE_ROW_FILTER),
                Snippets.string(node.prefix()),
                types.side(side),
                rows,
                timings.size() == 1
                        ? timings.get(0)
                        : CodeBlock.of(
                                "$T.strictest($L)", types.support(Template.TIMING), Snippets.arguments(timings)));
        return Optional.of(Variable.kept(node.variable(), value, types.streams(side, side, types.record(side.row()))));
    }

    @Override
    public CodeBlock lateRows(InputPlan input) {
        return CodeBlock.of("$L.lateLeft()", node.variable());
    }
}
