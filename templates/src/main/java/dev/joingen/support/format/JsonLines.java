package dev.joingen.support.format;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import java.io.CharArrayWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Function;

/**
 * Writes each row as a JSON object, straight from its record. It writes characters, since Jackson's generator of bytes would write an
 * emoji as two escapes. For one thread.
 */
public final class JsonLines<R> implements Function<R, String> {
    private final List<Column<R, ?>> columns;
    private final SerializedString[] names;
    private final Conventions conventions;
    private final CharArrayWriter text = new CharArrayWriter();
    private final JsonGenerator out;

    public JsonLines(RowShape<R> shape, Conventions conventions) {
        this.columns = shape.columns();
        this.names = shape.names().stream().map(SerializedString::new).toArray(SerializedString[]::new);
        this.conventions = conventions.with(DecimalMark.POINT);
        try {
            this.out = Json.FACTORY.createGenerator(text).setRootValueSeparator(null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String apply(R row) {
        text.reset();
        try {
            out.writeStartObject();
            for (int i = 0; i < names.length; i++) {
                Column<R, ?> column = columns.get(i);
                out.writeFieldName(names[i]);
                if (column.isUnboxed()) {
                    out.writeNumber(column.whole(row));
                } else {
                    Json.write(column.plain(row, conventions), out);
                }
            }
            out.writeEndObject();
            out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }
}
