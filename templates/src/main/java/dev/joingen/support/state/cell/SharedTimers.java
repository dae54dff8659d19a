package dev.joingen.support.state.cell;

import dev.joingen.support.state.KeyGroupLists;
import dev.joingen.support.state.KeyedEntry;
import java.util.Comparator;
import java.util.List;
import org.apache.flink.streaming.api.operators.InternalTimer;
import org.apache.flink.streaming.api.operators.InternalTimerService;

/** When the cells that have left the buffer are due. Cells that are due at about the same time share one list and one
 * Flink timer, since each timer is an entry in RocksDB. */
final class SharedTimers<K, V> {
    private static final int LONGEST_LIST = 512;

    /** The buffer takes over a list's entries that are not due yet, so a list of different times is kept short. */
    private static final int LONGEST_MIXED_LIST = 32;

    private final KeyGroupLists<K, V> lists;
    private final InternalTimerService<Long> timers;

    SharedTimers(KeyGroupLists<K, V> lists, InternalTimerService<Long> timers) {
        this.lists = lists;
        this.timers = timers;
    }

    void set(List<KeyedEntry<K, V>> entries) throws Exception {
        for (List<KeyedEntry<K, V>> group : lists.byGroup(entries).values()) {
            group.sort(Comparator.comparingLong(KeyedEntry::due));
            for (int from = 0, to; from < group.size(); from = to) {
                KeyedEntry<K, V> first = group.get(from);
                to = Math.min(group.size(), from + LONGEST_MIXED_LIST);
                while (to < Math.min(group.size(), from + LONGEST_LIST)
                        && group.get(to).due() == first.due()) {
                    to++;
                }
                lists.add(first.key(), first.due(), group.subList(from, to));
                timers.registerEventTimeTimer(first.due(), first.due());
            }
        }
    }

    /** All entries of the timer's list, the first of which is due. They are no longer set. */
    List<KeyedEntry<K, V>> take(InternalTimer<K, Long> timer) throws Exception {
        return lists.take(timer.getKey(), timer.getNamespace());
    }
}
