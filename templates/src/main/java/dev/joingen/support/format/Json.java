package dev.joingen.support.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import dev.joingen.support.Printable;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** JSON text to and from plain values. */
public final class Json {
    public static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private Json() {}

    /** A value as JSON. Maps keep their order. */
    public static String write(@Nullable Object plain) {
        StringWriter text = new StringWriter();
        try (JsonGenerator out = FACTORY.createGenerator(text)) {
            write(plain, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    /** A number as a plain value. */
    public static Object number(String digits) {
        return new Numeral(digits);
    }

    /** A string as it is, and anything else as JSON. */
    public static String text(Object plain) {
        if (plain instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        }
        if (plain instanceof String text) {
            return text;
        }
        if (plain instanceof Numeral number) {
            return number.text();
        }
        return plain instanceof Map || plain instanceof List ? write(plain) : plain.toString();
    }

    /** The one value that the text holds. */
    public static @Nullable Object parse(String text) {
        try (JsonParser in = FACTORY.createParser(text)) {
            if (in.nextToken() == null) {
                throw new BadValue("not valid JSON: it is empty");
            }
            Object value = read(in);
            if (in.nextToken() != null) {
                throw new BadValue("not valid JSON: more follows the first value");
            }
            return value;
        } catch (JsonProcessingException e) {
            throw new BadValue(describe(e));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static String describe(JsonProcessingException e) {
        return "not valid JSON: "
                + Printable.line(e.getOriginalMessage().replaceFirst("(?s) \\([^(]*\\[Source: .*", ""));
    }

    /** The value that begins at the parser's current token. */
    public static @Nullable Object read(JsonParser in) throws IOException {
        return switch (in.currentToken()) {
            case START_OBJECT -> {
                Map<String, @Nullable Object> object = new LinkedHashMap<>();
                for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
                    in.nextToken();
                    int size = object.size();
                    object.put(name, read(in));
                    if (object.size() == size) {
                        // Only a parser that does not look for them gets here.
                        throw new BadValue("not valid JSON: a key is repeated");
                    }
                }
                yield object;
            }
            case START_ARRAY -> {
                List<@Nullable Object> array = new ArrayList<>();
                while (in.nextToken() != JsonToken.END_ARRAY) {
                    array.add(read(in));
                }
                yield array;
            }
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> new Numeral(in.getText());
            case VALUE_TRUE, VALUE_FALSE -> in.getBooleanValue();
            case VALUE_NULL -> null;
            default -> in.getText();
        };
    }

    static void write(@Nullable Object plain, JsonGenerator out) throws IOException {
        if (plain == null) {
            out.writeNull();
        } else if (plain instanceof String text) {
            out.writeString(text);
        } else if (plain instanceof Numeral number) {
            out.writeNumber(number.text());
        } else if (plain instanceof Number number && Double.isFinite(number.doubleValue())) {
            out.writeNumber(text(number));
        } else if (plain instanceof Boolean truth) {
            out.writeBoolean(truth);
        } else if (plain instanceof Map<?, ?> object) {
            out.writeStartObject();
            for (Map.Entry<?, ?> entry : object.entrySet()) {
                out.writeFieldName(String.valueOf(entry.getKey()));
                write(entry.getValue(), out);
            }
            out.writeEndObject();
        } else if (plain instanceof List<?> array) {
            out.writeStartArray();
            for (Object element : array) {
                write(element, out);
            }
            out.writeEndArray();
        } else {
            out.writeString(plain.toString());
        }
    }
}
