package dev.joingen.support.operator;

import dev.joingen.support.Printable;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Names in the log the keys that slow a subtask of a join down: each once, and only the first few. */
public final class BusyKeyLogger {
    private static final Logger LOG = LoggerFactory.getLogger(BusyKeyLogger.class);
    private static final int MOST_KEYS_NAMED = 10;
    private static final long MANY_CANDIDATES = 10_000;
    private static final long MANY_PAIRS = 1_000_000;

    /** A prime, so that keys which take turns are sampled evenly. */
    private static final int ROWS_PER_SAMPLE = 251;

    private static final int SAMPLES = 400;
    private static final String FAN_OUT_ADVICE =
            "If that key stands for an unknown value, drop it with the input's filter. Otherwise add a key, or narrow the bound.";

    private final String step;
    private final boolean hasKeys;
    private final boolean parallel;
    private final Set<Object> named = new HashSet<>();
    private final Map<Object, Integer> sampled = new HashMap<>();
    private int untilSample = ROWS_PER_SAMPLE;
    private int samples;

    public BusyKeyLogger(Step<?, ?, ?, ?, ?, ?> step, RuntimeContext context) {
        this.step = step.name();
        this.hasKeys = step.logic().hasKeys();
        this.parallel = context.getTaskInfo().getNumberOfParallelSubtasks() > 1;
    }

    /** For each row that arrives. A key's share of them matters only where other subtasks could take some. */
    public void onRow(Object key) {
        if (parallel && --untilSample == 0) {
            untilSample = ROWS_PER_SAMPLE;
            sample(key);
        }
    }

    private void sample(Object key) {
        sampled.merge(key, 1, Integer::sum);
        if (++samples < SAMPLES) {
            return;
        }
        Map.Entry<Object, Integer> busiest = Collections.max(sampled.entrySet(), Map.Entry.comparingByValue());
        if (busiest.getValue() > SAMPLES / 2 && isNews(busiest.getKey())) {
            LOG.warn(
                    "{}: the key {} has about {}% of this subtask's rows, and a greater parallelism will not spread them."
                            + " If that key stands for an unknown value, drop it with the input's filter.",
                    step, shown(busiest.getKey()), 100 * busiest.getValue() / SAMPLES);
        }
        sampled.clear();
        samples = 0;
    }

    /** For a row that has been compared with so many rows of the other input. */
    public void onCompared(Object key, long candidates) {
        if (candidates >= MANY_CANDIDATES && isNews(key)) {
            LOG.warn(
                    "{}: one row of the key {} was compared with {} rows. {}",
                    step,
                    shown(key),
                    candidates,
                    FAN_OUT_ADVICE);
        }
    }

    /** For a window in which each left row is compared with each right row. */
    public void onWindow(Object key, int lefts, int rights) {
        if ((long) lefts * rights >= MANY_PAIRS && isNews(key)) {
            LOG.warn(
                    "{}: in one window, the key {} has at least {} left rows to compare with {} right rows. {}",
                    step,
                    shown(key),
                    lefts,
                    rights,
                    FAN_OUT_ADVICE);
        }
    }

    private boolean isNews(Object key) {
        return hasKeys && named.size() < MOST_KEYS_NAMED && named.add(key);
    }

    private static String shown(Object key) {
        return Printable.quoted(key.toString());
    }
}
