package dev.joingen.support.format.cdc;

import dev.joingen.support.Change;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.Decoder;
import dev.joingen.support.format.InputFile;
import dev.joingen.support.format.Json;
import dev.joingen.support.format.MessageFormat;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.format.avro.ConfluentMessages;
import dev.joingen.support.format.avro.SchemaRegistry;
import dev.joingen.support.input.Input;
import java.util.List;

/** Debezium's events as Confluent's Avro converter writes them. */
public final class DebeziumAvro extends CdcFormat<DebeziumAvro> {
    private static final long serialVersionUID = 1L;

    private final ConfluentMessages messages;

    public DebeziumAvro(SchemaRegistry registry) {
        messages = new ConfluentMessages(registry);
    }

    @Override
    DebeziumAvro self() {
        return this;
    }

    @Override
    public <T> Decoder<List<Change<T>>> decoder(
            InputFile file, RowShape<T> shape, Input<T> input, Conventions conventions) {
        throw new UnsupportedOperationException("only messages name a registry's schemas");
    }

    @Override
    public <T> Reader<T> reader(RowShape<T> shape, Input<T> input, Conventions conventions) {
        MessageFormat.Reader envelopes = messages.withConnectSchemas();
        // The converter writes a key in Avro, unless the connector has another one for keys.
        return new DebeziumMessages<>(
                new DebeziumEvents<>(shape, input, filter, DebeziumEvents.Decimals.TEXT, conventions),
                null,
                envelopes,
                key -> key.length > 0 && key[0] == 0 ? envelopes.read(key) : Json.parse(MessageFormat.text(key)));
    }
}
