package dev.joingen.emit.node;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeSpec;
import dev.joingen.emit.expr.Access;
import dev.joingen.emit.expr.Expressions;
import dev.joingen.emit.java.JavaTypes;
import dev.joingen.emit.java.Snippets;
import dev.joingen.plan.Plan;
import dev.joingen.plan.SelectNode;
import dev.joingen.template.Template;
import java.util.List;
import java.util.stream.IntStream;
import javax.lang.model.element.Modifier;

/** Emits the class that makes each of a spec's named outputs from the join's result. */
public record OutputsClass(Plan plan, JavaTypes types) {

    public TypeSpec emit() {
        ParameterSpec row =
                ParameterSpec.builder(types.record(plan.result()), "row").build();
        Expressions expressions = new Expressions(
                types, List.of(row), leaf -> Access.inRow(plan.result(), leaf), CodeBlock.of("row.toString()"));
        TypeSpec.Builder type = TypeSpec.classBuilder(plan.outputsClass())
                .addJavadoc("Each output's row for a result of the join, or null if it has none.\n")
                .addModifiers(Modifier.FINAL)
                .addMethod(Snippets.privateConstructor());
        for (SelectNode output : plan.outputs()) {
            MethodSpec.Builder method = MethodSpec.methodBuilder(method(output))
                    .addModifiers(Modifier.STATIC)
                    .returns(types.record(output.row()))
                    .addParameter(row);
            if (output.where() != null) {
                method.beginControlFlow("if ($L)", expressions.fails(output.where(), "where"))
                        .addStatement("return null")
                        .endControlFlow();
            }
            List<CodeBlock> values = IntStream.range(0, output.columns().size())
                    .mapToObj(i -> expressions.value(
                            output.columns().get(i),
                            output.row().components().get(i).name()))
                    .toList();
            type.addMethod(
                    method.addCode("return new $T($L);\n", types.record(output.row()), Snippets.arguments(values))
                            .build());
        }
        return type.addMethods(expressions.methods()).build();
    }

    /** The names of the expressions' own methods have no underscore within. */
    private static String method(SelectNode output) {
        return output.accessor() + "_row";
    }

    /** The output's stream, made from that of the join's result. */
    CodeBlock stream(SelectNode output, CodeBlock rows) {
        return CodeBlock.of(
                "$T.$L($L, $L,$W$T::$L,$W$T.TYPE)",
                types.support(Template.PROJECTIONS),
                plan.givesChanges() ? "changes" : "rows",
                Snippets.string(
                        plan.spec().name() + ": select " + output.output().name()),
                rows,
                types.generated(plan.outputsClass()),
                method(output),
                types.record(output.row()));
    }
}
