package dev.joingen.support.state;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.runtime.state.KeyedStateBackend;
import org.apache.flink.runtime.state.internal.InternalListState;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;

/**
 * Lists in keyed state, by key and number. Each access sets Flink's current key.
 *
 * <p>A backend that keeps what it is given gets the values in their binary form. Its garbage collector then has fewer objects to move,
 * and its checkpoints, each of which writes everything, only copy bytes.
 */
public final class PackedLists<K, T> {
    private final AbstractStreamOperator<?> operator;
    private final String name;
    private final TypeSerializer<T> values;
    private final InternalListState<K, Long, Packed<T>> lists;
    private final boolean binary;
    private final DataOutputSerializer out = new DataOutputSerializer(256);
    private final DataInputDeserializer in = new DataInputDeserializer();

    @SuppressWarnings("unchecked")
    public PackedLists(AbstractStreamOperator<?> operator, String name, TypeSerializer<T> values) throws Exception {
        KeyedStateBackend<K> backend = operator.getKeyedStateBackend();
        ListState<Packed<T>> state = backend.getOrCreateKeyedState(
                LongSerializer.INSTANCE, new ListStateDescriptor<>(name, Packed.Serializer.givingObjects(values)));
        this.operator = operator;
        this.name = name;
        this.values = values;
        this.lists = (InternalListState<K, Long, Packed<T>>) state;
        this.binary = !backend.isSafeToReuseKVState();
    }

    public List<T> get(K key, long number) throws Exception {
        Iterable<Packed<T>> saved = at(key, number).get();
        if (saved == null) {
            return List.of();
        }
        List<T> list = new ArrayList<>(2);
        for (Packed<T> packed : saved) {
            list.add(unpack(packed));
        }
        return list;
    }

    public void replace(K key, long number, List<T> list) throws Exception {
        List<Packed<T>> packed = new ArrayList<>(list.size());
        for (T value : list) {
            packed.add(pack(value));
        }
        at(key, number).update(packed);
    }

    /** The list's one value is given in its binary form. */
    public void replaceWithBinary(K key, long number, byte[] value) throws Exception {
        at(key, number).update(List.of(new Packed.Binary<>(value)));
    }

    /** Takes a list with its key and number. */
    public interface Taker<K, T> {
        void take(K key, long number, List<T> list) throws Exception;
    }

    /** Hands over every list, and removes it. */
    public void drain(Taker<K, T> taker) throws Exception {
        try (Stream<Tuple2<K, Long>> all = operator.<K>getKeyedStateBackend().getKeysAndNamespaces(name)) {
            // The heap backend must not change while it lists its keys. The others list a snapshot, which may not fit
            // the heap.
            Iterator<Tuple2<K, Long>> places = binary ? all.toList().iterator() : all.iterator();
            while (places.hasNext()) {
                Tuple2<K, Long> place = places.next();
                taker.take(place.f0, place.f1, get(place.f0, place.f1));
                clear(place.f0, place.f1);
            }
        }
    }

    public void clear(K key, long number) {
        at(key, number).clear();
    }

    private ListState<Packed<T>> at(K key, long number) {
        operator.setCurrentKey(key);
        lists.setCurrentNamespace(number);
        return lists;
    }

    private Packed<T> pack(T value) throws IOException {
        if (!binary) {
            return new Packed.Plain<>(value);
        }
        out.clear();
        values.serialize(value, out);
        return new Packed.Binary<>(out.getCopyOfBuffer());
    }

    private T unpack(Packed<T> packed) throws IOException {
        if (packed instanceof Packed.Plain<T> plain) {
            return plain.value();
        }
        in.setBuffer(((Packed.Binary<T>) packed).bytes);
        return values.deserialize(in);
    }
}
