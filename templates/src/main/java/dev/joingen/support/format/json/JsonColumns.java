package dev.joingen.support.format.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.joingen.support.format.Json;
import dev.joingen.support.format.RowBuilder;
import dev.joingen.support.format.Token;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Hands a JSON object's values to the columns of a row. */
public final class JsonColumns {
    private JsonColumns() {}

    public static ObjectReader of(RowBuilder<?> row) {
        ObjectReader reader = new ObjectReader();
        for (int column : row.sourceColumns()) {
            reader.on(row.column(column).source(), target(row, column));
        }
        return reader;
    }

    public static ObjectReader.Target target(RowBuilder<?> row, int column) {
        RowBuilder<?> inner = row.inner(column);
        return new ColumnTarget(row, column, new Token(), inner, inner == null ? null : of(inner));
    }

    private record ColumnTarget(
            RowBuilder<?> row,
            int column,
            Token token,
            @Nullable RowBuilder<?> innerRow,
            @Nullable ObjectReader innerObject)
            implements ObjectReader.Target {
        @Override
        public void read(JsonParser in) throws IOException {
            JsonToken kind = in.currentToken();
            if (kind == JsonToken.VALUE_STRING) {
                row.text(column, token.of(in.getTextCharacters(), in.getTextOffset(), in.getTextLength()));
            } else if (kind.isNumeric()) {
                row.numeral(column, token.of(in.getTextCharacters(), in.getTextOffset(), in.getTextLength()));
            } else if (kind == JsonToken.START_OBJECT && innerRow != null && innerObject != null) {
                innerRow.begin();
                innerObject.read(in);
                row.row(column, innerRow);
            } else {
                row.plain(column, Json.read(in));
            }
        }
    }
}
