package dev.joingen.support.operator.upsert;

import dev.joingen.support.Change;
import dev.joingen.support.connector.HeldBackRows;
import dev.joingen.support.operator.SelfKeyedOperator;
import dev.joingen.support.state.log.Table;
import dev.joingen.support.state.log.TableEntry;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.ListSerializer;

/** Each key's rows that have not been taken back, for a result in which several can share a primary key. The newest is the one to show. */
final class LiveRows<T> {
    private final Table<String, String, List<T>> rows;
    private final HeldBackRows<T> hidden;

    LiveRows(SelfKeyedOperator<?> operator, TypeSerializer<T> serializer, String role) throws Exception {
        rows = operator.checkpointed(
                Table.withoutNames(operator, "live", new ListSerializer<>(serializer), operator.blocks()));
        hidden = new HeldBackRows<>(operator.getRuntimeContext(), role, "a newer one has the same primary_key");
    }

    void expireThrough(long time) {
        rows.expireThrough(time);
    }

    /** Returns what the sink is to have for the key now. */
    Change<T> apply(String key, Change<T> change, long now) throws Exception {
        TableEntry<String, String, List<T>> known = rows.get(key, 0, "");
        List<T> live = known == null ? new ArrayList<>(1) : known.value();
        int index = change.adds() ? -1 : live.indexOf(change.row());
        if (change.adds()) {
            if (!live.isEmpty()) {
                hidden.hold(live.get(live.size() - 1));
            }
            live.add(change.row());
        } else if (index >= 0) {
            if (live.size() > 1) {
                hidden.release(live.get(Math.min(index, live.size() - 2)));
            }
            live.remove(index);
        }
        if (live.isEmpty()) {
            rows.remove(key, 0, "");
            return Change.delete(change.row());
        }
        put(key, live, now);
        return Change.insert(live.get(live.size() - 1));
    }

    void put(String key, List<T> live, long now) throws Exception {
        rows.put(key, 0, "", now, live);
    }

    /** Names the hidden rows in the log. */
    void report() {
        hidden.report();
    }

    void clear() throws Exception {
        rows.clear();
    }
}
