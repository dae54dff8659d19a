package dev.joingen.support.connector;

import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** Which jobs are still reading a history. A job's enumerators all run in its JobManager, where they meet here. Thread-safe. */
public final class HistoriesUnderWay {
    private static final Map<Object, UUID> JOBS_BY_ENUMERATOR = new ConcurrentHashMap<>();

    private HistoriesUnderWay() {}

    public static void begin(Object enumerator, UUID job) {
        JOBS_BY_ENUMERATOR.put(enumerator, job);
    }

    public static void end(Object enumerator) {
        JOBS_BY_ENUMERATOR.remove(enumerator);
    }

    public static boolean anyIn(UUID job) {
        return JOBS_BY_ENUMERATOR.containsValue(job);
    }
}
