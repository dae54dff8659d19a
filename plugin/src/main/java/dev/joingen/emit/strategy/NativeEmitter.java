package dev.joingen.emit.strategy;

import com.palantir.javapoet.CodeBlock;
import dev.joingen.emit.java.JavaTypes;
import dev.joingen.emit.java.Snippets;
import dev.joingen.model.Bound;
import dev.joingen.model.Emit;
import dev.joingen.model.Match;
import dev.joingen.plan.JoinNode;
import dev.joingen.template.Template;
import java.util.List;
import java.util.stream.Stream;

/** The project's own operators. Generated code names the one that it uses, so that a project gets no other. */
record NativeEmitter(JavaTypes types, JoinNode step, StepCode code) implements StrategyEmitter {
    @Override
    public CodeBlock wire() {
        return step.bound()
                .match(
                        window -> timed(
                                "Holds each row once, and pairs a window's rows when the watermark reaches its end.",
                                windowOperator(),
                                new TimingCode(types).windows(window)),
                        session -> timed(
                                "Pairs a session's rows when the watermark reaches its end.",
                                Template.SESSION_JOIN_OPERATOR,
                                Snippets.duration(session.gap()),
                                CodeBlock.of("/* feedsTimedStep= */ $L", step.feedsTimedStep())),
                        this::interval,
                        temporal -> timed(
                                "Holds a left row until the watermark shows which version was valid at its time.",
                                Template.TEMPORAL_JOIN_OPERATOR,
                                StepCode.maxAge(temporal)),
                        this::lookup,
                        unbounded -> step.match() == Match.ONCE
                                ? code.unbounded("Keeps a row until a partner takes it.", Template.ONCE_JOIN_OPERATOR)
                                : code.unbounded(Template.UNBOUNDED_JOIN));
    }

    private CodeBlock lookup(Bound.Lookup lookup) {
        CodeBlock join = lookup.followed()
                ? code.newLookup(Template.FOLLOWED_LOOKUP_JOIN, code.retention(step.right()))
                : code.newLookup(Template.LOOKUP_JOIN);
        if (!step.remembersAnswers()) {
            return code.lookup(lookup, join);
        }
        return CodeBlock.builder()
                .add(code.declareLookupOptions(lookup))
                .add(Snippets.comment(
                        "Finds each row's partners in the table, and keeps them to take them back with it."))
                .addStatement(
                        "return $1T.of($2L,$W$3L,$Wnew $4T($4T.Layout.$5L, /* ttl= */ $6L))",
                        types.support(Template.CHANGELOG_LOOKUP),
                        join,
                        step.left().variable(),
                        types.support(Template.RETENTION_POLICY),
                        step.left().retention().layout(),
                        types.plan().longestTtl().map(Snippets::duration).orElse(CodeBlock.of("null")))
                .build();
    }

    private Template windowOperator() {
        if (step.sharesWindow()) {
            return Template.SHARED_WINDOW_JOIN_OPERATOR;
        }
        return step.isPlainTumbling() ? Template.TUMBLING_JOIN_OPERATOR : Template.WINDOW_JOIN_OPERATOR;
    }

    private CodeBlock interval(Bound.Interval interval) {
        String comment = "Pairs rows as they arrive, and holds each until no partner can come.";
        Template operator = Template.INTERVAL_JOIN_OPERATOR;
        if (step.match() != Match.ALL) {
            comment = "Holds a left row until the watermark shows that no better match can come.";
            operator = step.match() == Match.NEAREST ? Template.NEAREST_MATCH_OPERATOR : Template.SINGLE_MATCH_OPERATOR;
        } else if (step.emit() == Emit.EARLY) {
            comment = "Emits a row without a partner at once, and takes that back when a partner comes.";
            operator = Template.EARLY_INTERVAL_OPERATOR;
        } else if (step.each() != null) {
            comment = "Folds each pair into its left row, and emits that row once no partner can come.";
            operator = Template.INTERVAL_EACH_OPERATOR;
        }
        return timed(
                comment,
                operator,
                CodeBlock.of("/* from= */ $L", Snippets.duration(interval.first())),
                CodeBlock.of("/* to= */ $L", Snippets.duration(interval.last())),
                CodeBlock.of(
                        "/* holdBack= */ $L",
                        Snippets.duration(step.relation().traits().lag())));
    }

    private CodeBlock timed(String comment, Template operator, CodeBlock... arguments) {
        List<CodeBlock> all = Stream.concat(Stream.of(CodeBlock.of("$L", code.inputs())), Stream.of(arguments))
                .toList();
        return CodeBlock.builder()
                .add(code.declareInputs())
                .add(Snippets.comment(comment))
                .add("return $T.join($L);\n", types.support(operator), Snippets.arguments(all))
                .build();
    }
}
