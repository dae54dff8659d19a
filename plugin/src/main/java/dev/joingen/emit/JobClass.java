package dev.joingen.emit;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.joingen.check.Input;
import dev.joingen.check.Join;
import dev.joingen.check.Output;
import dev.joingen.plan.OutputPlan;
import dev.joingen.plan.Plan;
import dev.joingen.plan.SidePlan;
import dev.joingen.spec.Endpoint;
import dev.joingen.spec.References;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** Emits the job: a {@code main} that wires the join to its sources and sinks. */
final class JobClass {
    private final Plan plan;
    private final Join join;
    private final JavaTypes types;
    private final Endpoints endpoints;
    private final ShapesClass shapes;

    JobClass(Plan plan, JavaTypes types) {
        this.plan = plan;
        this.join = plan.join();
        this.types = types;
        this.endpoints = new Endpoints(types);
        this.shapes = new ShapesClass(plan, types);
    }

    TypeSpec emit() {
        ClassName flags = types.support("job.Flags");
        ClassName job = types.support("job.Job");
        List<CodeBlock> usage = Stream.concat(
                        Stream.of(plan.jobClass()),
                        templates()
                                .flatMap(text -> References.parameters(text).stream())
                                .distinct())
                .map(Snippets::string)
                .toList();
        MethodSpec main = MethodSpec.methodBuilder("main")
                .addJavadoc("Runs the job to its end, and throws if it fails. {@code --help} lists the flags.\n")
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .addParameter(String[].class, "args")
                .addException(Exception.class)
                .addStatement("$1T flags = $1T.parse(args)", flags)
                .beginControlFlow("if (flags.help())")
                .addCode("$T.out.print($T.usage($L));\n", System.class, flags, Snippets.arguments(usage))
                .addStatement("return")
                .endControlFlow()
                .addStatement(
                        "$1T job = new $1T($2S, $1T.Sources.$3L, flags)",
                        job,
                        join.name(),
                        join.isEndless() ? "ENDLESS" : join.readsOnlyFiles() ? "FILES" : "FINITE")
                .addCode(settings())
                .addCode("\n")
                .addCode(sources())
                .addCode("\n")
                .addCode(joinAndSinks())
                .addStatement("job.run()")
                .build();
        return TypeSpec.classBuilder(plan.jobClass())
                .addJavadoc(
                        "Runs {@link $T} from the spec's sources to its sinks.\n", types.generated(plan.joinClass()))
                .addModifiers(Modifier.PUBLIC, Modifier.FINAL)
                .addMethod(Snippets.privateConstructor())
                .addMethod(main)
                .build();
    }

    private Stream<String> templates() {
        Stream<Endpoint> all = Stream.concat(
                join.inputs().stream().map(Input::source),
                Stream.concat(join.outputs().stream().map(Output::sink), Stream.of(join.late(), join.rejects())));
        return Stream.concat(all.filter(Objects::nonNull).map(Endpoint::options), Stream.of(join.job()))
                .flatMap(options -> options.values().stream())
                .flatMap(setting -> setting.templates().stream());
    }

    private CodeBlock settings() {
        CodeBlock.Builder code = CodeBlock.builder();
        if (templates().anyMatch(References::areIn)) {
            code.addStatement("$T parameters = job.parameters()", types.support("job.Parameters"));
        }
        if (!join.job().isEmpty()) {
            code.addStatement("job.defaults()$L", Endpoints.calls(join.job()));
        }
        if (join.rejects() != null) {
            code.addStatement("job.rejectsTo($L)", endpoints.sink(join.rejects()));
        }
        return code.build();
    }

    private CodeBlock sources() {
        CodeBlock.Builder code = CodeBlock.builder();
        for (SidePlan side : plan.inputs()) {
            Optional<SidePlan> twin = plan.twin(side);
            if (twin.isPresent()) {
                code.addStatement(
                        "$T $L =$W$T.$L($L, $L,$W$L::copy, $T.TYPE)",
                        types.given(side),
                        side.variable(),
                        types.support("Projections"),
                        side.input().isChanging() ? "changes" : "rows",
                        Snippets.string("as " + side.input().name()),
                        twin.get().variable(),
                        types.side(side),
                        types.record(side.row()));
                continue;
            }
            Endpoint source = requireNonNull(side.input().source());
            String method =
                    side.role() == SidePlan.Role.TABLE ? "lookup" : side.input().isChanging() ? "changes" : "read";
            code.addStatement(
                    "$T $L = $L\n.$L($L$L)",
                    types.given(side),
                    side.variable(),
                    endpoints.source(side),
                    method,
                    CodeBlock.of(source.kind() == Endpoint.Kind.JDBC ? "$L, " : "job, $L, ", types.side(side)),
                    shapes.supplier(side.row()));
        }
        return code.build();
    }

    private CodeBlock write(OutputPlan output) {
        CodeBlock shape = shapes.supplier(output.row());
        CodeBlock role = Snippets.string(output.output().role());
        CodeBlock rows = CodeBlock.of("joined.$L()", output.accessor());
        if (!output.output().upserts()) {
            return CodeBlock.of(
                    ".write(job, $L, $L, $L)",
                    role,
                    rows,
                    plan.givesChanges() ? shapes.changesSupplier(output.row()) : shape);
        }
        ClassName upserts = types.support("upsert.Upserts");
        if (!plan.givesChanges()) {
            return CodeBlock.of(".upsert(job, $L, $T.ofRows($L, $L))", role, upserts, rows, shape);
        }
        return CodeBlock.of(
                ".upsert(job, $L, $T.ofChanges($L, $T.TYPE,$W$L)$L)",
                role,
                upserts,
                rows,
                types.record(output.row()),
                shape,
                plan.longestTtl()
                        .map(ttl -> CodeBlock.of("$Z.forgottenAfter($L)", Snippets.duration(ttl)))
                        .orElse(CodeBlock.of("")));
    }

    private CodeBlock joinAndSinks() {
        Endpoint late = join.late() == null || join.late().kind() == Endpoint.Kind.DROP ? null : join.late();
        List<CodeBlock> arguments = new ArrayList<>();
        plan.inputs().forEach(side -> arguments.add(CodeBlock.of("$L", side.variable())));
        if (late == null) {
            arguments.add(CodeBlock.of("$T.defaults().withoutLateRows()", types.support("join.JoinOptions")));
        }
        CodeBlock.Builder code = CodeBlock.builder()
                .addStatement(
                        "$1T.Result joined =$W$1T.$2L($3L)",
                        types.generated(plan.joinClass()),
                        plan.recordsMethod(),
                        CodeBlock.join(arguments, ", "))
                .add("\n");
        plan.outputs()
                .forEach(output -> code.addStatement(
                        "$L\n$L", endpoints.sink(output.output().sink()), write(output)));
        if (late != null) {
            code.addStatement("job.lateTo($L)", endpoints.sink(late));
            for (SidePlan side : plan.inputs().stream().filter(plan::canBeLate).toList()) {
                code.addStatement(
                        "job.reportLate($L,$Wjoined.$LWithWatermark(),$W$L)",
                        types.side(side),
                        ResultClass.late(side),
                        shapes.supplier(side.row()));
            }
        }
        return code.build();
    }
}
