package dev.joingen.emit.strategy;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.joingen.emit.java.JavaTypes;
import dev.joingen.emit.java.Settings;
import dev.joingen.emit.java.Snippets;
import dev.joingen.model.Bound;
import dev.joingen.model.Names;
import dev.joingen.plan.JoinNode;
import dev.joingen.plan.SidePlan;
import dev.joingen.template.Template;
import java.time.Duration;
import java.util.stream.Stream;

/** Pieces of a step's wiring that several strategies share. */
public record StepCode(JavaTypes types, JoinNode step) {
    public CodeBlock definition() {
        return types.step(step.left());
    }

    /** A name for a variable of the method that wires the step. */
    String local(String name) {
        return new Names(step.left().variable(), step.right().variable()).distinct(name);
    }

    /** The variable that {@link #declareInputs} declares. */
    String inputs() {
        return local("inputs");
    }

    CodeBlock declareInputs() {
        return declareInputs(CodeBlock.of("$L", step.left().variable()));
    }

    CodeBlock declareInputs(CodeBlock left) {
        boolean versions = step.right().role() == SidePlan.Role.VERSIONS;
        return CodeBlock.builder()
                .add(Snippets.comment(
                        "Filters both inputs, and cuts their rows down to the key and the fields in use."))
                .addStatement(
                        "var $L = $T.$L($L, $L,$W$L, options)",
                        inputs(),
                        types.support(Template.TIMED_INPUTS),
                        versions ? "ofVersions" : "of",
                        definition(),
                        left,
                        versions
                                ? changes(step.right(), step.right().input().isChanging())
                                : step.right().variable())
                .build();
    }

    /** Declares {@code gated} from the inputs. With {@code counted}, the stock operator counts matched and unmatched rows. */
    CodeBlock declareGated(boolean counted) {
        ClassName gated = types.support(Template.GATED_INPUTS);
        return CodeBlock.builder()
                .add(Snippets.comment("Sets aside late rows and NULL keys, which Flink's own operator must not see."))
                .addStatement(
                        "var gated = new $T<>($L,$W$L,$W$T.Counts.$L)",
                        gated,
                        inputs(),
                        timing(),
                        gated,
                        counted ? "ALL" : "NONE")
                .build();
    }

    public CodeBlock timing() {
        TimingCode timing = new TimingCode(types);
        return step.sharesWindow()
                ? CodeBlock.of("new $T($L)", types.support(Template.SHARED_WINDOWS), timing.of(step.bound()))
                : timing.of(step.bound());
    }

    public static CodeBlock maxAge(Bound.Temporal bound) {
        return CodeBlock.of("/* maxAge= */ $L", bound.maxAge() == null ? "null" : Snippets.duration(bound.maxAge()));
    }

    /** A whole unbounded step on this class, which may take more arguments. */
    CodeBlock unbounded(Template join, CodeBlock... more) {
        Stream<CodeBlock> arguments = Stream.of(
                definition(),
                changes(step.left(), step.takesChanges()),
                retention(step.left()),
                changes(step.right(), step.right().input().isChanging()),
                retention(step.right()),
                CodeBlock.of("options"));
        return CodeBlock.builder()
                .add(Snippets.comment(
                        "Keeps both inputs' rows in state, and takes a result back when one of its rows goes."))
                .add(
                        "return $T.of($L);\n",
                        types.support(join),
                        Snippets.arguments(
                                Stream.concat(arguments, Stream.of(more)).toList()))
                .build();
    }

    /** A whole lookup on this class, whose constructor may take more arguments. */
    CodeBlock lookup(Template join, Bound.Lookup lookup, CodeBlock... more) {
        return CodeBlock.builder()
                .addStatement(
                        "$1T lookup = new $1T()$2L",
                        types.support(Template.LOOKUP_OPTIONS),
                        Settings.calls(lookup.options()))
                .add(Snippets.comment("Finds each row's partners in the table."))
                .addStatement(
                        "return new $T<>($L, $L, lookup, options$L)$Z.$L($L)",
                        types.support(join),
                        definition(),
                        step.right().variable(),
                        Stream.of(more)
                                .map(argument -> CodeBlock.of(", $L", argument))
                                .collect(CodeBlock.joining("")),
                        step.takesChanges() ? "changes" : "rows",
                        step.left().variable())
                .build();
    }

    private CodeBlock changes(SidePlan side, boolean already) {
        return already
                ? CodeBlock.of("$L", side.variable())
                : CodeBlock.of("$T.inserts($L)", types.support(Template.CHANGE), side.variable());
    }

    private CodeBlock retention(SidePlan side) {
        ClassName policy = types.support(Template.RETENTION_POLICY);
        Duration ttl = side.retention().ttl();
        return ttl == null
                ? CodeBlock.of(
                        "$1T.forever($1T.Layout.$2L)", policy, side.retention().layout())
                : CodeBlock.of(
                        "new $1T($1T.Layout.$2L, $3L)", policy, side.retention().layout(), Snippets.duration(ttl));
    }

    /** A stream of the step's results. */
    TypeName results() {
        return JavaTypes.of(JavaTypes.DATA_STREAM, types.record(step.result()));
    }
}
