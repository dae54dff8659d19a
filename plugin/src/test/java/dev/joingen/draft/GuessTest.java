package dev.joingen.draft;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.check.TestValueParser;
import dev.joingen.diagnostic.Diagnostics;
import dev.joingen.diagnostic.SourceFile;
import dev.joingen.diagnostic.Span;
import dev.joingen.generate.SpecFolder;
import dev.joingen.model.Type;
import dev.joingen.relation.SpecTest;
import dev.joingen.spec.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code init} and spec tests read times and text as the job does. */
class GuessTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2026-01-01 10:00:00+02 | timestamp | ''             | 2026-01-01T08:00:00Z
            2026-01-01T10:00+0530  | timestamp | ''             | 2026-01-01T04:30:00Z
            28.02.2026 10:00       | timestamp | d.M.yyyy H:mm  | 2026-02-28T10:00:00Z
            30.02.2026 10:00       | string    | d.M.yyyy H:mm  |
            2026-02-30T10:00:00Z   | string    | ''             |
            2026-02-30             | string    | ''             |
            """)
    void aTimeIsOneIfTheJobCanReadIt(String cell, String type, String format, Instant time) {
        Guess guess = Guess.of("placed", List.of(cell), List.of(), true);
        Value.Text value = new Value.Text(cell, new Span(new SourceFile("spec.yaml", cell), 0, cell.length()));
        SpecTest.Datum inATest = new Diagnostics()
                .attempt(() -> new TestValueParser(ZoneOffset.UTC)
                        .read(value, Type.Simple.TIMESTAMP, format.isEmpty() ? null : format));

        assertThat(guess.type()).isEqualTo(type);
        assertThat(guess.millis(0).map(Instant::ofEpochMilli).orElse(null)).isEqualTo(time);
        assertThat(inATest == null ? null : Instant.parse(inATest.text())).isEqualTo(time);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16", "UTF-16LE", "UTF-16BE", "x-UTF-16LE-BOM"})
    void aSampleAndASpecAreReadInEachEncodingThatTheJobDetects(String encoding, @TempDir Path dir) throws IOException {
        String text = "id,größe\n1,Zoë\n";
        Path file = Files.write(dir.resolve("a.csv"), text.getBytes(encoding));
        assertThat(Sample.read(file).columns()).isEqualTo(Map.of("id", List.of("1"), "größe", List.of("Zoë")));
        assertThat(SpecFolder.file(file, dir).text()).isEqualTo(text);
    }
}
