package dev.joingen.support;

import dev.joingen.support.join.EventTime;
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

    /** A row is not deleted before its own time. MySQL logs a deletion's time in whole seconds, which can make it seem so. */
    @Override
    public @Nullable Instant time(Change<I> change) {
        Instant own = input.time(change.row());
        Instant deleted = change.kind() == RowKind.DELETE ? change.at() : null;
        return deleted == null || (EventTime.usable(own) && deleted.isBefore(own)) ? own : deleted;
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
    public @Nullable Duration maxAhead() {
        return input.maxAhead();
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
