package dev.joingen.support.operator.lookup;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.lookup.LookupTable;
import dev.joingen.support.operator.JoinSide;
import dev.joingen.support.operator.changelog.Delta;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.operators.MailboxExecutor;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.BoundedOneInput;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamElement;
import org.apache.flink.streaming.runtime.streamrecord.StreamElementSerializer;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Finds each row's partners in a cache, or else by asking the table for a batch of keys. A row whose key is cached goes straight on. The
 * others wait, are part of a checkpoint, and hold back the watermarks behind them. Rows with one key share a request.
 */
final class LookupOperator<B, K, L, R> extends AbstractStreamOperator<LookupResult<K, L, R>>
        implements OneInputStreamOperator<Delta<K, L>, LookupResult<K, L, R>>, BoundedOneInput {
    private static final long serialVersionUID = 1L;

    /** The most keys in one request. */
    private static final int BATCH = 256;

    private static final int WAITING_FOR_EACH_CONNECTION = 4 * BATCH;

    /** How long a key waits for its batch to fill. A request costs both ends as much as some dozens of keys do. */
    private static final long LINGER_MILLIS = 5;

    /** The name and the layout of the state are those of Flink's asynchronous operator, in which savepoints of format 1 have it. */
    private static final String STATE = "_async_wait_operator_state_";

    private final LookupTable<B> table;
    private final JoinSide<B, K, R> side;
    private final LookupOptions options;
    private final boolean inOrder;

    private transient MailboxExecutor mailbox;
    private transient ListState<StreamElement> saved;
    private transient LookupCache<K, R> cache;
    private transient @Nullable TableRequests<B, K, R> requests;

    /** In the order of their arrival, from the first that has no answer yet. */
    private transient Deque<Waiting<K, L, R>> queue;

    /** The latest row of each key that is being looked up. */
    private transient Map<K, Waiting<K, L, R>> byKey;

    private transient List<K> unsent;
    private transient int underWay;
    private transient boolean lingers;

    private static final class Waiting<K, L, R> {
        final StreamRecord<Delta<K, L>> row;

        @Nullable
        List<R> found;

        /** How many answers have lacked its key. */
        int misses;

        /** The row before it that waits for the same key. */
        @Nullable
        Waiting<K, L, R> earlier;

        /** The last watermark that came before the next waiting row. */
        @Nullable
        Watermark behind;

        Waiting(StreamRecord<Delta<K, L>> row, @Nullable List<R> found) {
            this.row = row.copy(row.getValue());
            this.found = found;
        }
    }

    LookupOperator(LookupTable<B> table, JoinSide<B, K, R> side, LookupOptions options, boolean inOrder) {
        this.table = table;
        this.side = side;
        this.options = options;
        this.inOrder = inOrder;
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        super.initializeState(context);
        TypeSerializer<Delta<K, L>> rows = getOperatorConfig().getTypeSerializerIn(0, getUserCodeClassloader());
        saved = context.getOperatorStateStore()
                .getListState(new ListStateDescriptor<>(STATE, new StreamElementSerializer<>(rows)));
    }

    @Override
    public void open() throws Exception {
        super.open();
        mailbox = getContainingTask()
                .getMailboxExecutorFactory()
                .createExecutor(getOperatorConfig().getChainIndex());
        cache = LookupCache.measured(options, getMetricGroup());
        requests = new TableRequests<>(table, side, options);
        queue = new ArrayDeque<>();
        byKey = new HashMap<>();
        unsent = new ArrayList<>();
        for (StreamElement element : saved.get()) {
            if (element.isRecord()) {
                take(element.asRecord());
            }
        }
    }

    @Override
    public void processElement(StreamRecord<Delta<K, L>> row) throws InterruptedException {
        take(row);
        while (queue.size() >= (long) WAITING_FOR_EACH_CONNECTION * options.concurrency) {
            awaitAnswer();
        }
    }

    private void take(StreamRecord<Delta<K, L>> row) {
        K key = row.getValue().key();
        List<R> known = key == null ? List.of() : cache.get(key);
        if (known != null && (!inOrder || queue.isEmpty())) {
            emit(row, known);
            return;
        }
        Waiting<K, L, R> waiting = new Waiting<>(row, known);
        queue.add(waiting);
        if (known == null && key != null) {
            waiting.earlier = byKey.put(key, waiting);
            if (waiting.earlier == null) {
                ask(key);
            }
        }
    }

    private void ask(K key) {
        unsent.add(key);
        if (unsent.size() == BATCH) {
            send();
        } else {
            linger();
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private void linger() {
        if (!lingers && !unsent.isEmpty()) {
            lingers = true;
            getProcessingTimeService()
                    .registerTimer(getProcessingTimeService().getCurrentProcessingTime() + LINGER_MILLIS, time -> {
                        lingers = false;
                        sendIfAConnectionIsFree();
                    });
        }
    }

    private void sendIfAConnectionIsFree() {
        if (!unsent.isEmpty() && underWay < options.concurrency) {
            send();
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private void send() {
        List<K> keys = unsent;
        unsent = new ArrayList<>();
        underWay++;
        requireNonNull(requests)
                .find(keys)
                .whenComplete((found, failure) -> mailbox.execute(
                        () -> {
                            if (failure != null) {
                                ExceptionUtils.rethrow(failure);
                            }
                            answer(keys, found);
                        },
                        "a lookup's answer"));
    }

    private void answer(List<K> keys, Map<K, List<R>> found) throws Exception {
        underWay--;
        linger();
        for (K key : keys) {
            List<R> rows = found.getOrDefault(key, List.of());
            cache.put(key, rows);
            tell(key, rows);
        }
        for (Waiting<K, L, R> first = queue.peek(); first != null && first.found != null; first = queue.peek()) {
            queue.remove();
            emit(first.row, first.found);
            if (first.behind != null) {
                super.processWatermark(first.behind);
            }
        }
    }

    /** After a miss, the rows that have attempts left go on waiting. Those are the key's latest. */
    @SuppressWarnings("FutureReturnValueIgnored")
    private void tell(K key, List<R> rows) {
        Waiting<K, L, R> latest = byKey.remove(key);
        Waiting<K, L, R> waiting = latest;
        Waiting<K, L, R> oldestUntold = null;
        for (;
                waiting != null && rows.isEmpty() && ++waiting.misses < options.missAttempts;
                waiting = waiting.earlier) {
            oldestUntold = waiting;
        }
        for (; waiting != null; waiting = waiting.earlier) {
            waiting.found = rows;
        }
        if (latest != null && oldestUntold != null) {
            oldestUntold.earlier = null;
            byKey.put(key, latest);
            getProcessingTimeService()
                    .registerTimer(
                            getProcessingTimeService().getCurrentProcessingTime() + options.missPause.toMillis(),
                            time -> ask(key));
        }
    }

    private void emit(StreamRecord<Delta<K, L>> row, List<R> found) {
        output.collect(row.replace(new LookupResult<>(row.getValue(), found)));
    }

    private void awaitAnswer() throws InterruptedException {
        sendIfAConnectionIsFree();
        mailbox.yield();
    }

    @Override
    public void processWatermark(Watermark watermark) throws Exception {
        if (queue.isEmpty()) {
            super.processWatermark(watermark);
        } else {
            queue.getLast().behind = watermark;
        }
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        super.snapshotState(context);
        saved.update(queue.stream().<StreamElement>map(waiting -> waiting.row).toList());
    }

    @Override
    public void prepareSnapshotPreBarrier(long checkpoint) throws InterruptedException {
        // A barrier must not come between the two halves of an update, or a sink would be given the first alone.
        if (inOrder) {
            awaitAll();
        }
    }

    @Override
    public void endInput() throws InterruptedException {
        awaitAll();
    }

    private void awaitAll() throws InterruptedException {
        while (!queue.isEmpty()) {
            awaitAnswer();
        }
    }

    @Override
    public void close() throws Exception {
        if (requests != null) {
            requests.close();
        }
        super.close();
    }
}
