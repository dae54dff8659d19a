package dev.joingen.support.connector;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.Change;
import dev.joingen.support.flink.Wiring;
import dev.joingen.support.format.Column;
import dev.joingen.support.format.RowShape;
import java.util.List;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichFilterFunction;
import org.apache.flink.runtime.state.FunctionInitializationContext;
import org.apache.flink.runtime.state.FunctionSnapshotContext;
import org.apache.flink.streaming.api.checkpoint.CheckpointedFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.function.SerializableSupplier;
import org.jspecify.annotations.Nullable;

/** Holds back the results whose primary key has a NULL in it, which no table takes. */
final class WholeKeys<T> extends RichFilterFunction<Change<T>> implements CheckpointedFunction {
    private static final long serialVersionUID = 1L;

    private final String role;
    private final SerializableSupplier<RowShape<T>> shape;
    private final boolean rowsChange;
    private transient List<Column<T, ?>> key;
    private transient @Nullable HeldBackRows<T> held;

    private WholeKeys(String role, SerializableSupplier<RowShape<T>> shape, boolean rowsChange) {
        this.role = role;
        this.shape = shape;
        this.rowsChange = rowsChange;
    }

    /** Unless rows change, one that is held back is so for good, and each is named. */
    static <T> DataStream<Change<T>> only(
            DataStream<Change<T>> changes, String role, SerializableSupplier<RowShape<T>> shape, boolean rowsChange) {
        DataStream<Change<T>> whole = changes.filter(new WholeKeys<>(role, shape, rowsChange))
                .name("hold back NULL keys")
                .uid(role + ".keys");
        Wiring.followParallelism(whole, changes);
        return whole;
    }

    @Override
    public void initializeState(FunctionInitializationContext context) {}

    @Override
    public void open(OpenContext context) {
        key = shape.get().primaryKey().columns();
        held = new HeldBackRows<>(getRuntimeContext(), role, "its primary_key has a NULL in it");
    }

    @Override
    public boolean filter(Change<T> change) {
        for (Column<T, ?> column : key) {
            if (column.value(change.row()) == null) {
                note(change, requireNonNull(held));
                return false;
            }
        }
        return true;
    }

    private void note(Change<T> change, HeldBackRows<T> rows) {
        if (change.adds()) {
            rows.hold(change.row());
        } else {
            rows.release(change.row());
        }
        if (!rowsChange) {
            rows.report();
        }
    }

    @Override
    public void snapshotState(FunctionSnapshotContext context) {
        requireNonNull(held).report();
    }

    @Override
    public void close() {
        if (held != null) {
            held.report();
        }
    }
}
