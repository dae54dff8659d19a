package dev.joingen.support.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimeFormatTest {
    private static final ZoneId PARIS = ZoneId.of("Europe/Paris");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            iso                 | 2026-01-01T10:00:00Z          | 2026-01-01T10:00:00Z
            iso                 | 2026-01-01 10:00:00.123456    | 2026-01-01T09:00:00.123Z
            iso                 | 2026-01-01T10:00+0530         | 2026-01-01T04:30:00Z
            iso                 | 2026-01-01 10:00:00-05        | 2026-01-01T15:00:00Z
            iso                 | 2026-01-01 10:00:00 +02:00    | 2026-01-01T08:00:00Z
            iso                 | 2026-07-01                    | 2026-06-30T22:00:00Z
            iso                 | 2026-01-01 10:00:00 UTC       | 2026-01-01T10:00:00Z
            iso                 | 2026-01-01T10:00[Asia/Tokyo]  | 2026-01-01T01:00:00Z
            local-millis        | 3600000                       | 1970-01-01T00:00:00Z
            local-micros        | 1782900000000000              | 2026-07-01T08:00:00Z
            epoch-seconds       | 1.5                           | 1970-01-01T00:00:01.500Z
            epoch-millis        | -1                            | 1969-12-31T23:59:59.999Z
            epoch-micros        | -1                            | 1969-12-31T23:59:59.999Z
            dd.MM.yyyy HH:mm    | 01.07.2026 10:00              | 2026-07-01T08:00:00Z
            dd/MMM/yyyy:HH:mm Z | 01/Jul/2026:10:00 -0100       | 2026-07-01T11:00:00Z
            """)
    void reads(String format, String text, Instant expected) {
        assertThat(TimeFormat.of(format).parse(text, PARIS)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            iso              | 1767261600       | its unit is never guessed
            iso              | 2026-02-30T10:00 | is not a timestamp
            dd.MM.yyyy       | 30.02.2026       | is not a timestamp
            yyyy-MM-dd hh:mm | 2026-01-01 10:00 | 12-hour clock
            epoch-seconds    | 2026-01-01       | is not a timestamp (epoch-seconds)
            epoch-seconds    | 9e99             | is not a timestamp
            """)
    void refuses(String format, String text, String message) {
        assertThatThrownBy(() -> TimeFormat.of(format).parse(text, PARIS)).hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource({"iso, 1970-01-01T01:00:01.5+01:00", "epoch-seconds, 1.5", "epoch-micros, 1500000", "HH:mm, 01:00"})
    void writes(String format, String expected) {
        assertThat(TimeFormat.of(format).plain(Instant.ofEpochMilli(1_500), PARIS))
                .hasToString(expected);
    }
}
