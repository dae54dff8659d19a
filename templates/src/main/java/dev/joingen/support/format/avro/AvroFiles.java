package dev.joingen.support.format.avro;

import dev.joingen.support.DataException;
import dev.joingen.support.Printable;
import dev.joingen.support.format.BadValue;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.Decoder;
import dev.joingen.support.format.FileFormat;
import dev.joingen.support.format.InputFile;
import dev.joingen.support.format.OutputFolder;
import dev.joingen.support.format.RowShape;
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
            return new AvroRecords<>(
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
    public <T> void write(DataStream<T> rows, SerializableSupplier<RowShape<T>> shape, OutputFolder<T> folder) {
        folder.writeBinary(
                rows, file -> writer(file, shape.get(), folder.conventions().zone()), ".avro");
    }

    private <T> BulkWriter<T> writer(OutputStream bytes, RowShape<T> shape, ZoneId zone) throws IOException {
        Schema written = AvroSchemas.of(schema, shape.structure());
        AvroRows<T> rows = new AvroRows<>(written, shape, Conventions.TYPED, zone);
        DataFileWriter<Object> file = new DataFileWriter<>(new GenericDatumWriter<>());
        file.setCodec(CodecFactory.deflateCodec(CodecFactory.DEFAULT_DEFLATE_LEVEL))
                .create(written, bytes);
        return new Part<>(file, rows);
    }

    private record Part<T>(DataFileWriter<Object> file, AvroRows<T> rows) implements BulkWriter<T> {
        @Override
        public void addElement(T row) throws IOException {
            try {
                file.appendEncoded(ByteBuffer.wrap(rows.write(row)));
            } catch (BadValue e) {
                throw e.failure("cannot write Avro", row);
            }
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
