package dev.joingen.support.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.writer.CsvWriter;
import dev.joingen.support.format.csv.CsvDecoder;
import dev.joingen.support.format.csv.CsvMessages;
import dev.joingen.support.format.csv.CsvOptions;
import dev.joingen.support.format.json.JsonMessages;
import java.io.ByteArrayInputStream;
import java.io.StringWriter;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What goes straight between bytes and a record is what the way through plain values gives, for odd and broken input too. */
class DirectPathsTest {
    private static final int ROUNDS = 10_000;
    private static final Conventions PARIS = Conventions.in(ZoneId.of("Europe/Paris"));

    private final OddInput input = new OddInput(1);
    private final RowShape<List<Object>> shape = OddInput.shape();

    /** Returns how many messages the direct reader took. */
    private static int compare(MessageFormat format, RowShape<List<Object>> shape, Supplier<byte[]> messages)
            throws Exception {
        MessageFormat.Reader reader = format.reader(shape.structure(), Notices.NONE);
        RowBuilder<List<Object>> row = new RowBuilder<>(shape, PARIS);
        MessageFormat.DirectReader direct = reader.into(row);
        int taken = 0;
        for (int i = 0; i < ROUNDS; i++) {
            byte[] message = messages.get();
            row.begin();
            Object found = OddInput.outcome(() -> direct.read(message) ? row.build() : "declined");
            Object expected = OddInput.outcome(() -> shape.read(reader.read(message), PARIS));
            if (found instanceof List) {
                assertThat(found).as(new String(message, UTF_8)).isEqualTo(expected);
                taken++;
            }
        }
        return taken;
    }

    @Test
    void jsonMessages() throws Exception {
        assertThat(compare(new JsonMessages(), shape, () -> input.damaged(input.object(shape.names()))))
                .isBetween(ROUNDS / 3, ROUNDS * 9 / 10);
    }

    @Test
    void jsonMessagesWithPaths() throws Exception {
        RowShape<List<Object>> paths = OddInput.listShape(3);
        OddInput.add(paths, "id", Scalars.LONG);
        OddInput.add(paths, "zip", Scalars.INT).from("place.zip");
        OddInput.add(paths, "city", Scalars.STRING).from("place.city");
        assertThat(compare(new JsonMessages(), paths, () -> input.damaged(input.object(shape.names()))))
                .isBetween(ROUNDS / 3, ROUNDS * 9 / 10);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void csvMessages(boolean trim) throws Exception {
        Supplier<byte[]> lines = () -> input.damaged(shape.names().stream()
                .map(name -> name.matches("place|tags") ? "" : input.text(name))
                .collect(Collectors.joining(",")));
        assertThat(compare(new CsvMessages().trim(trim), shape, lines)).isBetween(ROUNDS / 3, ROUNDS * 9 / 10);
    }

    @ParameterizedTest
    @EnumSource(DecimalMark.class)
    void csvFilesGiveTheSameRowsAndErrors(DecimalMark mark) throws Exception {
        List<Object> expected = new ArrayList<>();
        StringWriter file = new StringWriter();
        try (CsvWriter csv = CsvWriter.builder().fieldSeparator(';').build(file)) {
            csv.writeRecord(shape.names());
            for (int i = 0; i < ROUNDS / 4; i++) {
                List<String> cells = shape.names().stream()
                        .map(name ->
                                name.matches("ratio|share|price") ? mark.fromPoint(input.text(name)) : input.text(name))
                        .toList();
                csv.writeRecord(cells);
                expected.add(plainOutcome(cells, mark));
            }
        }
        Text text = new Text("f", new ByteArrayInputStream(file.toString().getBytes(UTF_8)), null);
        List<Object> found = new ArrayList<>();
        try (Decoder<List<Object>> decoder =
                new CsvDecoder<>(text, shape, new CsvOptions(';', mark, true, List.of("NA")), PARIS)) {
            for (Decoded<List<Object>> next = decoder.next(); next != null; next = decoder.next()) {
                found.add(next.row() != null ? next.row() : next.error());
            }
        }
        assertThat(found)
                .isEqualTo(expected)
                .hasAtLeastOneElementOfType(List.class)
                .hasAtLeastOneElementOfType(String.class);
    }

    /** The row, or the error with the hint that a CSV file adds if the bad cell is a usual word for NULL. */
    private Object plainOutcome(List<String> cells, DecimalMark mark) throws Exception {
        Object outcome = OddInput.outcome(
                () -> shape.read(index -> cells.get(index).matches("|NA") ? null : cells.get(index), PARIS.with(mark)));
        if (outcome instanceof String error) {
            String cell = cells.get(shape.names().indexOf(error.split("[:.\\[]", 2)[0]));
            if (CsvOptions.USUAL_NULLS.contains(cell)) {
                return error + "; if it means NULL, give the source nulls: ['" + cell + "']";
            }
        }
        return outcome;
    }

    @ParameterizedTest
    @ValueSource(strings = {"iso", "epoch-seconds", "epoch-millis", "epoch-micros", "epoch-nanos", "local-micros"})
    void namedFormatsOfTime(String format) throws Exception {
        compareTimes(
                format,
                () -> format.equals("iso")
                        ? input.time()
                        : input.number(18, input.oneIn(2) ? 0 : 7) + (input.oneIn(9) ? "1" : ""));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "yyyy-MM-dd HH:mm:ss",
                "uuuu-MM-dd'T'HH:mm:ss.SSS'Z'",
                "dd/MM/yyyy HH:mm",
                "yyyyMMddHHmmssSSS",
                "MM.dd.yyyy",
                "HH:mm:ss,SSSSSS yyyyMMdd"
            })
    void patternsOfTime(String pattern) throws Exception {
        Random random = new Random(1);
        Supplier<Instant> times = () -> Instant.ofEpochSecond(
                random.nextLong(-70_000_000_000L, 260_000_000_000L), random.nextInt(1_000_000_000));
        compareTimes(
                pattern, () -> TimeFormat.strict(pattern).format(LocalDateTime.ofInstant(times.get(), ZoneOffset.UTC)));
        for (int i = 0; i < ROUNDS / 10; i++) {
            Instant time = times.get();
            assertThat(TimeFormat.of(pattern).plain(time, PARIS.zone()))
                    .isEqualTo(TimeFormat.strict(pattern).format(time.atZone(PARIS.zone())));
            Instant cut =
                    Instant.ofEpochMilli(time.toEpochMilli() / (i % 2 == 0 ? 1 : 1_000) * (i % 2 == 0 ? 1 : 1_000));
            assertThat(IsoTimes.write(cut)).isEqualTo(cut.toString());
        }
    }

    private void compareTimes(String format, Supplier<String> texts) throws Exception {
        ValueType<Instant> type = Scalars.timestamp(format);
        int taken = 0;
        for (int i = 0; i < ROUNDS; i++) {
            String text = input.oneIn(2) ? input.spoiled(texts.get()) : texts.get();
            Instant found = type.readUsual(new Token().of(text.toCharArray(), 0, text.length()), PARIS);
            if (found != null) {
                assertThat((Object) found).as(text).isEqualTo(OddInput.outcome(() -> type.read(text, PARIS)));
                taken++;
            }
        }
        assertThat(taken).isGreaterThan(ROUNDS / 5);
    }

    @Test
    void jsonLines() throws Exception {
        JsonLines<List<Object>> lines = new JsonLines<>(shape, PARIS);
        int written = 0;
        for (int i = 0; i < ROUNDS / 4; i++) {
            try {
                List<Object> row = shape.read(Json.parse(input.object(shape.names())), PARIS);
                assertThat(lines.apply(row)).isEqualTo(Json.write(shape.plain(row, PARIS)));
                written++;
            } catch (BadValue e) {
                // There is no row to write.
            }
        }
        assertThat(written).isGreaterThan(ROUNDS / 10);
    }
}
