package dev.joingen.support.format.avro;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.DataException;
import dev.joingen.support.Printable;
import dev.joingen.support.format.AbsentKeys;
import dev.joingen.support.format.BadValue;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.Decoded;
import dev.joingen.support.format.Decoder;
import dev.joingen.support.format.Json;
import dev.joingen.support.format.RowBuilder;
import dev.joingen.support.format.RowShape;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Map;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/** The records of a container file, read from its blocks' bytes. */
final class AvroRecords<T> implements Decoder<T> {
    private final String name;
    private final CheckedContainer container;
    private final DataFileStream<Object> file;
    private final RowShape<T> shape;
    private final Conventions conventions;
    private final ReaderSchema own;
    private final AbsentKeys absent;
    private final AvroReader reader;
    private final RowBuilder<T> row;
    private final AvroColumns columns;
    private byte[] block = {};
    private int position;
    private int limit;
    private long leftInBlock;
    private long number;

    AvroRecords(
            String name,
            CheckedContainer container,
            DataFileStream<Object> file,
            ReaderSchema own,
            RowShape<T> shape,
            Conventions conventions) {
        this.name = name;
        this.container = container;
        this.file = file;
        this.own = own;
        this.shape = shape;
        this.conventions = conventions;
        this.absent = new AbsentKeys(shape.expectedInFile(), conventions.notices(), 1);
        this.reader = new AvroReader(file.getSchema());
        this.row = new RowBuilder<>(shape, conventions);
        this.columns = new AvroColumns(file.getSchema(), own, row);
    }

    @Override
    public @Nullable Decoded<T> next() throws IOException {
        number++;
        try {
            if (leftInBlock == 0 && !nextBlock()) {
                return null;
            }
            leftInBlock--;
            Decoded<T> usual = usual();
            return usual != null ? usual : unusual();
        } catch (AvroRuntimeException | IndexOutOfBoundsException | ArithmeticException | EOFException e) {
            throw new DataException(
                    name + ":" + number + ": the Avro file is damaged: " + Printable.line(e.toString()));
        }
    }

    private boolean nextBlock() throws IOException {
        if (position != limit) {
            throw new AvroRuntimeException("a block has more bytes than its records");
        }
        if (!file.hasNext()) {
            if (!container.isWhole()) {
                throw new EOFException("it is cut short");
            }
            return false;
        }
        leftInBlock = file.getBlockCount();
        ByteBuffer bytes = file.nextBlock();
        block = bytes.array();
        position = bytes.arrayOffset() + bytes.position();
        limit = position + bytes.remaining();
        return true;
    }

    private @Nullable Decoded<T> usual() {
        int start = position;
        row.begin();
        int end = columns.read(block, start, limit);
        if (end < 0) {
            return null;
        }
        try {
            T built = row.build();
            absent.see(row);
            position = end;
            return new Decoded<>(number, built, null, () -> textAt(start));
        } catch (BadValue e) {
            return null;
        }
    }

    private Decoded<T> unusual() throws IOException {
        BinaryDecoder in = decoderAt(position);
        Object record = requireNonNull(own.resolve(reader.read(null, in)));
        position = limit - in.inputStream().available();
        if (record instanceof Map<?, ?> fields) {
            absent.see(fields);
        }
        return Decoded.of(number, () -> shape.read(record, conventions), () -> Json.write(record));
    }

    private String textAt(int start) {
        try {
            return Json.write(own.resolve(reader.read(null, decoderAt(start))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private BinaryDecoder decoderAt(int start) {
        return DecoderFactory.get().binaryDecoder(block, start, limit - start, null);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
