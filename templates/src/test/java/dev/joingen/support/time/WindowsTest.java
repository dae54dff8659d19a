package dev.joingen.support.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Random;
import org.junit.jupiter.api.Test;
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
        Windows days = Windows.tumbling(Duration.ofDays(1), Duration.ofHours(offsetHours))
                .in(zone);
        assertThat(days.end(time.toEpochMilli())).isEqualTo(end.toEpochMilli());
        assertThat(days.start(end.toEpochMilli())).isEqualTo(start.toEpochMilli());
    }

    @Test
    void aCumulativeDayBeginsAtLocalMidnight() {
        Windows day = Windows.cumulative(Duration.ofDays(1), Duration.ofHours(12), Duration.ZERO)
                .in(ZoneId.of("Europe/Paris"));
        long end = day.end(Instant.parse("2026-03-29T11:00:00Z").toEpochMilli());
        assertThat(Instant.ofEpochMilli(day.start(end))).isEqualTo("2026-03-28T23:00:00Z");
        assertThat(Instant.ofEpochMilli(end)).isEqualTo("2026-03-29T22:00:00Z");
    }

    /** What the stores rely on. */
    @ParameterizedTest
    @CsvSource({
        "Europe/Paris, 2026-03-29T01:00:00Z",
        "Europe/Paris, 2026-10-25T01:00:00Z",
        "Australia/Lord_Howe, 2026-10-03T15:30:00Z",
        "Pacific/Apia, 2011-12-30T10:00:00Z"
    })
    void windowsFitTheirBucketsWhereTheClocksChange(ZoneId zone, Instant change) {
        Random random = new Random(3);
        for (int round = 0; round < 300; round++) {
            Duration step = Duration.ofMinutes(10 + 10L * random.nextInt(15));
            Duration size = step.multipliedBy(1L + random.nextInt(4));
            Duration offset = Duration.ofMinutes(random.nextInt(10));
            Windows windows = (random.nextBoolean()
                            ? Windows.sliding(size.plusMinutes(5L * random.nextInt(2)), step, offset)
                            : Windows.cumulative(size, step, offset))
                    .in(zone);
            for (int minute = -300; minute < 300; minute += 5) {
                long time = change.plusSeconds(60L * minute).toEpochMilli() - random.nextInt(2);
                long end = windows.end(time);
                long bucket = windows.bucket(windows.start(end));
                long first = windows.firstEnd(bucket);
                assertThat(time).isBetween(windows.start(end), end - 1);
                assertThat(windows.lastBoundary(time)).isBetween(windows.start(end), time);
                assertThat(windows.end(windows.lastBoundary(time))).isEqualTo(end);
                assertThat(windows.bucket(end - 1) - bucket).isBetween(0L, windows.spanBuckets() ? 1L : 0L);
                assertThat(first).isLessThanOrEqualTo(end);
                assertThat(windows.bucket(windows.start(first))).isEqualTo(bucket);
            }
        }
    }
}
