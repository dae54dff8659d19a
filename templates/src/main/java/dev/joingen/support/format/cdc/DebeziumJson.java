package dev.joingen.support.format.cdc;

import dev.joingen.support.Change;
import dev.joingen.support.format.ChangeFormat;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.Decoder;
import dev.joingen.support.format.InputFile;
import dev.joingen.support.format.Json;
import dev.joingen.support.format.MessageFormat;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.format.json.JsonDecoder;
import dev.joingen.support.format.json.JsonMessages;
import dev.joingen.support.input.Input;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Debezium's events as JSON. */
public final class DebeziumJson extends CdcFormat<DebeziumJson> {
    private static final long serialVersionUID = 1L;

    private DebeziumEvents.Decimals decimals = DebeziumEvents.Decimals.DETECTED;

    @Override
    DebeziumJson self() {
        return this;
    }

    /** {@code binary} or {@code text}: how a decimal is written where no schema says. */
    public DebeziumJson decimals(String encoding) {
        decimals = DebeziumEvents.Decimals.valueOf(encoding.toUpperCase(Locale.ROOT));
        return this;
    }

    @Override
    public <T> Decoder<List<Change<T>>> decoder(
            InputFile file, RowShape<T> shape, Input<T> input, Conventions conventions) throws IOException {
        DebeziumEvents<T> events = new DebeziumEvents<>(shape, input, filter, decimals, conventions);
        UsualEvents<T> usual = new UsualEvents<>(events);
        return new JsonDecoder<>(
                file.text(),
                (event, own) -> events.read(event, DebeziumEvents.Message.NONE),
                line -> usual.read(line, Map.of()),
                List.of(),
                conventions);
    }

    @Override
    public <T> ChangeFormat.Reader<T> reader(RowShape<T> shape, Input<T> input, Conventions conventions) {
        DebeziumEvents<T> events = new DebeziumEvents<>(shape, input, filter, decimals, conventions);
        return new DebeziumMessages<>(
                events,
                new UsualEvents<>(events),
                new JsonMessages().reader(shape.structure(), conventions.notices()),
                key -> Json.parse(MessageFormat.text(key)));
    }
}
