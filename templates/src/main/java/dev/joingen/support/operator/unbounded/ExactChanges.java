package dev.joingen.support.operator.unbounded;

import dev.joingen.support.Change;
import dev.joingen.support.input.Input;
import dev.joingen.support.join.JoinOptions;
import dev.joingen.support.operator.JoinSide;
import dev.joingen.support.operator.OperatorNames;
import dev.joingen.support.operator.changelog.Delta;
import dev.joingen.support.operator.changelog.RetentionPolicy;
import dev.joingen.support.serial.RowSerializer;
import java.util.List;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.BooleanSerializer;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.types.RowKind;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/** Makes a changing input's changes exact for a block: each retraction brings the whole row that goes, and that row came before. */
public final class ExactChanges {
    private ExactChanges() {}

    /** The step's name begins the operators' names and UIDs. */
    public static <I> DataStream<Change<I>> of(
            String step,
            Input<I> input,
            RowSerializer<I> rows,
            DataStream<Change<I>> changes,
            RetentionPolicy retention,
            JoinOptions options) {
        OperatorNames names = OperatorNames.after(changes, step, options);
        DataStream<Delta<Boolean, I>> exact = ChangelogNormalizer.exact(
                names,
                BooleanSerializer.INSTANCE,
                changes,
                new WholeRows<>(input, rows),
                retention.over(changes, changes),
                false,
                "exact");
        return names.named(
                exact.flatMap(ExactChanges::emit, Change.type(rows)), "changes", "changes of " + input.name());
    }

    private static <I> void emit(Delta<Boolean, I> delta, Collector<Change<I>> out) {
        I before = delta.before();
        I after = delta.after();
        if (before != null && !before.equals(after)) {
            out.collect(new Change<>(after == null ? RowKind.DELETE : RowKind.UPDATE_BEFORE, before));
        }
        if (after != null && !after.equals(before)) {
            out.collect(new Change<>(before == null ? RowKind.INSERT : RowKind.UPDATE_AFTER, after));
        }
    }

    /** The input as a join's side that keeps every field, under one key. */
    private record WholeRows<I>(Input<I> input, RowSerializer<I> keptSerializer) implements JoinSide<I, Boolean, I> {
        @Override
        public String name() {
            return input.name();
        }

        @Override
        public TypeInformation<I> type() {
            return input.type();
        }

        @Override
        public TypeSerializer<I> serializer() {
            return input.serializer();
        }

        @Override
        public boolean has(Trait trait) {
            return input.has(trait);
        }

        @Override
        public boolean accepts(I row) {
            return input.accepts(row);
        }

        @Override
        public boolean concerns(I row) {
            return input.concerns(row);
        }

        @Override
        public List<@Nullable Object> primaryKey(I row) {
            return input.primaryKey(row);
        }

        @Override
        public Boolean key(I row) {
            return true;
        }

        @Override
        public I keep(I row, long time) {
            return row;
        }
    }
}
