package dev.joingen.support.connector.file;

import dev.joingen.support.format.Decoded;
import dev.joingen.support.format.Decoder;
import dev.joingen.support.input.Input;
import dev.joingen.support.job.Locations;
import dev.joingen.support.job.SourceRecord;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.connector.file.src.util.CheckpointedPosition;
import org.apache.flink.connector.file.src.util.IteratorResultIterator;
import org.jspecify.annotations.Nullable;

/** Reads a file's records, each with its line. A checkpoint holds how many were read. */
record FileRecords<T>(
        Input<T> input, FileDecoding<T> decoding, @Nullable String encoding)
        implements BulkFormat<SourceRecord<T>, FileSourceSplit> {
    private static final int BATCH = 512;

    @Override
    public BulkFormat.Reader<SourceRecord<T>> createReader(Configuration config, FileSourceSplit file)
            throws IOException {
        return restoreReader(config, file);
    }

    @Override
    public BulkFormat.Reader<SourceRecord<T>> restoreReader(Configuration config, FileSourceSplit file)
            throws IOException {
        long skip = file.getReaderPosition()
                .map(CheckpointedPosition::getRecordsAfterOffset)
                .orElse(0L);
        return new Batches<>(Locations.shown(file.path()), decoding.open(file, encoding), input, skip);
    }

    static <T> SourceRecord<T> checked(String file, Decoded<T> record, Input<T> input) {
        T row = record.row();
        Supplier<String> at = () -> file + ":" + record.line();
        return row != null
                ? SourceRecord.checked(row, input, at, record.raw())
                : new SourceRecord<>(
                        null,
                        new SourceRecord.Rejected(
                                at.get(),
                                String.valueOf(record.error()),
                                record.raw().get()));
    }

    @Override
    public boolean isSplittable() {
        return false;
    }

    @Override
    public TypeInformation<SourceRecord<T>> getProducedType() {
        return SourceRecord.type(input);
    }

    private static final class Batches<T> implements BulkFormat.Reader<SourceRecord<T>> {
        private final String name;
        private final Decoder<T> decoder;
        private final Input<T> input;
        private final long skip;
        private long position;

        Batches(String name, Decoder<T> decoder, Input<T> input, long skip) {
            this.name = name;
            this.decoder = decoder;
            this.input = input;
            this.skip = skip;
        }

        @Override
        public BulkFormat.@Nullable RecordIterator<SourceRecord<T>> readBatch() throws IOException {
            List<SourceRecord<T>> batch = new ArrayList<>(BATCH);
            try {
                while (batch.size() < BATCH) {
                    Decoded<T> record = decoder.next();
                    if (record == null) {
                        break;
                    }
                    if (++position > skip) {
                        batch.add(checked(name, record, input));
                    }
                }
            } catch (IOException | UncheckedIOException e) {
                FileDecoding.failIfDamaged(name, e);
                throw e;
            }
            return batch.isEmpty()
                    ? null
                    : new IteratorResultIterator<>(
                            batch.iterator(), CheckpointedPosition.NO_OFFSET, position - batch.size());
        }

        @Override
        public void close() throws IOException {
            decoder.close();
        }
    }
}
