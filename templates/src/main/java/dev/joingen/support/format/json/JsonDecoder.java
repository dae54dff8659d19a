package dev.joingen.support.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.joingen.support.Printable;
import dev.joingen.support.format.AbsentKeys;
import dev.joingen.support.format.BadValue;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.Decoded;
import dev.joingen.support.format.Decoder;
import dev.joingen.support.format.Json;
import dev.joingen.support.format.RowBuilder;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.format.Text;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one JSON object from each line, or the objects of an array, or objects that span lines. */
public final class JsonDecoder<R> implements Decoder<R> {

    private static final Pattern SPANS_LINES = Pattern.compile("\\s*+(\\[|\\{[ \\t]*+[\\r\\n])");

    private final Text text;
    private final BiFunction<@Nullable Object, Conventions, R> reader;
    private final Conventions conventions;
    private final UsualLines<R> usual;

    /** Null where each line is a record, so that a broken one spoils no other. */
    private final @Nullable JsonParser stream;

    private final BoundedLines lines;
    private final AbsentKeys absent;
    private boolean inArray;

    /** Reads the usual lines from their bytes. */
    public interface UsualLines<R> {
        /** Null, or a {@link BadValue}, if the line is unusual or at fault. It is then read as a plain value. */
        @Nullable
        R read(byte[] line);

        /** Tells which keys the lines have had. */
        default void tell(AbsentKeys absent) {}
    }

    /** The keys are those that some object of the file should have. */
    public JsonDecoder(
            Text text,
            BiFunction<@Nullable Object, Conventions, R> reader,
            UsualLines<R> usual,
            List<String> keys,
            Conventions conventions)
            throws IOException {
        this.text = text;
        this.reader = reader;
        this.usual = usual;
        this.conventions = conventions;
        this.stream = SPANS_LINES.matcher(text.sample()).lookingAt() ? Json.FACTORY.createParser(text.reader()) : null;
        this.lines = new BoundedLines(text.reader(), Text.LONGEST_RECORD);
        this.absent = new AbsentKeys(keys, conventions.notices(), Long.MAX_VALUE);
    }

    public static <R> JsonDecoder<R> of(Text text, RowShape<R> shape, Conventions conventions) throws IOException {
        BiFunction<@Nullable Object, Conventions, R> reader = (value, own) -> {
            if (!(value instanceof Map<?, ?> object)) {
                throw BadValue.isNot(Json.write(value), "a JSON object");
            }
            return shape.read(object, own);
        };
        return new JsonDecoder<>(
                text,
                reader,
                new UsualRows<>(new RowBuilder<>(shape, conventions)),
                shape.expectedInFile(),
                conventions);
    }

    @Override
    public @Nullable Decoded<R> next() throws IOException {
        Decoded<R> next = stream == null ? nextLine() : nextValue(stream);
        if (next == null) {
            usual.tell(absent);
            absent.report();
        }
        return next;
    }

    private @Nullable Decoded<R> nextLine() throws IOException {
        String line;
        do {
            line = lines.next();
        } while (line != null && line.isBlank());
        if (line == null) {
            return null;
        }
        String raw = line;
        if (lines.wasCut()) {
            String error = "the line has more than " + Text.LONGEST_RECORD + " characters";
            return new Decoded<>(lines.number(), null, error, () -> Printable.line(raw));
        }
        return Decoded.of(lines.number(), () -> rowOfLine(raw), () -> raw);
    }

    private R rowOfLine(String line) {
        text.requireIntact(line);
        R row;
        try {
            row = usual.read(line.getBytes(UTF_8));
        } catch (BadValue e) {
            row = null;
        }
        return row != null ? row : row(line, () -> Json.parse(line));
    }

    private @Nullable Decoded<R> nextValue(JsonParser in) throws IOException {
        try {
            JsonToken token = in.nextToken();
            while (token == (inArray ? JsonToken.END_ARRAY : JsonToken.START_ARRAY)) {
                inArray = !inArray;
                token = in.nextToken();
            }
            if (token == null) {
                return null;
            }
            long line = in.currentTokenLocation().getLineNr();
            Object value = Json.read(in);
            String raw = Json.write(value);
            return Decoded.of(line, () -> row(raw, () -> value), () -> raw);
        } catch (JsonProcessingException e) {
            throw text.failure(in.currentLocation().getLineNr(), Json.describe(e));
        }
    }

    private R row(String raw, Supplier<@Nullable Object> value) {
        text.requireIntact(raw);
        Object plain = value.get();
        if (plain instanceof Map<?, ?> object) {
            absent.see(object);
        }
        return reader.apply(plain, conventions);
    }

    @Override
    public void close() throws IOException {
        text.close();
    }

    private static final class UsualRows<R> implements UsualLines<R> {
        private final RowBuilder<R> row;
        private final ObjectReader object;
        private boolean anyRead;

        UsualRows(RowBuilder<R> row) {
            this.row = row;
            this.object = JsonColumns.of(row);
        }

        @Override
        public @Nullable R read(byte[] line) {
            row.begin();
            if (!object.read(line, 0, line.length)) {
                return null;
            }
            anyRead = true;
            return row.build();
        }

        @Override
        public void tell(AbsentKeys absent) {
            if (anyRead) {
                absent.see(row);
            }
        }
    }
}
