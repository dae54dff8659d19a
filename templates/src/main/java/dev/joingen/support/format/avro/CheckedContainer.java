package dev.joingen.support.format.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.apache.avro.InvalidAvroMagicException;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;

/** A container file's bytes. Avro takes one that is cut short for one that has ended, but a whole one ends in its marker. */
final class CheckedContainer extends FilterInputStream {
    private static final int LONGEST_HEADER = 16 << 20;

    private final byte[] marker = new byte[DataFileConstants.SYNC_SIZE];
    private final byte[] tail = new byte[DataFileConstants.SYNC_SIZE];
    private String codec = DataFileConstants.NULL_CODEC;

    CheckedContainer(InputStream bytes) throws IOException {
        super(new BufferedInputStream(bytes));
        in.mark(LONGEST_HEADER);
        if (!Arrays.equals(in.readNBytes(DataFileConstants.MAGIC.length), DataFileConstants.MAGIC)) {
            throw new InvalidAvroMagicException("it does not begin as a container file does");
        }
        BinaryDecoder header = DecoderFactory.get().directBinaryDecoder(in, null);
        for (long entries = header.readMapStart(); entries > 0; entries = header.mapNext()) {
            for (long i = 0; i < entries; i++) {
                String key = text(header);
                String value = text(header);
                codec = key.equals(DataFileConstants.CODEC) ? value : codec;
            }
        }
        header.readFixed(marker);
        in.reset();
    }

    /** Avro's own {@code readString} would allocate whatever length a damaged header claims. */
    private String text(BinaryDecoder header) throws IOException {
        long length = header.readLong();
        if (length < 0 || length > LONGEST_HEADER) {
            throw new EOFException("its header is damaged");
        }
        return new String(in.readNBytes((int) length), UTF_8);
    }

    String codec() {
        return codec;
    }

    /** To be asked at the end. */
    boolean isWhole() {
        return Arrays.equals(tail, marker);
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        int read = in.read(bytes, offset, length);
        int kept = Math.min(Math.max(0, read), tail.length);
        System.arraycopy(tail, kept, tail, 0, tail.length - kept);
        System.arraycopy(bytes, offset + Math.max(0, read) - kept, tail, tail.length - kept, kept);
        return read;
    }
}
