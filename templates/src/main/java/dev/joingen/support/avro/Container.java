package dev.joingen.support.avro;

import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.apache.avro.InvalidAvroMagicException;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;

/** A container file's bytes. Avro takes one that is cut short for one that has ended, but a whole one ends in its marker. */
final class Container extends FilterInputStream {
    private static final int LONGEST_HEADER = 16 << 20;

    private final byte[] marker = new byte[DataFileConstants.SYNC_SIZE];
    private final byte[] tail = new byte[DataFileConstants.SYNC_SIZE];

    Container(InputStream bytes) throws IOException {
        super(new BufferedInputStream(bytes));
        in.mark(LONGEST_HEADER);
        if (!Arrays.equals(in.readNBytes(DataFileConstants.MAGIC.length), DataFileConstants.MAGIC)) {
            throw new InvalidAvroMagicException("it does not begin as a container file does");
        }
        BinaryDecoder header = DecoderFactory.get().directBinaryDecoder(in, null);
        for (long entries = header.skipMap(); entries > 0; entries = header.skipMap()) {
            for (long i = 0; i < entries; i++) {
                header.skipString();
                header.skipBytes();
            }
        }
        header.readFixed(marker);
        in.reset();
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
