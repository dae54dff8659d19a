package dev.joingen.emit;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.WildcardTypeName;
import dev.joingen.emit.strategy.Parts;
import dev.joingen.emit.strategy.StrategyEmitter;
import dev.joingen.plan.Plan;
import dev.joingen.plan.SidePlan;
import dev.joingen.plan.StepPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** Emits the join as a library: typed streams in, typed results and late rows out. */
final class JoinClass {
    private final Plan plan;
    private final JavaTypes types;
    private final ClassName options;
    private final ResultClass result;

    JoinClass(Plan plan, JavaTypes types) {
        this.plan = plan;
        this.types = types;
        this.options = types.support("join.JoinOptions");
        this.result = new ResultClass(plan, types);
    }

    TypeSpec emit() {
        TypeSpec.Builder type = TypeSpec.classBuilder(plan.joinClass())
                .addJavadoc("$L\n", summary())
                .addModifiers(Modifier.PUBLIC, Modifier.FINAL)
                .addMethod(Snippets.privateConstructor());
        if (plan.takesClasses()) {
            List<CodeBlock> copies = Stream.concat(
                            plan.inputs().stream().map(this::copied), Stream.of(CodeBlock.of("options")))
                    .toList();
            type.addMethods(joins(
                    "join",
                    "streams",
                    this::own,
                    CodeBlock.of("return $L($L);\n", plan.recordsMethod(), Snippets.arguments(copies))));
        }
        type.addMethods(joins(
                plan.recordsMethod(),
                plan.takesClasses() ? "streams of generated records" : "streams",
                types::given,
                chain()));
        plan.inputs().stream()
                .filter(side -> plan.canBeLate(side) && !plan.stamps(side))
                .forEach(side -> type.addMethod(watermarks(side)));
        plan.steps().forEach(step -> type.addMethod(wiring(step)));
        return type.addType(result.emit()).build();
    }

    private String summary() {
        String steps = plan.steps().stream().map(Prose::step).collect(joining(" "));
        String description = plan.join().description();
        return description.isEmpty()
                ? Snippets.doc(steps)
                : Snippets.doc(description) + "\n\n<p>" + Snippets.doc(steps);
    }

    /** A method with options, and one without. */
    private List<MethodSpec> joins(String name, String what, Function<SidePlan, TypeName> parameter, CodeBlock body) {
        MethodSpec.Builder start = MethodSpec.methodBuilder(name)
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .returns(result.name());
        plan.inputs().forEach(side -> start.addParameter(parameter.apply(side), side.variable()));
        String inputs = plan.inputs().stream().map(SidePlan::variable).collect(joining(", "));
        return List.of(
                start.build().toBuilder()
                        .addJavadoc("Joins the $L, by their own watermarks.\n", what)
                        .addStatement("return $L($L, $T.defaults())", name, inputs, options)
                        .build(),
                start.addJavadoc("Joins the $L, by their own watermarks, with options.\n", what)
                        .addParameter(options, "options")
                        .addCode(body)
                        .build());
    }

    /** The class of a stream's rows, if it is the user's own. */
    private static Optional<ClassName> ownClass(SidePlan side) {
        return Optional.ofNullable(side.input().origin())
                .filter(origin -> side.role() != SidePlan.Role.TABLE)
                .map(origin -> JavaTypes.of(origin.place()));
    }

    private TypeName own(SidePlan side) {
        return ownClass(side)
                .map(row -> types.stream(row, side.input().isChanging()))
                .orElse(types.given(side));
    }

    private CodeBlock copied(SidePlan side) {
        return ownClass(side).isEmpty()
                ? CodeBlock.of("$L", side.variable())
                : CodeBlock.of(
                        "$1T.$2L($3L, $4L, $5T::from, $5T.TYPE)",
                        types.support("Projections"),
                        side.input().isChanging() ? "changes" : "rows",
                        Snippets.string(
                                plan.join().name() + ": copy " + side.input().name()),
                        side.variable(),
                        types.record(side.row()));
    }

    /** Feeds each step the result of the one before. */
    private CodeBlock chain() {
        CodeBlock.Builder code = CodeBlock.builder();
        List<CodeBlock> reports = new ArrayList<>();
        for (SidePlan side : result.deduped()) {
            code.addStatement(
                    "var $L =$W$T.of($L, $L, $L, options)",
                    result.variable(side),
                    types.support("join.Dedupe"),
                    new Parts(types, plan.stepOf(side)).definition(),
                    types.side(side),
                    stamped(side));
            reports.add(CodeBlock.of("$L", result.variable(side)));
        }
        StepPlan first = plan.steps().get(0);
        CodeBlock rows = entering(first.left());
        if (plan.gatesBeforeLookups()) {
            CodeBlock timing = new Parts(types, plan.timedSteps().get(0)).timing();
            code.addStatement(
                    "var onTime =$W$T.of($L, $L, $L, options)",
                    types.support("join.Punctual"),
                    new Parts(types, first).definition(),
                    rows,
                    timing);
            reports.add(CodeBlock.of("onTime"));
            rows = CodeBlock.of("onTime.rows()");
        }
        for (StepPlan step : plan.steps()) {
            String name = result.variable(step);
            code.addStatement("var $L =$W$L($L, $L, options)", name, method(step), rows, entering(step.right()));
            boolean timed = step.bound().needsTime();
            if (timed) {
                reports.add(CodeBlock.of("$L$L", name, step.link().joinsNext() ? ".aside()" : ""));
            }
            rows = CodeBlock.of("$L$L", name, timed && !step.link().joinsNext() ? ".rows()" : "");
            if (step.link().holdBack() != null && !step.link().joinsNext()) {
                rows = CodeBlock.of(
                        "$T.forNextStep($L, $L)",
                        types.support("join.Retime"),
                        rows,
                        Snippets.duration(step.link().holdBack()));
            }
        }
        reports.add(0, rows);
        return code.addStatement("return new $T($L)", result.name(), CodeBlock.join(reports, ", "))
                .build();
    }

    private CodeBlock entering(SidePlan side) {
        return side.input().dedupe() == null ? stamped(side) : CodeBlock.of("$L.rows()", result.variable(side));
    }

    private CodeBlock stamped(SidePlan side) {
        if (!plan.stamps(side)) {
            return CodeBlock.of("$L", side.variable());
        }
        return CodeBlock.of(
                "$Z$T.stamped($L, $L, $L, options)",
                types.support("join.OnArrival"),
                new Parts(types, plan.stepOf(side)).definition(),
                input(side),
                side.variable());
    }

    /** The input whose elements are those of the side's stream. */
    private CodeBlock input(SidePlan side) {
        return side.input().isChanging()
                ? CodeBlock.of("new $T<>($L)", types.support("Changes"), types.side(side))
                : types.side(side);
    }

    private String method(StepPlan step) {
        return plan.steps().size() == 1 ? "wire" : "wireStep" + (plan.steps().indexOf(step) + 1);
    }

    private MethodSpec wiring(StepPlan step) {
        ClassName left = types.record(step.left().row());
        ClassName right = types.record(step.right().row());
        ClassName row = types.record(step.result());
        ClassName union = types.support("stock.UnionJoin");
        TypeName any = WildcardTypeName.subtypeOf(Object.class);
        TypeName gives = step.bound().needsTime()
                ? JavaTypes.of(types.support("join.Joined"), left, right, row)
                : types.stream(row, step.link().givesChanges());
        return MethodSpec.methodBuilder(method(step))
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                .returns(step.link().joinsNext() ? JavaTypes.of(union, left, right, types.key(step), row) : gives)
                .addParameter(
                        step.link().joinsPrevious()
                                ? JavaTypes.of(union, any, any, types.key(step), left)
                                : types.stream(left, step.link().takesChanges()),
                        step.left().variable())
                .addParameter(types.given(step.right()), step.right().variable())
                .addParameter(options, "options")
                .addCode(StrategyEmitter.of(step.strategy(), types).wire(step))
                .build();
    }

    private MethodSpec watermarks(SidePlan side) {
        TypeName element = types.element(
                ownClass(side).orElse(types.record(side.row())), side.input().isChanging());
        CodeBlock from = CodeBlock.of("$T::from", types.record(side.row()));
        CodeBlock strategy = ownClass(side).isEmpty()
                ? CodeBlock.of("periodic($L)", input(side))
                : CodeBlock.of(
                        "ofPartitions($L,$W$L, /* endless= */ true)",
                        input(side),
                        side.input().isChanging()
                                ? CodeBlock.of("change -> $T.change(change, $L)", types.support("Projections"), from)
                                : from);
        return MethodSpec.methodBuilder(side.variable() + "Watermarks")
                .addJavadoc(
                        "The spec's time and delay for $L, to give to {@code fromSource}.\n",
                        Snippets.doc(side.input().name()))
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .returns(JavaTypes.of(JavaTypes.flink("api.common.eventtime", "WatermarkStrategy"), element))
                .addStatement("return $T.$L", types.support("join.EventTime"), strategy)
                .build();
    }
}
