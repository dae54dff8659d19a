package dev.joingen.support.operator.lookup;

import dev.joingen.support.JobException;
import dev.joingen.support.lookup.LookupTable;
import dev.joingen.support.operator.Step;
import dev.joingen.support.operator.changelog.Delta;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.state.log.BlockPool;
import dev.joingen.support.state.log.RowTable;
import java.io.IOException;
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
    private final Step<?, B, K, L, R, ?> step;
    private final LookupOptions options;
    private final TypeSerializer<K> keys;
    private final BufferSize bufferSize;
    private transient @Nullable BlockPool blocks;
    private transient RowTable<K, R> byKey;

    /** Without keys a left row meets many rows, so they are kept as objects. */
    private transient HeapTable<K, L, R> keyless;

    private transient long loaded;

    PreloadedLookup(
            LookupTable<B> table,
            Step<?, B, K, L, R, ?> step,
            TypeSerializer<K> keys,
            LookupOptions options,
            BufferSize bufferSize) {
        this.keys = keys;
        this.bufferSize = bufferSize;
        this.table = table;
        this.step = step;
        this.options = options;
    }

    @Override
    public void open() throws Exception {
        super.open();
        blocks = BlockPool.of(this, bufferSize.bytes(this));
        byKey = new RowTable<>(keys, step.right().keptSerializer(), blocks);
        keyless = HeapTable.of(step.logic());
        load();
    }

    @Override
    public void processElement(StreamRecord<Delta<K, L>> record) throws Exception {
        Duration refresh = options.refresh;
        if (refresh != null && Duration.ofNanos(System.nanoTime() - loaded).compareTo(refresh) >= 0) {
            load();
        }
        output.collect(record.replace(new LookupResult<>(record.getValue(), find(record.getValue()))));
    }

    private List<R> find(Delta<K, L> probe) throws IOException {
        K key = probe.key();
        if (key == null) {
            return List.of();
        }
        return step.logic().hasKeys() ? byKey.get(key) : keyless.find(key, probe.row());
    }

    private void clear() {
        byKey.clear();
        keyless = HeapTable.of(step.logic());
    }

    /** A full disk is no failure of the table, and so is not tried again. */
    private void add(K key, R row) {
        try {
            if (step.logic().hasKeys()) {
                byKey.add(key, row);
            } else {
                keyless.add(key, row);
            }
        } catch (IOException e) {
            throw new JobException("cannot preload " + step.right().name() + ": " + e.getMessage());
        }
    }

    private void load() throws InterruptedException {
        try (TableClient<B, K, R> client = new TableClient<>(table, step.right(), options)) {
            client.scan(this::clear, this::add);
        }
        loaded = System.nanoTime();
    }

    @Override
    public void close() throws Exception {
        IOUtils.closeAll(super::close, blocks);
    }
}
