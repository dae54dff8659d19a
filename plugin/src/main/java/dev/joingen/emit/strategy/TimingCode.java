package dev.joingen.emit.strategy;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.joingen.emit.java.JavaTypes;
import dev.joingen.emit.java.Snippets;
import dev.joingen.model.Bound;
import dev.joingen.plan.JoinNode;
import dev.joingen.template.Template;
import java.time.Duration;
import java.time.ZoneId;
import java.util.stream.Stream;

/** Emits what a bound means for a row's time: when the row is late, and in which windows it is. */
public record TimingCode(JavaTypes types) {
    public CodeBlock of(Bound bound) {
        ClassName timing = types.support(Template.TIMING);
        CodeBlock instants = CodeBlock.of("$T.instants()", timing);
        return bound.match(
                this::windows,
                session -> call(timing, "sessions", session.gap()),
                interval -> instants,
                temporal -> call(timing, "versions"),
                lookup -> instants,
                unbounded -> instants);
    }

    CodeBlock windows(Bound.FixedWindow window) {
        ClassName windows = types.support(Template.WINDOWS);
        CodeBlock plain = window.matchWindow(
                tumbling -> call(windows, "tumbling", window.size(), window.offset()),
                sliding -> call(windows, "sliding", window.size(), sliding.slide(), window.offset()),
                cumulative -> call(windows, "cumulative", window.size(), cumulative.step(), window.offset()));
        ZoneId zone = window.zone();
        return zone == null ? plain : CodeBlock.of("$L.in($T.of($S))", plain, ZoneId.class, zone.getId());
    }

    /** The {@code WindowAssigner} of a window step on a stock strategy. It is Flink's own, where Flink has one. */
    CodeBlock assigner(JoinNode step) {
        if (step.sharesWindow() && !step.fusedWithPrevious()) {
            return CodeBlock.of(
                    "/* The rows of each shared window are all at its last millisecond. */ $L",
                    flinks("TumblingEventTimeWindows", "of", Duration.ofMillis(1)));
        }
        if (step.bound() instanceof Bound.Session session) {
            return flinks("EventTimeSessionWindows", "withGap", session.gap());
        }
        Bound.FixedWindow window = (Bound.FixedWindow) step.bound();
        CodeBlock own = CodeBlock.of("new $T($L)", types.support(Template.FIXED_WINDOW_ASSIGNER), windows(window));
        return window.zone() != null
                ? own
                : window.matchWindow(
                        tumbling -> flinks("TumblingEventTimeWindows", "of", window.size(), window.offset()),
                        sliding -> flinks(
                                "SlidingEventTimeWindows", "of", window.size(), sliding.slide(), window.offset()),
                        cumulative -> own);
    }

    /** Only an offset can be 0, and then it is left out. */
    private static CodeBlock flinks(String assigner, String method, Duration... lengths) {
        return call(
                JavaTypes.flink("streaming.api.windowing.assigners", assigner),
                method,
                Stream.of(lengths).filter(length -> !length.isZero()).toArray(Duration[]::new));
    }

    private static CodeBlock call(ClassName owner, String method, Duration... lengths) {
        return CodeBlock.of(
                "$T.$L($L)",
                owner,
                method,
                Stream.of(lengths).map(Snippets::duration).collect(CodeBlock.joining(", ")));
    }
}
