package dev.joingen.support.file;

import dev.joingen.support.DataException;
import dev.joingen.support.Input;
import dev.joingen.support.Printable;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.CsvDecoder;
import dev.joingen.support.format.Decoded;
import dev.joingen.support.format.Decoder;
import dev.joingen.support.format.JsonDecoder;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.format.Text;
import dev.joingen.support.format.TimeFormat;
import dev.joingen.support.job.Locations;
import dev.joingen.support.job.Read;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.connector.file.src.util.CheckpointedPosition;
import org.apache.flink.connector.file.src.util.IteratorResultIterator;
import org.apache.flink.core.fs.Path;
import org.apache.flink.util.ExceptionUtils;
import org.apache.flink.util.function.SerializableSupplier;
import org.jspecify.annotations.Nullable;

/** Reads a file's records, each with its line. A checkpoint holds how many were read. */
record FileRecords<T>(FileInput source, Input<T> input, SerializableSupplier<RowShape<T>> shape)
        implements BulkFormat<Read<T>, FileSourceSplit> {
    private static final int BATCH = 512;
    private static final int GZIP_BUFFER = 1 << 16;

    @Override
    public BulkFormat.Reader<Read<T>> createReader(Configuration config, FileSourceSplit file) throws IOException {
        return restoreReader(config, file);
    }

    @Override
    public BulkFormat.Reader<Read<T>> restoreReader(Configuration config, FileSourceSplit file) throws IOException {
        long skip = file.getReaderPosition()
                .map(CheckpointedPosition::getRecordsAfterOffset)
                .orElse(0L);
        String name = Locations.shown(file.path());
        InputStream bytes;
        try {
            bytes = file.path().getFileSystem().open(file.path());
        } catch (FileNotFoundException e) {
            throw new DataException(name + ": cannot open it: " + Printable.line(String.valueOf(e.getMessage())));
        }
        try {
            return new Batches<>(name, decoder(file, name, bytes), input, skip);
        } catch (IOException | RuntimeException e) {
            bytes.close();
            failIfDamaged(name, e);
            throw e;
        }
    }

    private Decoder<T> decoder(FileSourceSplit file, String name, InputStream bytes) throws IOException {
        Path path = file.path();
        boolean zipped = FileSyntax.isGzip(path.getName()) && file.length() > 0;
        Text text = new Text(name, zipped ? new GZIPInputStream(bytes, GZIP_BUFFER) : bytes, source.charset());
        Conventions conventions = source.conventions(TimeFormat.ISO);
        return source.isCsv(path.getName())
                ? new CsvDecoder<>(text, shape.get(), source.csv(path.getName()), conventions)
                : new JsonDecoder<>(text, shape.get(), conventions);
    }

    /** Any other failure to read may pass, so it is left to Flink's restarts. */
    private static void failIfDamaged(String name, Exception failure) {
        if (ExceptionUtils.findThrowable(failure, e -> e instanceof ZipException || e instanceof EOFException)
                .isPresent()) {
            throw new DataException(name + ": it is cut short, or is not gzip as its name says", failure);
        }
    }

    @Override
    public boolean isSplittable() {
        return false;
    }

    @Override
    public TypeInformation<Read<T>> getProducedType() {
        return Read.type(input);
    }

    private static final class Batches<T> implements BulkFormat.Reader<Read<T>> {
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
        public BulkFormat.@Nullable RecordIterator<Read<T>> readBatch() throws IOException {
            List<Read<T>> batch = new ArrayList<>(BATCH);
            try {
                while (batch.size() < BATCH) {
                    Decoded<T> record = decoder.next();
                    if (record == null) {
                        break;
                    }
                    if (++position > skip) {
                        batch.add(checked(record));
                    }
                }
            } catch (IOException | UncheckedIOException e) {
                failIfDamaged(name, e);
                throw e;
            }
            return batch.isEmpty()
                    ? null
                    : new IteratorResultIterator<>(
                            batch.iterator(), CheckpointedPosition.NO_OFFSET, position - batch.size());
        }

        private Read<T> checked(Decoded<T> record) {
            T row = record.row();
            String error = row == null ? record.error() : input.problem(row);
            if (error == null || (row != null && !input.accepts(row))) {
                return new Read<>(row, null);
            }
            return new Read<>(
                    null,
                    new Read.Rejected(
                            name + ":" + record.line(), error, record.raw().get()));
        }

        @Override
        public void close() throws IOException {
            decoder.close();
        }
    }
}
