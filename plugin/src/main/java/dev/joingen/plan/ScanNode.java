package dev.joingen.plan;

import dev.joingen.model.Formula;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One of the spec's inputs, as the join is given it.
 *
 * @param ordered whether the order of arrival decides between rows that have the same time
 * @param readAs the earlier input whose source a job reads for this one too, or null
 * @param sharesTopicOf the first of several inputs that take their tables from one topic, which may be this one, or null
 * @param maxDrift how far its watermark may run ahead of the others', or null if they are not aligned
 */
public record ScanNode(
        InputPlan side,
        boolean ordered,
        @Nullable InputPlan readAs,
        @Nullable String sharesTopicOf,
        @Nullable Duration maxDrift)
        implements Node {

    @Override
    public List<Node> inputs() {
        return List.of();
    }

    @Override
    public Optional<String> uid() {
        return Optional.empty();
    }

    @Override
    public String sentence() {
        if (sharesTopicOf != null) {
            return "Reads " + side.input().name() + " from a topic that is read once for all its tables.";
        }
        return "Reads " + side.input().name()
                + (readAs == null
                        ? "."
                        : " from the source of " + readAs.input().name() + ", which is read once.");
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.scan(this);
    }

    @Override
    public Stream<Formula> formulas() {
        return Stream.concat(
                side.input().computed().values().stream(),
                Stream.ofNullable(side.input().filter()));
    }

    @Override
    public Optional<String> ownClass() {
        return side instanceof SharedInput ? Optional.of(side.step().className()) : Optional.empty();
    }

    /** Whether one source serves both inputs. */
    boolean hasReaderOf(ScanNode other) {
        return reader().equals(other.reader());
    }

    private String reader() {
        return sharesTopicOf != null
                ? sharesTopicOf
                : (readAs != null ? readAs : side).input().name();
    }
}
