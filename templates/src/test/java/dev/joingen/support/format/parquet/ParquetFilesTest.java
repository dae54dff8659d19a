package dev.joingen.support.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joingen.support.Bytes;
import dev.joingen.support.DataException;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.DateTimeType;
import dev.joingen.support.format.Decoded;
import dev.joingen.support.format.Decoder;
import dev.joingen.support.format.InputFile;
import dev.joingen.support.format.Json;
import dev.joingen.support.format.Nested;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.format.Scalars;
import dev.joingen.support.format.TimeOfDay;
import dev.joingen.support.format.ValueType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.api.common.serialization.BulkWriter;
import org.apache.flink.core.fs.local.LocalDataInputStream;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The files in the resources hold the same three rows. Apache Arrow wrote them, with today's types, and with those that Spark prefers. */
class ParquetFilesTest {
    private static final List<String> ROWS = List.of(
            "{\"id\":1,\"name\":\"Zoë\",\"big\":18446744073709551615,\"price\":-12.30,\"day\":\"1969-12-31\",\"opens\":\"09:30:00.000001\",\"at\":\"1969-12-31T23:59:59.250300Z\",\"tags\":[\"a\",null],\"counts\":{\"k\":1.5},\"part\":{\"ok\":true,\"raw\":\"AP8=\"}}",
            "{\"id\":2,\"name\":null,\"big\":null,\"price\":null,\"day\":null,\"opens\":null,\"at\":null,\"tags\":[],\"counts\":null,\"part\":null}");

    @TempDir
    Path dir;

    private static RowShape<List<Object>> shape(int columns) {
        return new RowShape<>(values ->
                IntStream.range(0, columns).mapToObj(values::<Object>get).toList());
    }

    @SuppressWarnings("unchecked")
    private static <T> void add(RowShape<List<Object>> shape, String name, ValueType<T> type) {
        int index = shape.columns().size();
        shape.add(name, type, row -> (T) row.get(index));
    }

    private static RowShape<List<Object>> shape() {
        RowShape<List<Object>> part = shape(2);
        add(part, "ok", Scalars.BOOLEAN);
        add(part, "raw", Scalars.BYTES);
        RowShape<List<Object>> row = shape(10);
        add(row, "id", Scalars.SHORT);
        add(row, "name", Scalars.STRING);
        add(row, "big", Scalars.decimal(20, 0));
        add(row, "price", Scalars.decimal(6, 2));
        add(row, "day", Scalars.DATE);
        add(row, "opens", TimeOfDay.inFormat("iso"));
        add(row, "at", Scalars.timestamp("iso", 6));
        add(row, "tags", Nested.array(Scalars.STRING));
        add(row, "counts", Nested.map(Scalars.STRING, Scalars.DOUBLE));
        add(row, "part", part);
        return row;
    }

    private static List<String> read(Path file) throws IOException {
        List<String> rows = new ArrayList<>();
        try (LocalDataInputStream bytes = new LocalDataInputStream(file.toFile());
                Decoder<List<Object>> records = new ParquetFiles()
                        .decoder(
                                new InputFile(file.getFileName().toString(), Files.size(file), bytes, null),
                                shape(),
                                Conventions.STANDARD)) {
            for (Decoded<List<Object>> record = records.next(); record != null; record = records.next()) {
                rows.add(
                        record.row() == null
                                ? record.line() + ": " + record.error()
                                : Json.write(shape().plain(record.row(), Conventions.STANDARD)));
            }
        }
        return rows;
    }

    @ParameterizedTest
    @ValueSource(strings = {"zstd.parquet", "spark.parquet"})
    void anotherWritersFileIsReadWithItsRejects(String name) throws IOException {
        assertThat(read(Path.of("src/test/resources/parquet", name)))
                .containsExactly(ROWS.get(0), ROWS.get(1), "3: id: '70000' is not a short");
    }

    private Path written() throws IOException {
        Path file = dir.resolve("own.parquet");
        BulkWriter<List<Object>> writer = ParquetFiles.writer(Files.newOutputStream(file), shape());
        for (String row : ROWS) {
            writer.addElement(shape().read(row, Conventions.STANDARD));
        }
        writer.finish();
        return file;
    }

    @Test
    void aDateTimeIsWrittenWithoutAZone() throws IOException {
        RowShape<List<Object>> local = shape(1);
        add(local, "name", DateTimeType.inFormat("iso", 6));
        Path file = dir.resolve("local.parquet");
        BulkWriter<List<Object>> writer = ParquetFiles.writer(Files.newOutputStream(file), local);
        writer.addElement(List.of(LocalDateTime.parse("1969-12-31T23:59:59.250300")));
        writer.finish();
        assertThat(read(file)).singleElement().asString().contains("\"name\":\"1969-12-31T23:59:59.250300\"");
    }

    @Test
    void whatIsWrittenIsRead() throws IOException {
        assertThat(read(written())).isEqualTo(ROWS);
    }

    @Test
    void aFileThatIsCutShortOrDamagedIsNamed() throws IOException {
        byte[] bytes = Files.readAllBytes(written());
        assertThatThrownBy(() -> read(Files.write(dir.resolve("cut.parquet"), Arrays.copyOf(bytes, bytes.length / 2))))
                .isInstanceOf(DataException.class)
                .hasMessageStartingWith("cut.parquet: cannot read it as Parquet");
        bytes[new String(bytes, StandardCharsets.ISO_8859_1).indexOf("Zo")] ^= 1;
        assertThatThrownBy(() -> read(Files.write(dir.resolve("flipped.parquet"), bytes)))
                .isInstanceOf(DataException.class)
                .hasMessageStartingWith("flipped.parquet:1: the Parquet file is damaged");
    }

    @Test
    void bytesThatNothingMarksAsTextAreTextInAStringField() throws IOException {
        RowShape<List<Object>> raw = shape(1);
        add(raw, "name", Scalars.BYTES);
        Path file = dir.resolve("impala.parquet");
        BulkWriter<List<Object>> writer = ParquetFiles.writer(Files.newOutputStream(file), raw);
        writer.addElement(List.of(Bytes.ofUtf8("Zoë")));
        writer.addElement(List.of(Bytes.of(new byte[] {-1})));
        writer.finish();
        assertThat(read(file))
                .satisfiesExactly(
                        row -> assertThat(row).contains("\"name\":\"Zoë\""),
                        row -> assertThat(row).startsWith("2: name: ").contains("UTF-8"));
    }

    @Test
    void aRowCountThatIsTooLowIsNamed() throws IOException {
        byte[] bytes = Files.readAllBytes(written());
        int end = bytes.length - 2 * Integer.BYTES;
        int start = end - ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(end);
        FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(bytes, start, end - start));
        footer.getRow_groups().get(0).setNum_rows(1);
        ByteArrayOutputStream damaged = new ByteArrayOutputStream();
        Util.writeFileMetaData(footer, damaged);
        System.arraycopy(damaged.toByteArray(), 0, bytes, start, end - start);
        assertThatThrownBy(() -> read(Files.write(dir.resolve("short.parquet"), bytes)))
                .hasMessageContaining("a row group claims 1 rows, but has 2");
    }
}
