package dev.joingen.emit.strategy;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.joingen.emit.JavaTypes;
import dev.joingen.emit.Snippets;
import dev.joingen.spec.Bound;
import java.time.Duration;
import java.time.ZoneId;
import java.util.stream.Stream;

/** Emits the support class that stands for a fixed window. */
final class WindowCode {
    private WindowCode() {}

    static CodeBlock windows(JavaTypes types, Bound bound) {
        ClassName windows = types.support("join.Windows");
        if (bound instanceof Bound.Sliding sliding) {
            return factory(windows, "sliding", sliding.size(), sliding.slide(), sliding.offset());
        }
        if (bound instanceof Bound.Cumulative cumulative) {
            return factory(windows, "cumulative", cumulative.size(), cumulative.step(), cumulative.offset());
        }
        Bound.Tumbling tumbling = (Bound.Tumbling) bound;
        if (tumbling.zone() == null) {
            return factory(windows, "tumbling", tumbling.size(), tumbling.offset());
        }
        return CodeBlock.of(
                "$T.localDays($T.of($S), $L)",
                windows,
                ZoneId.class,
                tumbling.zone().getId(),
                Snippets.duration(tumbling.offset()));
    }

    private static CodeBlock factory(ClassName owner, String name, Duration... lengths) {
        return CodeBlock.of(
                "$T.$L($L)",
                owner,
                name,
                Stream.of(lengths).map(Snippets::duration).collect(CodeBlock.joining(", ")));
    }
}
