package dev.joingen.support.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.zip.GZIPOutputStream;
import org.apache.flink.core.fs.FSDataInputStream;
import org.apache.flink.core.fs.local.LocalDataInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InputFileTest {
    @TempDir
    Path dir;

    private InputFile open(String name, byte[] bytes) throws IOException {
        Path file = Files.write(dir.resolve(name), bytes);
        return new InputFile(name, bytes.length, new LocalDataInputStream(file.toFile()), null);
    }

    @Test
    void aFormatCanReadAFootersIndexAndGoBack() throws IOException {
        InputFile file = open("rows.bin", new byte[] {10, 11, 12, 1});
        try (FSDataInputStream bytes = file.seekable()) {
            bytes.seek(file.length() - 1);
            bytes.seek(bytes.read());
            assertThat(bytes.read()).isEqualTo(11);
        }
    }

    @Test
    void aGzippedFileIsUnpackedAndCannotSeek() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(packed)) {
            gzip.write(7);
        }
        InputFile file = open("rows.bin.GZ", packed.toByteArray());
        assertThatThrownBy(file::seekable).hasMessageContaining("rows.bin.GZ: its format cannot be read through gzip");
        try (InputStream bytes = file.stream()) {
            assertThat(bytes).hasBinaryContent(new byte[] {7});
        }
    }

    /** The stream is like Google Cloud Storage's, and each read ends with a member. */
    @Test
    void allMembersOfAGzipFileAreRead() throws IOException {
        ByteArrayOutputStream member = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(member)) {
            gzip.write(7);
        }
        Path file = Files.write(dir.resolve("rows.gz"), member.toByteArray());
        Files.write(file, member.toByteArray(), StandardOpenOption.APPEND);
        FSDataInputStream remote = new LocalDataInputStream(file.toFile()) {
            @Override
            public int available() {
                return 0;
            }

            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                return super.read(buffer, offset, Math.min(length, member.size() - (int) getPos() % member.size()));
            }
        };
        try (InputStream bytes = new InputFile("rows.gz", Files.size(file), remote, null).stream()) {
            assertThat(bytes.readAllBytes()).containsExactly(7, 7);
        }
    }
}
