package dev.joingen.support.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.support.format.csv.CsvDecoder;
import dev.joingen.support.format.csv.CsvEncoder;
import dev.joingen.support.format.csv.CsvOptions;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What may surprise in a value is said in the log, once however many rows it fits. */
class NoticesTest {
    private final ByteArrayOutputStream log = new ByteArrayOutputStream();
    private final PrintStream standardError = System.err;
    private final Conventions paris = Conventions.in(ZoneId.of("Europe/Paris")).with(new Notices("orders"));

    @BeforeEach
    void catchTheLog() {
        System.setErr(new PrintStream(log, true, UTF_8));
    }

    @AfterEach
    void releaseIt() {
        System.setErr(standardError);
    }

    private List<String> warnings() {
        return log.toString(UTF_8)
                .lines()
                .filter(line -> line.contains("orders"))
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            iso          | 2026-01-01T10:00:00.2503Z | 2026-01-01T10:00:00.250000Z | digits below a millisecond
            epoch-micros | 1250300                   | 1250000                     | digits below a millisecond
            iso          | 2026-10-25 02:30          | 2026-10-25 02:30+02         | repeated when the clocks go back
            local-millis | 1792895400000             | 1792899000000               | repeated when the clocks go back
            iso          | 2026-03-29 02:30          | 2026-03-29 03:30            | skipped when the clocks go forward
            """)
    void aTimeThatIsNotReadExactlyIsLoggedOnce(String format, String doubtful, String exact, String words) {
        ValueType<Instant> type = Scalars.timestamp(format).of("placed");
        type.read(exact, paris);
        assertThat(warnings()).isEmpty();
        type.read(doubtful, paris);
        type.read(doubtful, paris);
        assertThat(warnings()).singleElement().asString().contains("orders.placed: ", words);
    }

    private static RowShape<String> names() {
        RowShape<String> shape = new RowShape<>(values -> values.<String>get(1));
        shape.add("id", Scalars.INT, row -> -1);
        shape.add("name", Scalars.STRING, row -> row);
        return shape;
    }

    private List<String> read(String csv, boolean trim) throws IOException {
        List<String> rows = new ArrayList<>();
        Text text = new Text("f", new ByteArrayInputStream(csv.getBytes(UTF_8)), null);
        try (Decoder<String> decoder =
                new CsvDecoder<>(text, names(), new CsvOptions(null, null, true, List.of(), trim), paris)) {
            for (Decoded<String> next = decoder.next(); next != null; next = decoder.next()) {
                rows.add(next.row());
            }
        }
        return rows;
    }

    @Test
    void aColumnWhoseValuesAllBeginWithASpaceIsLogged() throws IOException {
        assertThat(read("id, name\n1, Ada \n2, \"Lee, Ben\"\n3, \n", true)).containsExactly("Ada", "Lee, Ben", null);
        assertThat(read("id,name\n1, Ada\n2,Ben\n", false)).containsExactly(" Ada", "Ben");
        assertThat(warnings()).isEmpty();
        assertThat(read("id, name\n1, Ada\n2, Ben\n", false)).containsExactly(" Ada", " Ben");
        assertThat(warnings()).singleElement().asString().contains("orders.name: ", "trim: true");
    }

    @Test
    void textThatASpreadsheetWouldRunIsLoggedOrEscaped() {
        CsvEncoder<String> safe = new CsvEncoder<>(names(), ',', "", true, paris);
        CsvEncoder<String> plain = new CsvEncoder<>(names(), ',', "", false, paris);
        assertThat(Stream.of("=1+1", "@x", "-5", "a=b").map(safe::line))
                .containsExactly("-1,'=1+1", "-1,'@x", "-1,-5", "-1,a=b");
        assertThat(warnings()).isEmpty();
        assertThat(Stream.of("=1+1", "@x").map(plain::line)).containsExactly("-1,=1+1", "-1,@x");
        assertThat(warnings()).singleElement().asString().contains("'=1+1'", "spreadsheet: true");
    }
}
