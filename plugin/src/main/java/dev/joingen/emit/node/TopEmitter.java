package dev.joingen.emit.node;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.joingen.emit.expr.Access;
import dev.joingen.emit.expr.Expressions;
import dev.joingen.emit.java.JavaTypes;
import dev.joingen.emit.java.Snippets;
import dev.joingen.emit.record.Orders;
import dev.joingen.model.Expr;
import dev.joingen.plan.TopNode;
import dev.joingen.template.Template;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** Wires a {@code top}, and writes the class that orders its rows. */
record TopEmitter(JavaTypes types, TopNode node) implements NodeEmitter {
    @Override
    public CodeBlock rows() {
        return CodeBlock.of("$L", node.variable());
    }

    private GroupsCode groups() {
        return new GroupsCode(types, node.name(), node.grouping(), node.from(), node.key(), node.result());
    }

    @Override
    public Optional<Variable> variable() {
        return Optional.of(Variable.local(
                node.variable(),
                groups().wiring(NodeEmitter.of(node.input(), types).rows(), node.takesChanges())));
    }

    @Override
    public List<TypeSpec.Builder> classes() {
        GroupsCode groups = groups();
        ClassName row = types.record(node.from());
        ClassName result = types.record(node.result());
        TypeName comparator = JavaTypes.of(ClassName.get(Comparator.class), row);

        List<ParameterSpec> parameters = Stream.concat(
                        Stream.of(
                                groups.row(),
                                ParameterSpec.builder(long.class, "place").build()),
                        GroupsCode.WINDOW.stream())
                .toList();
        Expressions ofRow = Expressions.ofRow(types, node.from());
        Expressions inWindow = ofRow.seeing(
                parameters,
                leaf -> leaf instanceof Expr.WindowBound bound
                        ? Access.of(bound)
                        : ((Expr.Ref) leaf).field().equals(node.relation().place())
                                ? new Access(null, CodeBlock.of("place"), false, false)
                                : Access.inRow(node.from(), leaf));
        return List.of(groups.start(node.sentence(), ofRow)
                .superclass(JavaTypes.of(types.support(Template.TOP_ROWS), row, groups.keyClass(), result))
                .addField(Snippets.constant(
                                comparator,
                                "ORDER",
                                new Orders(types)
                                        .byKeys(node.from(), node.relation().order()))
                        .addModifiers(Modifier.PRIVATE)
                        .build())
                .addMethod(MethodSpec.constructorBuilder()
                        .addStatement(
                                "super(/* limit= */ $L, /* retracts= */ $L, $T.SERIALIZER)",
                                node.relation().rows(),
                                node.takesChanges(),
                                row)
                        .build())
                .addMethod(Snippets.override("order", comparator)
                        .addStatement("return ORDER")
                        .build())
                .addMethod(Snippets.override("result", result)
                        .addParameters(parameters)
                        .addCode(Snippets.returning(inWindow.record(node.result(), node.columns())))
                        .build())
                .addMethods(ofRow.methods()));
    }
}
