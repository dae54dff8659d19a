package dev.joingen.support.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WindowsTest {
    @ParameterizedTest
    @CsvSource({
        "America/New_York,  0, 2026-03-08T12:00:00Z, 2026-03-08T05:00:00Z, 2026-03-09T04:00:00Z",
        "America/New_York,  0, 2026-11-01T12:00:00Z, 2026-11-01T04:00:00Z, 2026-11-02T05:00:00Z",
        "Europe/Paris,      6, 2026-01-02T04:59:59Z, 2026-01-01T05:00:00Z, 2026-01-02T05:00:00Z",
        // Midnight is skipped.
        "America/Sao_Paulo, 0, 2018-11-04T03:00:00Z, 2018-11-04T03:00:00Z, 2018-11-05T02:00:00Z",
        // The clock goes back from 00:01 to 23:01 of the day before.
        "America/St_Johns,  0, 2010-11-07T02:45:00Z, 2010-11-07T02:30:00Z, 2010-11-08T03:30:00Z",
        // The next date is skipped.
        "Pacific/Apia,      0, 2011-12-30T09:00:00Z, 2011-12-29T10:00:00Z, 2011-12-30T10:00:00Z"
    })
    void localDaysFollowTheZonesClocks(ZoneId zone, int offsetHours, Instant time, Instant start, Instant end) {
        Windows days = Windows.localDays(zone, Duration.ofHours(offsetHours));
        assertThat(days.end(time.toEpochMilli())).isEqualTo(end.toEpochMilli());
        assertThat(days.start(end.toEpochMilli())).isEqualTo(start.toEpochMilli());
    }
}
