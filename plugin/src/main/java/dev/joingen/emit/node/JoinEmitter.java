package dev.joingen.emit.node;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.WildcardTypeName;
import dev.joingen.emit.java.JavaTypes;
import dev.joingen.emit.step.StepClass;
import dev.joingen.emit.strategy.StrategyEmitter;
import dev.joingen.plan.InputPlan;
import dev.joingen.plan.JoinNode;
import dev.joingen.template.Template;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.Modifier;

/** A step has a method that wires it on its strategy, a class, and a record for its results. */
record JoinEmitter(JavaTypes types, JoinNode node) implements NodeEmitter {
    @Override
    public CodeBlock rows() {
        return CodeBlock.of(
                "$L$L", node.variable(), node.bound().needsTime() && !node.fusedWithNext() ? ".rows()" : "");
    }

    @Override
    public Optional<Variable> variable() {
        CodeBlock value = CodeBlock.of(
                "$L($L, $L, options)",
                method(),
                NodeEmitter.of(node.leftNode(), types).rows(),
                NodeEmitter.of(node.rightNode(), types).rows());
        return Optional.of(
                node.bound().needsTime()
                        ? new Variable(
                                node.variable(),
                                value,
                                streams(),
                                CodeBlock.of("$L$L", node.variable(), node.fusedWithNext() ? ".aside()" : ""))
                        : Variable.local(node.variable(), value));
    }

    @Override
    public CodeBlock lateRows(InputPlan input) {
        return CodeBlock.of(
                "$L.late$L()", node.variable(), node.left().input().equals(input.input()) ? "Left" : "Right");
    }

    private String method() {
        return types.plan().steps().size() == 1
                ? "wire"
                : "wire" + node.className().substring(types.plan().spec().name().length());
    }

    private TypeName streams() {
        return types.streams(
                node.left(), node.right(), types.element(types.record(node.result()), node.givesChanges()));
    }

    /** Steps in one operator hand the union of their inputs from one to the next, and those of a star hand that on. */
    @Override
    public List<MethodSpec> methods() {
        ClassName left = types.record(node.left().row());
        ClassName row = types.record(node.result());
        ClassName union = types.support(Template.UNION_JOIN);
        TypeName any = WildcardTypeName.subtypeOf(Object.class);
        ClassName star = types.support(Template.UNBOUNDED_JOIN);
        TypeName gives = node.bound().needsTime()
                ? streams()
                : node.hasStarAfter() ? JavaTypes.of(star, any, row) : types.stream(row, node.givesChanges());
        return List.of(MethodSpec.methodBuilder(method())
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                .returns(
                        node.fusedWithNext()
                                ? JavaTypes.of(
                                        union, left, types.record(node.right().row()), types.key(node), row)
                                : gives)
                .addParameter(
                        node.fusedWithPrevious()
                                ? JavaTypes.of(union, any, any, types.key(node), left)
                                : node.continuesStar()
                                        ? JavaTypes.of(star, any, left)
                                        : types.stream(left, node.takesChanges()),
                        node.left().variable())
                .addParameter(types.given(node.right()), node.right().variable())
                .addParameter(types.support(Template.JOIN_OPTIONS), "options")
                .addCode(StrategyEmitter.of(node, types).wire())
                .build());
    }

    @Override
    public List<TypeSpec.Builder> classes() {
        return List.of(new StepClass(types, node).emit().toBuilder());
    }
}
