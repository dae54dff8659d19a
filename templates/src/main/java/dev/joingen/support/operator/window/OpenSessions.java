package dev.joingen.support.operator.window;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The starts of the sessions that have not been emitted, which the output's watermark must stay behind.
 *
 * <p>Each start is recorded until the watermark at which its session is next examined, and then expires. So an entry
 * needs no removal, and does no harm in a subtask that lost its key in a rescale.
 */
final class OpenSessions {
    /** Starts by the watermark at which they expire. An entry is dropped if another starts earlier and expires later. */
    private final NavigableMap<Long, Long> starts = new TreeMap<>();

    void note(long start, long until) {
        Map.Entry<Long, Long> longer = starts.ceilingEntry(until);
        if (longer != null && longer.getValue() <= start) {
            return;
        }
        starts.put(until, start);
        for (Map.Entry<Long, Long> shorter = starts.lowerEntry(until);
                shorter != null && shorter.getValue() >= start;
                shorter = starts.lowerEntry(until)) {
            starts.remove(shorter.getKey());
        }
    }

    /** The earliest start among the sessions that are open at the watermark, or {@link Long#MAX_VALUE}. */
    long earliest(long watermark) {
        starts.headMap(watermark, true).clear();
        return starts.isEmpty() ? Long.MAX_VALUE : starts.firstEntry().getValue();
    }

    List<long[]> notes() {
        return starts.entrySet().stream()
                .map(note -> new long[] {note.getValue(), note.getKey()})
                .toList();
    }
}
