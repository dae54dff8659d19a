package dev.joingen.support.operator.lookup;

import dev.joingen.support.lookup.LookupTable;
import dev.joingen.support.operator.JoinSide;
import dev.joingen.support.operator.changelog.Delta;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.state.log.Blocks;
import dev.joingen.support.state.log.RowTable;
import java.time.Duration;
import java.util.List;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** Finds rows in a copy of the whole table, which each subtask has. It is read anew for the first row after a refresh is due. */
final class PreloadedLookup<B, K, L, R> extends AbstractStreamOperator<LookupResult<K, L, R>>
        implements OneInputStreamOperator<Delta<K, L>, LookupResult<K, L, R>> {
    private static final long serialVersionUID = 1L;

    private final LookupTable<B> table;
    private final JoinSide<B, K, R> side;
    private final LookupOptions options;
    private final TypeSerializer<K> keys;
    private final BufferSize bufferSize;
    private transient @Nullable Blocks blocks;
    private transient RowTable<K, R> rows;
    private transient long loaded;

    PreloadedLookup(
            LookupTable<B> table,
            JoinSide<B, K, R> side,
            TypeSerializer<K> keys,
            LookupOptions options,
            BufferSize bufferSize) {
        this.keys = keys;
        this.bufferSize = bufferSize;
        this.table = table;
        this.side = side;
        this.options = options;
    }

    @Override
    public void open() throws Exception {
        super.open();
        blocks = Blocks.of(this, bufferSize.bytes(this));
        rows = new RowTable<>(keys, side.keptSerializer(), blocks);
        load();
    }

    @Override
    public void processElement(StreamRecord<Delta<K, L>> record) throws Exception {
        Duration refresh = options.refresh;
        if (refresh != null && Duration.ofNanos(System.nanoTime() - loaded).compareTo(refresh) >= 0) {
            load();
        }
        K key = record.getValue().key();
        output.collect(record.replace(new LookupResult<>(record.getValue(), key == null ? List.of() : rows.get(key))));
    }

    private void load() throws InterruptedException {
        try (TableClient<B, K, R> client = new TableClient<>(table, side, options)) {
            client.copyInto(rows);
        }
        loaded = System.nanoTime();
    }

    @Override
    public void close() throws Exception {
        IOUtils.closeAll(super::close, blocks);
    }
}
