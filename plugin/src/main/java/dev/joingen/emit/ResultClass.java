package dev.joingen.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.WildcardTypeName;
import dev.joingen.plan.OutputPlan;
import dev.joingen.plan.Plan;
import dev.joingen.plan.SidePlan;
import dev.joingen.plan.StepPlan;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.lang.model.element.Modifier;

/** Emits the class that holds the streams which come out of a join. */
record ResultClass(Plan plan, JavaTypes types) {
    /** The name of the method that gives an input's late rows. */
    static String late(SidePlan side) {
        return "late" + side.variable().substring(0, 1).toUpperCase(Locale.ROOT)
                + side.variable().substring(1);
    }

    ClassName name() {
        return types.generated(plan.joinClass()).nestedClass("Result");
    }

    /** What holds a step's streams. */
    String variable(StepPlan step) {
        return plan.steps().size() == 1 ? "joined" : "step" + (plan.steps().indexOf(step) + 1);
    }

    List<SidePlan> deduped() {
        return plan.inputs().stream()
                .filter(side -> side.input().dedupe() != null)
                .toList();
    }

    /** What holds an input's streams after dedupe. */
    String variable(SidePlan side) {
        return "firsts" + (plan.inputs().indexOf(side) + 1);
    }

    TypeSpec emit() {
        TypeName rows = types.stream(types.record(plan.result()), plan.givesChanges());
        TypeSpec.Builder type = TypeSpec.classBuilder(name())
                .addJavadoc("The streams that come out of the join.\n")
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL);
        Map<String, TypeName> fields = new LinkedHashMap<>(Map.of("rows", rows));
        deduped().forEach(side -> fields.put(variable(side), joined(side, side)));
        if (plan.gatesBeforeLookups()) {
            fields.put("onTime", joined(plan.inputs().get(0), plan.inputs().get(0)));
        }
        plan.timedSteps().forEach(step -> fields.put(variable(step), joined(step.left(), step.right())));
        MethodSpec.Builder constructor = MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE);
        fields.forEach((name, kind) -> {
            type.addField(kind, name, Modifier.PRIVATE, Modifier.FINAL);
            constructor.addParameter(kind, name).addStatement("this.$1L = $1L", name);
        });
        List<MethodSpec> outputs = new ArrayList<>();
        for (OutputPlan output :
                plan.outputs().stream().filter(OutputPlan::isProjected).toList()) {
            TypeName stream = types.stream(types.record(output.row()), plan.givesChanges());
            type.addField(stream, output.accessor(), Modifier.PRIVATE, Modifier.FINAL);
            constructor.addStatement(
                    "this.$L = $L", output.accessor(), new OutputsClass(plan, types).stream(output, "rows"));
            outputs.add(accessor(
                            output.accessor(),
                            stream,
                            "The output " + output.output().name() + ".")
                    .addStatement("return $L", output.accessor())
                    .build());
        }
        String doc = plan.givesChanges()
                ? "The result's changelog. No row is taken back before it has been added."
                : "The joined rows.";
        type.addMethod(constructor.build())
                .addMethod(
                        accessor("rows", rows, doc).addStatement("return rows").build())
                .addMethods(outputs);
        plan.inputs().stream().filter(plan::canBeLate).forEach(side -> addLate(side, type));
        return type.build();
    }

    private void addLate(SidePlan side, TypeSpec.Builder type) {
        ClassName row = types.record(side.row());
        ClassName late = types.support("join.Late");
        StepPlan step = plan.stepOf(side);
        List<CodeBlock> places = new ArrayList<>();
        if (plan.isGated(side)) {
            places.add(CodeBlock.of(
                    "$L.late$L()",
                    step.bound().needsTime() ? variable(step) : "onTime",
                    side.kept().name()));
        }
        if (side.input().dedupe() != null) {
            places.add(CodeBlock.of("$L.lateLeft()", variable(side)));
        }
        String doc = "The rows of " + side.input().name() + " that came too late";
        type.addMethod(accessor(late(side), types.stream(row, false), doc + ".")
                .addStatement("return $T.rows($LWithWatermark(), $T.TYPE)", late, late(side), row)
                .build());
        type.addMethod(accessor(
                        late(side) + "WithWatermark",
                        types.stream(JavaTypes.of(late, row), false),
                        doc + ", and what they were behind.")
                .addStatement(
                        "return $L",
                        places.size() == 1
                                ? places.get(0)
                                : CodeBlock.of("$T.union($L)", types.support("Wiring"), CodeBlock.join(places, ", ")))
                .build());
    }

    private TypeName joined(SidePlan left, SidePlan right) {
        return JavaTypes.of(
                types.support("join.Joined"),
                types.record(left.row()),
                types.record(right.row()),
                WildcardTypeName.subtypeOf(Object.class));
    }

    private static MethodSpec.Builder accessor(String name, TypeName type, String doc) {
        return MethodSpec.methodBuilder(name)
                .addJavadoc("$L\n", Snippets.doc(doc))
                .addModifiers(Modifier.PUBLIC)
                .returns(type);
    }
}
