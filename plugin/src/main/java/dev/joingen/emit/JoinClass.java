package dev.joingen.emit;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.joingen.emit.strategy.StrategyEmitter;
import dev.joingen.plan.Plan;
import dev.joingen.plan.SidePlan;
import dev.joingen.plan.StepPlan;
import java.util.Locale;
import javax.lang.model.element.Modifier;

/** Emits the join as a library: typed streams in, typed results and late rows out. */
final class JoinClass {
    private final Plan plan;
    private final JavaTypes types;
    private final ClassName result;

    JoinClass(Plan plan, JavaTypes types) {
        this.plan = plan;
        this.types = types;
        this.result = types.generated(plan.joinClass()).nestedClass("Result");
    }

    /** The name of the result's method that gives an input's late rows. */
    static String late(SidePlan side) {
        return "late" + side.variable().substring(0, 1).toUpperCase(Locale.ROOT)
                + side.variable().substring(1);
    }

    TypeSpec emit() {
        TypeSpec.Builder type = TypeSpec.classBuilder(plan.joinClass())
                .addJavadoc("$L\n", summary())
                .addModifiers(Modifier.PUBLIC, Modifier.FINAL)
                .addMethod(Snippets.privateConstructor());
        String inputs = plan.inputs().stream().map(SidePlan::variable).collect(joining(", "));
        type.addMethod(join().addJavadoc("Joins the streams, by their own watermarks.\n")
                .addStatement("return join($L, $T.defaults())", inputs, types.support("join.JoinOptions"))
                .build());
        MethodSpec.Builder join = join().addJavadoc("Joins the streams, by their own watermarks, with options.\n")
                .addParameter(types.support("join.JoinOptions"), "options");
        StepPlan step = plan.steps().get(0);
        type.addMethod(join.addStatement("return new $T(wire($L, options))", result, inputs)
                .build());
        plan.inputs().stream()
                .filter(side -> side.input().time() != null)
                .forEach(side -> type.addMethod(watermarks(side)));
        return type.addMethod(wiring(step, "wire")).addType(resultClass()).build();
    }

    private String summary() {
        String steps = plan.steps().stream().map(Prose::step).collect(joining(" "));
        String description = plan.join().description();
        return description.isEmpty()
                ? Snippets.doc(steps)
                : Snippets.doc(description) + "\n\n<p>" + Snippets.doc(steps);
    }

    private MethodSpec.Builder join() {
        MethodSpec.Builder method = MethodSpec.methodBuilder("join")
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .returns(result);
        plan.inputs().forEach(side -> method.addParameter(stream(types.record(side.row())), side.variable()));
        return method;
    }

    private MethodSpec wiring(StepPlan step, String name) {
        return MethodSpec.methodBuilder(name)
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                .returns(joined(step))
                .addParameter(
                        stream(types.record(step.left().row())), step.left().variable())
                .addParameter(
                        stream(types.record(step.right().row())), step.right().variable())
                .addParameter(types.support("join.JoinOptions"), "options")
                .addCode(StrategyEmitter.of(step.strategy(), types).wire(step))
                .build();
    }

    private MethodSpec watermarks(SidePlan side) {
        return MethodSpec.methodBuilder(side.variable() + "Watermarks")
                .addJavadoc(
                        "The spec's time and delay for $L, to give to {@code fromSource}.\n",
                        Snippets.doc(side.input().name()))
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .returns(JavaTypes.of(
                        JavaTypes.flink("api.common.eventtime", "WatermarkStrategy"), types.record(side.row())))
                .addStatement("return $T.periodic($L)", types.support("join.EventTime"), types.side(side))
                .build();
    }

    private TypeSpec resultClass() {
        StepPlan step = plan.steps().get(0);
        TypeSpec.Builder type = TypeSpec.classBuilder(result)
                .addJavadoc("The streams that come out of the join.\n")
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                .addField(joined(step), "joined", Modifier.PRIVATE, Modifier.FINAL)
                .addMethod(MethodSpec.constructorBuilder()
                        .addModifiers(Modifier.PRIVATE)
                        .addParameter(joined(step), "joined")
                        .addStatement("this.joined = joined")
                        .build())
                .addMethod(accessor("rows", types.record(plan.result()), "The joined rows.")
                        .addStatement("return joined.rows()")
                        .build());
        for (SidePlan side : plan.inputs()) {
            ClassName row = types.record(side.row());
            ClassName late = types.support("join.Late");
            String doc = "The rows of " + side.input().name() + " that came too late";
            type.addMethod(accessor(late(side), row, doc + ".")
                    .addStatement("return $T.rows($LWithWatermark(), $T.TYPE)", late, late(side), row)
                    .build());
            type.addMethod(accessor(
                            late(side) + "WithWatermark", JavaTypes.of(late, row), doc + ", and what they were behind.")
                    .addStatement("return joined.late$L()", side.kept().name())
                    .build());
        }
        return type.build();
    }

    private static MethodSpec.Builder accessor(String name, TypeName element, String doc) {
        return MethodSpec.methodBuilder(name)
                .addJavadoc("$L\n", Snippets.doc(doc))
                .addModifiers(Modifier.PUBLIC)
                .returns(stream(element));
    }

    private TypeName joined(StepPlan step) {
        return JavaTypes.of(
                types.support("join.Joined"),
                types.record(step.left().row()),
                types.record(step.right().row()),
                types.record(step.result()));
    }

    private static TypeName stream(TypeName element) {
        return JavaTypes.of(JavaTypes.DATA_STREAM, element);
    }
}
