package dev.joingen.support.format.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.joingen.support.format.BadValue;
import dev.joingen.support.format.MessageFormat;
import dev.joingen.support.format.Text;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads JSON objects from their bytes. It hands the values at some paths to their targets, and passes over the rest. It expects the keys
 * in the order of the object before, and then only compares their bytes. It declines an object that is broken or unusual, and leaves it
 * to {@code Json.parse} to say why. For one thread.
 */
public final class ObjectReader {
    /** Jackson's own search for duplicate keys fills a set for each object. */
    private static final JsonFactory WITHOUT_DUPLICATE_DETECTION = new JsonFactory();

    /** How many keys without a target are remembered. An object's keys may be data, and differ each time. */
    private static final int MOST_LEARNED = 1_000;

    /** Takes the value that begins at the parser's current token, and leaves the parser on its last. A BadValue declines the object. */
    public interface Target {
        void read(JsonParser in) throws IOException;
    }

    /** A key of an object, which may hold objects with keys of their own. */
    private static final class Key {
        final SerializedString name;
        final Map<String, Key> inner = new HashMap<>();

        /** Stands before the first of the inner keys. */
        @Nullable
        Key opening;

        /** The key that came after this one last time. */
        @Nullable
        Key next;

        @Nullable
        Target target;

        boolean leadsToTargets;

        /** The number of the last object that had it. */
        long seenIn;

        Key(String name) {
            this.name = new SerializedString(name);
        }
    }

    private final Key root = new Key("");
    private boolean ambiguous;
    private long objects;
    private int learned;

    /** The path is a key, or keys with dots between them. If paths overlap, every object is declined. */
    public ObjectReader on(String path, Target target) {
        Key key = root;
        for (String name : path.split("\\.", -1)) {
            ambiguous |= key.target != null;
            key.leadsToTargets = true;
            key = key.inner.computeIfAbsent(name, Key::new);
        }
        ambiguous |= key.target != null || key.leadsToTargets;
        key.target = target;
        return this;
    }

    /** Whether these bytes are one object, and its targets have taken their values. */
    public boolean read(byte[] json, int offset, int length) {
        // With a zero in the second place, Jackson would take the bytes for UTF-16.
        if (ambiguous || length < 2 || length > Text.LONGEST_RECORD || json[offset] != '{' || json[offset + 1] == 0) {
            return false;
        }
        try (JsonParser in = WITHOUT_DUPLICATE_DETECTION.createParser(json, offset, length)) {
            if (!isAscii(json, offset, length)) {
                // Jackson lets some broken UTF-8 through.
                MessageFormat.text(json);
            }
            in.nextToken();
            object(root, in);
            return in.nextToken() == null;
        } catch (IOException | BadValue e) {
            return false;
        }
    }

    /** Reads the object that begins at the parser's current token, as a part of another reader's. */
    public void read(JsonParser in) throws IOException {
        require(!ambiguous && in.isExpectedStartObjectToken());
        object(root, in);
    }

    private static boolean isAscii(byte[] bytes, int offset, int length) {
        int all = 0;
        for (int i = offset; i < offset + length; i++) {
            all |= bytes[i];
        }
        return all >= 0;
    }

    private void object(Key holder, JsonParser in) throws IOException {
        long number = ++objects;
        Set<String> unlearned = null;
        if (holder.opening == null) {
            holder.opening = new Key("");
        }
        Key previous = holder.opening;
        while (true) {
            Key key = expected(previous.next, in);
            if (key == null) {
                if (in.currentToken() != JsonToken.FIELD_NAME) {
                    return;
                }
                key = keyOf(holder, in.currentName());
                if (key == null) {
                    unlearned = unlearned == null ? new HashSet<>() : unlearned;
                    require(unlearned.add(in.currentName()));
                    value(new Key(""), in.nextToken(), in);
                    continue;
                }
                previous.next = key;
            }
            require(key.seenIn != number);
            key.seenIn = number;
            value(key, in.nextToken(), in);
            previous = key;
        }
    }

    /** Moves on to the next token, and gives the key if that is it. */
    private static @Nullable Key expected(@Nullable Key key, JsonParser in) throws IOException {
        if (key == null) {
            in.nextToken();
            return null;
        }
        return in.nextFieldName(key.name) ? key : null;
    }

    /** Null if the key is not learned. Jackson cannot make bytes of a name that has half a surrogate pair. */
    private @Nullable Key keyOf(Key holder, String name) {
        Key key = holder.inner.get(name);
        if (key != null) {
            return key;
        }
        int dot = name.indexOf('.');
        // A key with a dot would win over the path that it spells.
        Key start = dot < 0 ? null : holder.inner.get(name.substring(0, dot));
        require(start == null || !start.leadsToTargets);
        if (learned == MOST_LEARNED || name.chars().anyMatch(unit -> Character.isSurrogate((char) unit))) {
            return null;
        }
        learned++;
        return holder.inner.computeIfAbsent(name, Key::new);
    }

    private void value(Key key, JsonToken token, JsonParser in) throws IOException {
        if (key.target != null) {
            key.target.read(in);
        } else if (token == JsonToken.START_OBJECT) {
            object(key, in);
        } else if (key.leadsToTargets) {
            // A string may hold the object as its text.
            require(token == JsonToken.VALUE_NULL);
            giveNull(key, in);
        } else if (token == JsonToken.START_ARRAY) {
            for (JsonToken element = in.nextToken(); element != JsonToken.END_ARRAY; element = in.nextToken()) {
                value(key, element, in);
            }
        }
    }

    private static void giveNull(Key key, JsonParser atNull) throws IOException {
        if (key.target != null) {
            key.target.read(atNull);
        }
        for (Key inner : key.inner.values()) {
            giveNull(inner, atNull);
        }
    }

    private static void require(boolean usual) {
        if (!usual) {
            throw new BadValue("it is unusual");
        }
    }
}
