package dev.joingen.emit.node;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeSpec;
import dev.joingen.emit.java.JavaTypes;
import dev.joingen.emit.java.Snippets;
import dev.joingen.emit.record.InputRecord;
import dev.joingen.emit.record.Records;
import dev.joingen.emit.step.InputMembers;
import dev.joingen.plan.ScanNode;
import dev.joingen.plan.SharedInput;
import dev.joingen.relation.Input;
import java.util.List;

/** An input is a parameter of the wiring, and has a record. */
record ScanEmitter(JavaTypes types, ScanNode node) implements NodeEmitter {
    @Override
    public CodeBlock rows() {
        return CodeBlock.of("$L", node.side().variable());
    }

    @Override
    public List<TypeSpec.Builder> classes() {
        Input input = node.side().input();
        String doc = input.description().isEmpty() ? "A row of " + input.name() + "." : input.description();
        TypeSpec.Builder record = new Records(types)
                .visible(node.side().row(), "input " + input.name(), Snippets.doc(doc), true)
                .addMethods(new InputRecord(types, node.side()).methods());
        return node.side() instanceof SharedInput shared
                ? List.of(record, new InputMembers(types, shared).ownClass())
                : List.of(record);
    }
}
