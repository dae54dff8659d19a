package dev.joingen.support.format.cdc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.joingen.support.Change;
import dev.joingen.support.DataException;
import dev.joingen.support.format.BadValue;
import dev.joingen.support.format.Envelope;
import dev.joingen.support.format.Json;
import dev.joingen.support.format.MessageFormat;
import dev.joingen.support.format.Metadata;
import dev.joingen.support.format.RowBuilder;
import dev.joingen.support.format.Structure;
import dev.joingen.support.format.json.JsonColumns;
import dev.joingen.support.format.json.ObjectReader;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads Debezium's inserts, updates and deletions from their bytes, straight into records. A schema is parsed once, and after that only
 * compared. Any other event, and any at fault, is declined and left to {@link DebeziumEvents}. For one thread.
 */
final class UsualEvents<R> {
    private static final byte[] SCHEMA = "{\"schema\"".getBytes(UTF_8);

    private final DebeziumEvents<R> events;
    private final Part before;
    private final Part after;
    private final ObjectReader body;
    private final boolean hasPaths;

    /** The bytes before the payload of the last event that had a schema. */
    private byte[] opening = {};

    private @Nullable Map<?, ?> schemaOfOpening;
    private @Nullable Map<?, ?> schemaInUse;
    private @Nullable Operation operation;
    private @Nullable Object database;
    private @Nullable Object schemaName;
    private @Nullable Object table;
    private @Nullable Instant at;

    UsualEvents(DebeziumEvents<R> events) {
        this.events = events;
        this.before = new Part("before");
        this.after = new Part("after");
        this.hasPaths = after.row.hasPaths();
        this.body = new ObjectReader()
                .on("op", in -> operation = DebeziumEvents.operationOf(String.valueOf(Json.read(in))))
                .on("source.ts_ms", this::readTime)
                .on("before", before)
                .on("after", after);
        if (events.filter().table() != null || after.row.wantsMetadata()) {
            body.on("source.db", in -> database = Json.read(in))
                    .on("source.schema", in -> schemaName = Json.read(in))
                    .on("source.table", in -> table = Json.read(in));
        }
    }

    private void readTime(JsonParser in) throws IOException {
        if (in.currentToken() == JsonToken.VALUE_NUMBER_INT) {
            at = Instant.ofEpochMilli(in.getLongValue());
        } else if (in.currentToken() != JsonToken.VALUE_NULL) {
            throw new BadValue("it is no count");
        }
    }

    /** Null if the event is declined. */
    @Nullable
    List<Change<R>> read(byte[] event, Map<Metadata, Object> metadata) {
        // A path may lead out of the row, or into a value that the database did not log.
        if (hasPaths || !readBody(event) || operation == null) {
            return null;
        }
        try {
            if (!events.filter().wants(database, schemaName, table)
                    || !events.filter().wants(operation)) {
                return List.of();
            }
            R added = operation == Operation.DELETE ? null : after.build(metadata);
            List<Change<R>> changes = events.ofWholeRows(
                    operation, operation == Operation.INSERT ? null : before.build(metadata), added, at);
            if (changes != null && added != null) {
                events.saw(after.row);
            }
            return changes;
        } catch (BadValue | DataException e) {
            // Of an old row, the primary key alone may be enough.
            return null;
        }
    }

    private boolean readBody(byte[] event) {
        operation = null;
        database = null;
        schemaName = null;
        table = null;
        at = null;
        before.present = false;
        after.present = false;
        int start = hasOpening(event) || learnOpening(event) ? opening.length : 0;
        useSchema(start > 0 ? schemaOfOpening : null);
        return start == 0
                ? body.read(event, 0, event.length)
                : event[event.length - 1] == '}' && body.read(event, start, event.length - 1 - start);
    }

    private boolean hasOpening(byte[] event) {
        return opening.length > 0
                && event.length > opening.length
                && Arrays.equals(event, 0, opening.length, opening, 0, opening.length);
    }

    private boolean learnOpening(byte[] event) {
        if (event.length < SCHEMA.length || !Arrays.equals(event, 0, SCHEMA.length, SCHEMA, 0, SCHEMA.length)) {
            return false;
        }
        try (JsonParser in = Json.FACTORY.createParser(MessageFormat.text(event))) {
            in.nextToken();
            in.nextFieldName();
            in.nextToken();
            Object schema = Json.read(in);
            if (!"payload".equals(in.nextFieldName()) || in.nextToken() != JsonToken.START_OBJECT) {
                return false;
            }
            int length = (int) in.currentTokenLocation().getCharOffset();
            opening = MessageFormat.text(event).substring(0, length).getBytes(UTF_8);
            schemaOfOpening = schema instanceof Map<?, ?> object ? object : null;
            return true;
        } catch (IOException | BadValue e) {
            return false;
        }
    }

    @SuppressWarnings("ReferenceEquality") // To compare two schemas would take as long as to read one.
    private void useSchema(@Nullable Map<?, ?> schema) {
        if (schema != schemaInUse) {
            schemaInUse = schema;
            before.useSchema(schema);
            after.useSchema(schema);
        }
    }

    /** An event's old or new row. */
    private final class Part implements ObjectReader.Target {
        final RowBuilder<R> row = events.newBuilder();
        boolean present;

        private final String name;
        private final ObjectReader object = new ObjectReader();
        private final List<ColumnTarget> columns = new ArrayList<>();

        Part(String name) {
            this.name = name;
            for (int column : row.sourceColumns()) {
                ColumnTarget target = new ColumnTarget(row, column, events.values());
                columns.add(target);
                object.on(row.column(column).source(), target);
            }
        }

        void useSchema(@Nullable Map<?, ?> ofEvent) {
            Envelope part = new Envelope(ofEvent, null).at(name);
            columns.forEach(column -> column.useSchema(part));
        }

        @Override
        public void read(JsonParser in) throws IOException {
            present = in.currentToken() != JsonToken.VALUE_NULL;
            if (present) {
                row.begin();
                object.read(in);
            }
        }

        @Nullable
        R build(Map<Metadata, Object> metadata) {
            if (present && row.wantsMetadata()) {
                Map<Metadata, Object> known = new EnumMap<>(Metadata.class);
                known.putAll(metadata);
                if (at != null) {
                    known.put(Metadata.TIMESTAMP, at);
                }
                if (table != null) {
                    known.put(Metadata.TABLE, table);
                }
                known.put(Metadata.OP, requireNonNull(operation).word());
                row.metadata(known);
            }
            return present ? row.build() : null;
        }
    }

    private static final class ColumnTarget implements ObjectReader.Target {
        private final RowBuilder<?> row;
        private final int column;
        private final DebeziumValues values;
        private final Structure wanted;
        private final ObjectReader.Target asItIs;
        private @Nullable Map<?, ?> schema;
        private boolean encoded;

        ColumnTarget(RowBuilder<?> row, int column, DebeziumValues values) {
            this.row = row;
            this.column = column;
            this.values = values;
            this.wanted = row.column(column).structure();
            this.asItIs = JsonColumns.target(row, column);
            useSchema(new Envelope(null, null));
        }

        void useSchema(Envelope ofRow) {
            schema = ofRow.at(row.column(column).source()).schema();
            encoded = DebeziumValues.mayBeEncoded(schema, wanted);
        }

        @Override
        public void read(JsonParser in) throws IOException {
            JsonToken token = in.currentToken();
            boolean isUsualText =
                    token == JsonToken.VALUE_STRING && !DebeziumValues.mayBePlaceholder(in.getTextLength());
            if (!encoded && (token.isNumeric() || isUsualText)) {
                asItIs.read(in);
            } else {
                Object value = Json.read(in);
                row.plain(column, value == null ? null : values.value(value, schema, wanted));
            }
        }
    }
}
