package dev.joingen.support.format.parquet;

import dev.joingen.support.DataException;
import dev.joingen.support.Printable;
import dev.joingen.support.format.BadValue;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.Decoder;
import dev.joingen.support.format.FileFormat;
import dev.joingen.support.format.InputFile;
import dev.joingen.support.format.OutputFolder;
import dev.joingen.support.format.RowShape;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.flink.api.common.serialization.BulkWriter;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.function.SerializableSupplier;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetWriter;

/** Parquet's files. A record's place is its number. */
public final class ParquetFiles implements FileFormat {
    private static final long serialVersionUID = 1L;

    public ParquetFiles() {}

    @Override
    public String name() {
        return "parquet";
    }

    @Override
    public boolean hasExtension(String extension) {
        return extension.equals("parquet");
    }

    @Override
    public <T> Decoder<T> decoder(InputFile file, RowShape<T> shape, Conventions conventions) throws IOException {
        ParquetStreams.Source bytes = new ParquetStreams.Source(file.name(), file.length(), file.seekable());
        try {
            ParquetReadOptions options = ParquetReadOptions.builder(new PlainParquetConfiguration())
                    .usePageChecksumVerification()
                    .build();
            return new ParquetRecords<>(file.name(), ParquetFileReader.open(bytes, options), shape, conventions);
        } catch (RuntimeException e) {
            throw new DataException(
                    file.name() + ": cannot read it as Parquet: " + Printable.line(String.valueOf(e.getMessage())));
        } catch (IOException e) {
            throw new IOException(file.name() + ": " + e.getMessage(), e);
        }
    }

    @Override
    public <T> void write(DataStream<T> rows, SerializableSupplier<RowShape<T>> shape, OutputFolder<T> folder) {
        folder.writeBinary(rows, file -> writer(file, shape.get()), ".parquet");
    }

    static <T> BulkWriter<T> writer(OutputStream file, RowShape<T> shape) throws IOException {
        return new Part<>(ParquetRows.writer(new ParquetStreams.Sink(file), shape));
    }

    private record Part<T>(ParquetWriter<T> file) implements BulkWriter<T> {
        @Override
        public void addElement(T row) throws IOException {
            try {
                file.write(row);
            } catch (BadValue e) {
                throw e.failure("cannot write Parquet", row);
            }
        }

        /** A file can be read only once it is finished. */
        @Override
        public void flush() {}

        @Override
        public void finish() throws IOException {
            file.close();
        }
    }
}
