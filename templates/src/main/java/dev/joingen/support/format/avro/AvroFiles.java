package dev.joingen.support.format.avro;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.DataException;
import dev.joingen.support.Printable;
import dev.joingen.support.format.AbsentKeys;
import dev.joingen.support.format.BadValue;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.Decoded;
import dev.joingen.support.format.Decoder;
import dev.joingen.support.format.FileFormat;
import dev.joingen.support.format.InputFile;
import dev.joingen.support.format.Json;
import dev.joingen.support.format.OutputFolder;
import dev.joingen.support.format.RowShape;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.time.ZoneId;
import java.util.Map;
import java.util.Objects;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.InvalidAvroMagicException;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.flink.api.common.serialization.BulkWriter;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.function.SerializableSupplier;
import org.jspecify.annotations.Nullable;

/** Avro's container files, each of which holds its schema. A record's place is its number. */
public final class AvroFiles extends AvroFormat<AvroFiles> implements FileFormat {
    private static final long serialVersionUID = 1L;

    /** The codecs that Avro does not bring along. */
    private static final Map<String, Library> LIBRARIES = Map.of(
            "zstandard", new Library("com/github/luben/zstd/Zstd.class", "com.github.luben:zstd-jni"),
            "snappy", new Library("org/xerial/snappy/Snappy.class", "org.xerial.snappy:snappy-java"),
            "xz", new Library("org/tukaani/xz/XZ.class", "org.tukaani:xz"));

    private record Library(String resource, String artifact) {}

    @Override
    AvroFiles self() {
        return this;
    }

    @Override
    public String name() {
        return "avro";
    }

    @Override
    public boolean hasExtension(String extension) {
        return extension.equals("avro");
    }

    @Override
    public <T> Decoder<T> decoder(InputFile file, RowShape<T> shape, Conventions conventions) throws IOException {
        String name = file.name();
        InputStream bytes = file.stream();
        try {
            CheckedContainer container = new CheckedContainer(bytes);
            requireCodec(name, container.codec());
            return new Records<>(
                    name,
                    container,
                    new DataFileStream<>(container, new AvroReader(Schema.create(Schema.Type.NULL))),
                    resolution(),
                    shape,
                    conventions);
        } catch (InvalidAvroMagicException | EOFException | AvroRuntimeException e) {
            throw new DataException(name + ": cannot read it as Avro: "
                    + Printable.line(Objects.requireNonNullElse(e.getMessage(), "it is cut short")));
        }
    }

    private static void requireCodec(String name, String codec) {
        Library library = LIBRARIES.get(codec);
        if (library != null && AvroFiles.class.getClassLoader().getResource(library.resource()) == null) {
            throw new DataException(name + " is compressed with " + codec
                    + ", for which the project needs the dependency " + library.artifact());
        }
    }

    @Override
    public <T> void write(DataStream<T> rows, SerializableSupplier<RowShape<T>> shape, OutputFolder folder) {
        folder.writeBinary(
                rows, file -> writer(file, shape.get(), folder.conventions().zone()), ".avro");
    }

    private <T> BulkWriter<T> writer(OutputStream bytes, RowShape<T> shape, ZoneId zone) throws IOException {
        AvroWriter rows = AvroWriter.of(AvroSchemas.of(schema, shape.structure()), shape.structure(), zone);
        DataFileWriter<Object> file = new DataFileWriter<>(new GenericDatumWriter<>());
        file.setCodec(CodecFactory.deflateCodec(CodecFactory.DEFAULT_DEFLATE_LEVEL))
                .create(rows.root(), bytes);
        return new Part<>(file, rows, shape);
    }

    private static final class Records<T> implements Decoder<T> {
        private final String name;
        private final CheckedContainer container;
        private final DataFileStream<Object> file;
        private final RowShape<T> shape;
        private final Conventions conventions;
        private final ReaderSchema own;
        private final AbsentKeys absent;
        private long number;

        Records(
                String name,
                CheckedContainer container,
                DataFileStream<Object> file,
                ReaderSchema own,
                RowShape<T> shape,
                Conventions conventions) {
            this.own = own;
            this.absent = new AbsentKeys(shape.structure().names(), conventions.notices(), 1);
            this.name = name;
            this.container = container;
            this.file = file;
            this.shape = shape;
            this.conventions = conventions;
        }

        @Override
        public @Nullable Decoded<T> next() throws IOException {
            number++;
            try {
                if (!file.hasNext()) {
                    if (!container.isWhole()) {
                        throw new EOFException("it is cut short");
                    }
                    return null;
                }
                Object record = requireNonNull(own.resolve(file.next(null)));
                if (record instanceof Map<?, ?> fields) {
                    absent.see(fields);
                }
                return Decoded.of(number, () -> shape.read(record, conventions), () -> Json.write(record));
            } catch (AvroRuntimeException | IndexOutOfBoundsException | ArithmeticException | EOFException e) {
                throw new DataException(
                        name + ":" + number + ": the Avro file is damaged: " + Printable.line(e.toString()));
            }
        }

        @Override
        public void close() throws IOException {
            file.close();
        }
    }

    private record Part<T>(DataFileWriter<Object> file, AvroWriter rows, RowShape<T> shape) implements BulkWriter<T> {
        @Override
        public void addElement(T row) throws IOException {
            ByteArrayOutputStream datum = new ByteArrayOutputStream();
            try {
                rows.write(shape.plain(row, Conventions.TYPED), datum);
            } catch (BadValue e) {
                throw e.failure("cannot write Avro", row);
            }
            file.appendEncoded(ByteBuffer.wrap(datum.toByteArray()));
        }

        @Override
        public void flush() throws IOException {
            file.flush();
        }

        @Override
        public void finish() throws IOException {
            file.close();
        }
    }
}
