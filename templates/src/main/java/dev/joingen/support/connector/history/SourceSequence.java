package dev.joingen.support.connector.history;

import dev.joingen.support.job.SourceRecord;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.core.io.SimpleVersionedSerialization;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;

/**
 * Reads its sources one after another. The next begins once a checkpoint has seen every reader at the end of the last, so no change overtakes
 * the row that it replaces, and no failure leads back into a source that is closed. Flink's {@code HybridSource} promises neither.
 *
 * @param first the source with which a job without state begins
 * @param inOneReader for each history, whether its splits must be read one after another
 */
record SourceSequence<T>(
        List<Source<SourceRecord<T>, ?, ?>> sources,
        int first,
        UUID job,
        List<Boolean> inOneReader,
        boolean hasCheckpoints)
        implements Source<SourceRecord<T>, SourceSequence.Split, SourceSequence.Progress> {
    /** A split of the source that has this index. */
    record Split(int source, SourceSplit split) implements SourceSplit {
        @Override
        public String splitId() {
            return split.splitId();
        }
    }

    /** The index of the current source, and its enumerator's state. */
    record Progress(int source, Object state) {}

    /** Tells a reader which source is the current one. */
    record Begin(int source) implements SourceEvent {}

    /** Flink's own signal would hold for all later sources too. */
    record NoMoreSplits() implements SourceEvent {}

    /** A reader has given all its records of the current source. */
    record Finished() implements SourceEvent {}

    /** Each source gets back only the splits and the state that it has made. */
    @SuppressWarnings("unchecked")
    Source<SourceRecord<T>, SourceSplit, Object> get(int index) {
        return (Source<SourceRecord<T>, SourceSplit, Object>) sources.get(index);
    }

    boolean isHistory(int index) {
        return index < sources.size() - 1;
    }

    @Override
    public Boundedness getBoundedness() {
        return get(sources.size() - 1).getBoundedness();
    }

    @Override
    public SourceReader<SourceRecord<T>, Split> createReader(SourceReaderContext context) {
        return new SequenceReader<>(this, context);
    }

    @Override
    public SplitEnumerator<Split, Progress> createEnumerator(SplitEnumeratorContext<Split> context) throws Exception {
        return new SequenceEnumerator(this, context, first, null);
    }

    @Override
    public SplitEnumerator<Split, Progress> restoreEnumerator(SplitEnumeratorContext<Split> context, Progress saved)
            throws Exception {
        return new SequenceEnumerator(this, context, saved.source(), saved.state());
    }

    @Override
    public SimpleVersionedSerializer<Split> getSplitSerializer() {
        return new Indexed<>(index -> get(index).getSplitSerializer(), Split::source, Split::split, Split::new);
    }

    @Override
    public SimpleVersionedSerializer<Progress> getEnumeratorCheckpointSerializer() {
        return new Indexed<>(
                index -> get(index).getEnumeratorCheckpointSerializer(),
                Progress::source,
                Progress::state,
                Progress::new);
    }

    /** Writes a source's index, and then a value in that source's own form. */
    private record Indexed<W, V>(
            IntFunction<SimpleVersionedSerializer<V>> serializers,
            ToIntFunction<W> index,
            Function<W, V> value,
            BiFunction<Integer, V, W> whole)
            implements SimpleVersionedSerializer<W> {
        @Override
        public int getVersion() {
            return 1;
        }

        @Override
        public byte[] serialize(W indexed) throws IOException {
            DataOutputSerializer out = new DataOutputSerializer(256);
            out.writeInt(index.applyAsInt(indexed));
            SimpleVersionedSerialization.writeVersionAndSerialize(
                    serializers.apply(index.applyAsInt(indexed)), value.apply(indexed), out);
            return out.getCopyOfBuffer();
        }

        @Override
        public W deserialize(int version, byte[] bytes) throws IOException {
            DataInputDeserializer in = new DataInputDeserializer(bytes);
            int source = in.readInt();
            return whole.apply(
                    source, SimpleVersionedSerialization.readVersionAndDeSerialize(serializers.apply(source), in));
        }
    }
}
