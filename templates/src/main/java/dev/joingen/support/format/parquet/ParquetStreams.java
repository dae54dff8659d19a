package dev.joingen.support.format.parquet;

import java.io.IOException;
import java.io.OutputStream;
import org.apache.flink.core.fs.FSDataInputStream;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.io.SeekableInputStream;

/** The streams of Flink's file systems, as Parquet's files. */
final class ParquetStreams {
    private ParquetStreams() {}

    record Source(String name, long length, FSDataInputStream bytes) implements InputFile {
        @Override
        public long getLength() {
            return length;
        }

        @Override
        public SeekableInputStream newStream() {
            return new DelegatingSeekableInputStream(bytes) {
                @Override
                public long getPos() throws IOException {
                    return bytes.getPos();
                }

                @Override
                public void seek(long position) throws IOException {
                    bytes.seek(position);
                }
            };
        }

        /** For Parquet's messages. */
        @Override
        public String toString() {
            return name;
        }
    }

    record Sink(OutputStream bytes) implements OutputFile {
        @Override
        public PositionOutputStream create(long blockSize) {
            return new PositionOutputStream() {
                private long position;

                @Override
                public long getPos() {
                    return position;
                }

                @Override
                public void write(int one) throws IOException {
                    bytes.write(one);
                    position++;
                }

                @Override
                public void write(byte[] some, int offset, int length) throws IOException {
                    bytes.write(some, offset, length);
                    position += length;
                }

                @Override
                public void close() throws IOException {
                    bytes.close();
                }
            };
        }

        @Override
        public PositionOutputStream createOrOverwrite(long blockSize) {
            return create(blockSize);
        }

        @Override
        public boolean supportsBlockSize() {
            return false;
        }

        @Override
        public long defaultBlockSize() {
            return 0;
        }
    }
}
