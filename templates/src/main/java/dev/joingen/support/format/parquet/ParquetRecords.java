package dev.joingen.support.format.parquet;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.DataException;
import dev.joingen.support.Printable;
import dev.joingen.support.format.AbsentKeys;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.Decoded;
import dev.joingen.support.format.Decoder;
import dev.joingen.support.format.Json;
import dev.joingen.support.format.RowShape;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.MessageColumnIO;
import org.apache.parquet.io.ParquetDecodingException;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** The records of a file, a row group at a time. Only the columns that the input has are read. */
final class ParquetRecords<T> implements Decoder<T> {
    private final String name;
    private final ParquetFileReader file;
    private final RowShape<T> shape;
    private final Conventions conventions;
    private final MessageType wanted;
    private final MessageColumnIO columns;
    private final AbsentKeys absent;
    private @Nullable RecordReader<Object> group;
    private long leftInGroup;
    private long number;

    ParquetRecords(String name, ParquetFileReader file, RowShape<T> shape, Conventions conventions) {
        this.name = name;
        this.file = file;
        this.shape = shape;
        this.conventions = conventions;
        MessageType written = file.getFileMetaData().getSchema();
        List<String> paths = shape.structure().names();
        this.wanted = new MessageType(
                written.getName(),
                written.getFields().stream()
                        .filter(field ->
                                paths.stream().anyMatch(path -> (path + ".").startsWith(field.getName() + ".")))
                        .toList());
        this.columns = new ColumnIOFactory(file.getFileMetaData().getCreatedBy()).getColumnIO(wanted, written);
        this.absent = new AbsentKeys(shape.expectedInFile(), conventions.notices(), 1);
        file.setRequestedSchema(wanted);
    }

    @Override
    public @Nullable Decoded<T> next() throws IOException {
        number++;
        Object record = nextRecord();
        if (record == null) {
            return null;
        }
        absent.see((Map<?, ?>) record);
        return Decoded.of(number, () -> shape.read(record, conventions), () -> Json.write(record));
    }

    private @Nullable Object nextRecord() throws IOException {
        try {
            while (leftInGroup == 0) {
                PageReadStore pages = file.readNextRowGroup();
                if (pages == null) {
                    return null;
                }
                leftInGroup = pages.getRowCount();
                requireRowCount(pages);
                group = columns.getRecordReader(pages, new ParquetValues(wanted));
            }
            leftInGroup--;
            return requireNonNull(group).read();
        } catch (RuntimeException e) {
            throw new DataException(
                    name + ":" + number + ": the Parquet file is damaged: " + Printable.line(e.toString()));
        }
    }

    /** No checksum covers the footer. A column outside any list has a value or a NULL for each row. */
    private void requireRowCount(PageReadStore pages) {
        for (ColumnDescriptor column : wanted.getColumns()) {
            long values = pages.getPageReader(column).getTotalValueCount();
            if (column.getMaxRepetitionLevel() == 0 && values != pages.getRowCount()) {
                throw new ParquetDecodingException(
                        "a row group claims " + pages.getRowCount() + " rows, but has " + values);
            }
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
