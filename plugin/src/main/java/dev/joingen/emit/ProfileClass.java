package dev.joingen.emit;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.joingen.emit.java.JavaTypes;
import dev.joingen.emit.java.Snippets;
import dev.joingen.emit.strategy.StepCode;
import dev.joingen.plan.InputPlan;
import dev.joingen.plan.JoinNode;
import dev.joingen.plan.Plan;
import dev.joingen.plan.SidePlan;
import dev.joingen.relation.Input;
import dev.joingen.template.Template;
import java.util.List;
import java.util.function.Predicate;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/** Emits the {@code main} that profiles a job. It is compiled apart from the project's classes, and is in no jar. */
public final class ProfileClass {
    private final Plan plan;
    private final JavaTypes types;

    /** A step, with the names under which the profiler has the rows of its sides, and keeps its results unless that is null. */
    public record Subject(
            JoinNode step,
            String left,
            String right,
            @Nullable String results) {}

    public ProfileClass(Plan plan) {
        this.plan = plan;
        this.types = new JavaTypes(plan);
    }

    /** Like the variable {@code the_profiler}, it has an underscore so that no name from the spec can be the same. */
    public ClassName name() {
        return types.generated(plan.spec().name() + "_Profile");
    }

    /** The predicate says of an input whether its watermark waits for its end. */
    public String emit(List<Subject> subjects, Predicate<Input> heldBack) {
        ClassName profiler = types.support(Template.PROFILER);
        MethodSpec.Builder main = MethodSpec.methodBuilder("main")
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .addParameter(String[].class, "args")
                .addException(Exception.class)
                .addStatement(
                        "$1T the_profiler = new $1T($2S, $3L, args)",
                        profiler,
                        plan.spec().name(),
                        plan.inputs().size())
                .addStatement("$T job = the_profiler.job()", types.support(Template.JOB))
                .addCode(new JobClass(plan, types).reading());
        for (InputPlan side : plan.inputs()) {
            if (side.role() == SidePlan.Role.TABLE) {
                main.addStatement("the_profiler.table($L, $L)", types.side(side), side.variable());
            } else {
                String source = heldBack.test(side.input())
                        ? "HELD_BACK"
                        : requireNonNull(side.input().source()).isEndless() ? "LIVE" : "FINITE";
                main.addStatement(
                        "the_profiler.stream($L, $L, $T.Source.$L)",
                        types.side(side),
                        side.variable(),
                        profiler,
                        source);
            }
        }
        main.addStatement("the_profiler.read()");
        for (Subject subject : subjects) {
            main.addStatement(
                    "the_profiler.step($L, $T.$L, $L, $L, $L)",
                    types.step(subject.step().left()),
                    types.support(Template.REACH),
                    reach(subject.step()),
                    Snippets.string(subject.left()),
                    Snippets.string(subject.right()),
                    subject.results() == null ? "null" : Snippets.string(subject.results()));
        }
        main.addStatement("the_profiler.write()")
                .addComment("A connector may have left threads behind.")
                .addStatement("$T.exit(0)", System.class);
        TypeSpec type = TypeSpec.classBuilder(name())
                .addModifiers(Modifier.PUBLIC, Modifier.FINAL)
                .addMethod(main.build())
                .build();
        return JavaFile.builder(plan.spec().packageName(), type).build().toString();
    }

    private CodeBlock reach(JoinNode step) {
        CodeBlock always = CodeBlock.of("always()");
        return step.bound()
                .match(
                        window -> CodeBlock.of("windows($L)", new StepCode(types, step).timing()),
                        session -> CodeBlock.of("sessions($L)", Snippets.duration(session.gap())),
                        interval -> CodeBlock.of(
                                "interval($L, $L)",
                                Snippets.duration(interval.first()),
                                Snippets.duration(interval.last())),
                        temporal -> CodeBlock.of("versions($L)", StepCode.maxAge(temporal)),
                        lookup -> always,
                        unbounded -> always);
    }
}
