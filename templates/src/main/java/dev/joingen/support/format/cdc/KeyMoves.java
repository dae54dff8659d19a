package dev.joingen.support.format.cdc;

import dev.joingen.support.Change;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.input.Input;
import dev.joingen.support.input.RowChecks;
import dev.joingen.support.input.StateKeys;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.StateTtlConfig;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.base.array.LongPrimitiveArraySerializer;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.types.RowKind;
import org.apache.flink.util.Collector;
import org.apache.flink.util.function.SerializableSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Puts a row's move away from its primary key in order with that key's other changes.
 *
 * <p>Canal and Maxwell choose an update's partition by the new key. So the move can be read before the row that it is about, or after
 * another row has taken the old key. The row that moves is known by a hash of its columns, and by its time in the log.
 */
final class KeyMoves<R> extends KeyedProcessFunction<String, Change<R>, Change<R>> {
    private static final long serialVersionUID = 1L;

    /** How far one partition may be read behind another, by the wall clock. */
    private static final Duration MEMORY = Duration.ofDays(1);

    private static final int HASH = 0;
    private static final int TIME = 1;

    private final Input<R> input;
    private final SerializableSupplier<RowShape<R>> shapes;
    private transient RowShape<R> shape;

    /** The key's newest row. */
    private transient ValueState<long[]> newest;

    /** A row that has moved away, and has not been read yet. */
    private transient ValueState<long[]> awaited;

    KeyMoves(Input<R> input, SerializableSupplier<RowShape<R>> shapes) {
        this.input = input;
        this.shapes = shapes;
    }

    /** A temporal join orders its versions by their times itself. */
    static boolean canCross(Input<?> input, RowShape<?> shape) {
        return shape.hasPrimaryKey() && !input.has(Input.Trait.VERSIONS);
    }

    /** The change as this function takes it: with its time, and as an {@code UPDATE_BEFORE} if it is a move. */
    static <R> Change<R> marked(Change<R> change, Operation operation, @Nullable Instant at) {
        boolean isMove = operation == Operation.UPDATE && !change.adds();
        return new Change<>(isMove ? RowKind.UPDATE_BEFORE : change.kind(), change.row(), at);
    }

    static <R> DataStream<Change<R>> ordered(
            DataStream<Change<R>> changes, Input<R> input, SerializableSupplier<RowShape<R>> shape) {
        return changes.keyBy(change -> StateKeys.of(input.primaryKey(change.row())), Types.STRING)
                .process(new KeyMoves<>(input, shape), changes.getType())
                .name("order the keys of " + input.name())
                .uid(input.name() + ".moves");
    }

    @Override
    public void open(OpenContext context) {
        shape = shapes.get();
        newest = state("newest");
        awaited = state("awaited");
    }

    private ValueState<long[]> state(String name) {
        ValueStateDescriptor<long[]> descriptor =
                new ValueStateDescriptor<>(name, LongPrimitiveArraySerializer.INSTANCE);
        descriptor.enableTimeToLive(StateTtlConfig.newBuilder(MEMORY).build());
        return getRuntimeContext().getState(descriptor);
    }

    @Override
    public void processElement(Change<R> change, Context context, Collector<Change<R>> out) throws IOException {
        if (!input.concerns(change.row())) {
            out.collect(change);
            return;
        }
        long[] row = {StateKeys.of(TableColumns.of(change.row(), shape)).hashCode(), RowChecks.timestamp(change.at())};
        if (change.kind() == RowKind.UPDATE_BEFORE && hasOtherRow(row)) {
            return;
        }
        if (change.adds() && !hasMovedAway(row)) {
            newest.update(row);
            out.collect(change);
        } else {
            newest.clear();
            out.collect(new Change<>(RowKind.DELETE, change.row(), change.at()));
        }
    }

    /** Whether the key's row is no older than the one that moves, and is another. Unless it is that one, that one is awaited. */
    private boolean hasOtherRow(long[] moving) throws IOException {
        long[] present = newest.value();
        if (present != null && present[HASH] == moving[HASH] && present[TIME] <= moving[TIME]) {
            return false;
        }
        awaited.update(moving);
        return present != null && present[TIME] >= moving[TIME];
    }

    private boolean hasMovedAway(long[] added) throws IOException {
        long[] moved = awaited.value();
        if (moved == null || added[TIME] > moved[TIME] || added[HASH] != moved[HASH]) {
            return false;
        }
        awaited.clear();
        return true;
    }
}
