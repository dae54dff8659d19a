package dev.joingen.plan;

import static java.util.Objects.requireNonNull;

import dev.joingen.model.Endpoint;
import dev.joingen.model.Field;
import dev.joingen.model.Setting;
import dev.joingen.relation.CheckedSpec;
import dev.joingen.relation.Input;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Plans how each input is read: in which order, from whose source, and how far ahead of the others. */
final class SourcePlanner {
    private static final Duration NO_LIMIT = Duration.ofDays(365L * 10_000);

    private final CheckedSpec spec;

    /** The first stream that is read in each way. */
    private final Map<List<?>, InputPlan> firstReaders = new HashMap<>();

    SourcePlanner(CheckedSpec spec) {
        this.spec = spec;
    }

    /** To be called in the order of the inputs.  */
    ScanNode scan(InputPlan side) {
        boolean ordered = side.input().dedupe() != null || spec.usage().isOrdered(side.input());
        InputPlan first = spec.hasJob() && side.role() == SidePlan.Role.STREAM
                ? firstReaders.putIfAbsent(reading(side.input(), ordered), side)
                : null;
        return new ScanNode(
                side, ordered, first, first == null ? firstOfTopic(side.input()) : null, maxDrift(side.input()));
    }

    private @Nullable String firstOfTopic(Input input) {
        Optional<Map<String, Setting>> topic = sharedReading(input);
        List<Input> readers = spec.inputs().stream()
                .filter(other -> topic.isPresent() && topic.equals(sharedReading(other)))
                .toList();
        long tables = readers.stream()
                .map(reader -> requireNonNull(reader.source()).text("table"))
                .distinct()
                .count();
        return tables > 1 ? readers.get(0).name() : null;
    }

    /** The options that decide which messages an input gets. It is empty if the input needs a reader of its own, for its watermarks. */
    private Optional<Map<String, Setting>> sharedReading(Input input) {
        Endpoint source = input.source();
        if (!spec.hasJob()
                || source == null
                || source.kind() != Endpoint.Kind.KAFKA
                || !source.history().isEmpty()
                || source.text("table").isEmpty()
                || input.time() != null
                || spec.usage().isFollowedTable(input)) {
            return Optional.empty();
        }
        Map<String, Setting> options = new HashMap<>(source.options());
        options.keySet().retainAll(Set.of("kafka", "servers", "properties", "group", "start", "stop"));
        return Optional.of(options);
    }

    /** Two inputs share a source if all of this is equal. */
    private static List<?> reading(Input input, boolean ordered) {
        Endpoint source = requireNonNull(input.source());
        Input.Time time = input.time();
        return Arrays.asList(
                source.withHistory()
                        .map(part -> List.of(part.kind(), part.options()))
                        .toList(),
                ordered,
                input.given().stream()
                        .map(field -> Arrays.asList(
                                field.name(),
                                field.type(),
                                field.nullable(),
                                field.format(),
                                field.from(),
                                field.metadata()))
                        .toList(),
                input.primaryKey().stream().map(Field::name).toList(),
                time == null
                        ? null
                        : Arrays.asList(
                                time.field().isComputed()
                                        ? time.field()
                                        : time.field().name(),
                                time.delay(),
                                time.idle(),
                                time.maxDrift(),
                                time.maxAhead()));
    }

    /** An input without a {@code max_drift} is never paused, but the others must know its watermark. */
    private @Nullable Duration maxDrift(Input input) {
        boolean aligns = spec.inputs().stream()
                .anyMatch(any -> any.time() != null && any.time().maxDrift() != null);
        return !aligns || spec.usage().isFollowedTable(input) || input.time() == null || input.isStampedOnArrival()
                ? null
                : Objects.requireNonNullElse(input.time().maxDrift(), NO_LIMIT);
    }
}
