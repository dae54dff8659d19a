package dev.joingen.support;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** An input as the changes to its rows. */
public record Changes<I>(Input<I> input) implements Input<Change<I>> {
    @Override
    public String name() {
        return input.name();
    }

    @Override
    public TypeInformation<Change<I>> type() {
        return Change.type(input.rows());
    }

    @Override
    public TypeSerializer<Change<I>> rows() {
        return Change.serializer(input.rows());
    }

    /** A deletion by primary key may have no other field, so the filter cannot judge it. */
    @Override
    public boolean accepts(Change<I> change) {
        return (!change.adds() && !input.primaryKey(change.row()).isEmpty()) || input.accepts(change.row());
    }

    @Override
    public boolean wants(Change<I> change) {
        return accepts(change) || input.wants(change.row());
    }

    @Override
    public @Nullable String timeField() {
        return input.timeField();
    }

    @Override
    public @Nullable Instant time(Change<I> change) {
        return change.kind() == RowKind.DELETE && change.at() != null ? change.at() : input.time(change.row());
    }

    @Override
    public Duration delay() {
        return input.delay();
    }

    @Override
    public @Nullable Duration idle() {
        return input.idle();
    }

    @Override
    public @Nullable Drift drift() {
        return input.drift();
    }

    @Override
    public boolean stampedOnArrival() {
        return input.stampedOnArrival();
    }

    @Override
    public Change<I> stamped(Change<I> change, Instant time) {
        return new Change<>(change.kind(), input.stamped(change.row(), time));
    }

    @Override
    public List<@Nullable Object> primaryKey(Change<I> change) {
        return input.primaryKey(change.row());
    }

    @Override
    public boolean changing() {
        return input.changing();
    }

    @Override
    public boolean holdsVersions() {
        return input.holdsVersions();
    }

    /** Only a temporal join needs to know when a row was deleted. */
    @Override
    public @Nullable String problem(Change<I> change) {
        return change.adds() || holdsVersions() ? Input.super.problem(change) : keyProblem(change);
    }
}
