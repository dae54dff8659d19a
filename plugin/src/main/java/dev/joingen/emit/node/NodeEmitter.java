package dev.joingen.emit.node;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.joingen.emit.java.JavaTypes;
import dev.joingen.plan.AggregateNode;
import dev.joingen.plan.DedupeNode;
import dev.joingen.plan.GateNode;
import dev.joingen.plan.HoldBackNode;
import dev.joingen.plan.InputPlan;
import dev.joingen.plan.JoinNode;
import dev.joingen.plan.Node;
import dev.joingen.plan.NormalizeNode;
import dev.joingen.plan.OutputNode;
import dev.joingen.plan.OverNode;
import dev.joingen.plan.ScanNode;
import dev.joingen.plan.SelectNode;
import dev.joingen.plan.StampNode;
import dev.joingen.plan.TopNode;
import dev.joingen.plan.UnionNode;
import dev.joingen.plan.ViewNode;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Emits one node: its part of the method that wires the join, and the classes that it needs. */
public interface NodeEmitter {
    /** The expression that gives the node's rows, once it has been declared. */
    CodeBlock rows();

    /** The variable that the wiring declares for it, unless it needs none. */
    default Optional<Variable> variable() {
        return Optional.empty();
    }

    /** The expression that gives the late rows of one of the node's {@link Node#lateInputs}. */
    default CodeBlock lateRows(InputPlan input) {
        throw new IllegalArgumentException("the node sets no late rows aside");
    }

    /** Private methods of the join's class. */
    default List<MethodSpec> methods() {
        return List.of();
    }

    /** Top-level classes. */
    default List<TypeSpec.Builder> classes() {
        return List.of();
    }

    /**
     * A variable of the wiring.
     *
     * @param type null unless the join's result keeps it, as a field of the same name
     * @param kept what the result is given for that field
     */
    record Variable(String name, CodeBlock value, @Nullable TypeName type, CodeBlock kept) {
        static Variable local(String name, CodeBlock value) {
            return new Variable(name, value, null, CodeBlock.of(""));
        }

        static Variable kept(String name, CodeBlock value, TypeName type) {
            return new Variable(name, value, type, CodeBlock.of("$L", name));
        }
    }

    static NodeEmitter of(Node node, JavaTypes types) {
        return node.accept(new Node.Visitor<NodeEmitter>() {
            @Override
            public NodeEmitter scan(ScanNode scan) {
                return new ScanEmitter(types, scan);
            }

            @Override
            public NodeEmitter stamp(StampNode stamp) {
                return new StampEmitter(types, stamp);
            }

            @Override
            public NodeEmitter dedupe(DedupeNode dedupe) {
                return new DedupeEmitter(types, dedupe);
            }

            @Override
            public NodeEmitter gate(GateNode gate) {
                return new GateEmitter(types, gate);
            }

            @Override
            public NodeEmitter join(JoinNode join) {
                return new JoinEmitter(types, join);
            }

            @Override
            public NodeEmitter holdBack(HoldBackNode holdBack) {
                return new HoldBackEmitter(types, holdBack);
            }

            @Override
            public NodeEmitter select(SelectNode select) {
                return new SelectEmitter(types, select);
            }

            @Override
            public NodeEmitter normalize(NormalizeNode normalize) {
                return new NormalizeEmitter(types, normalize);
            }

            @Override
            public NodeEmitter aggregate(AggregateNode aggregate) {
                return new AggregateEmitter(types, aggregate);
            }

            @Override
            public NodeEmitter union(UnionNode union) {
                return new UnionAllEmitter(types, union);
            }

            @Override
            public NodeEmitter over(OverNode over) {
                return new OverEmitter(types, over);
            }

            @Override
            public NodeEmitter top(TopNode top) {
                return new TopEmitter(types, top);
            }

            @Override
            public NodeEmitter view(ViewNode view) {
                return () -> of(view.input(), types).rows();
            }

            @Override
            public NodeEmitter output(OutputNode output) {
                return () -> of(output.input(), types).rows();
            }
        });
    }
}
