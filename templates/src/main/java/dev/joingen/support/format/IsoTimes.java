package dev.joingen.support.format;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import org.jspecify.annotations.Nullable;

/** The usual forms of an ISO-8601 time, read and written without a {@code DateTimeFormatter}. */
final class IsoTimes {
    private static final TimeLayout WITH_T = layout("uuuu-MM-dd'T'HH:mm:ss");
    private static final TimeLayout WITH_SPACE = layout("uuuu-MM-dd HH:mm:ss");
    private static final TimeLayout UTC_SECONDS = layout("uuuu-MM-dd'T'HH:mm:ss'Z'");
    private static final TimeLayout UTC_MILLIS = layout("uuuu-MM-dd'T'HH:mm:ss.SSS'Z'");
    private static final int DATE_LENGTH = "2026-01-01".length();
    private static final int OFFSET_LENGTH = "+01:00".length();
    private static final int DIGITS_OF_NANOS = 9;

    private IsoTimes() {}

    private static TimeLayout layout(String pattern) {
        return requireNonNull(TimeLayout.of(pattern));
    }

    /** An {@link Instant}, or a {@link LocalDateTime} if the text has no offset. Null for any other form, right or wrong. */
    static @Nullable Temporal read(Token text) {
        int at = WITH_T.length();
        LocalDateTime local =
                text.length() < at ? null : (text.at(DATE_LENGTH) == ' ' ? WITH_SPACE : WITH_T).read(text);
        if (local == null) {
            return null;
        }
        int nanos = 0;
        if (at < text.length() && text.at(at) == '.') {
            int first = ++at;
            while (at < text.length() && text.digitsAt(at, 1) >= 0) {
                at++;
            }
            if (at == first || at - first > DIGITS_OF_NANOS) {
                return null;
            }
            nanos = text.digitsAt(first, at - first) * (int) PowersOfTen.of(DIGITS_OF_NANOS - (at - first));
        }
        if (at == text.length()) {
            return local.withNano(nanos);
        }
        long seconds = local.toEpochSecond(ZoneOffset.UTC);
        if (at + 1 == text.length() && text.at(at) == 'Z') {
            return Instant.ofEpochSecond(seconds, nanos);
        }
        char sign = text.at(at);
        if (at + OFFSET_LENGTH != text.length() || (sign != '+' && sign != '-') || text.at(at + 3) != ':') {
            return null;
        }
        int hours = text.digitsAt(at + 1, 2);
        int minutes = text.digitsAt(at + 4, 2);
        if (hours < 0 || hours > 17 || minutes < 0 || minutes > 59) {
            return null;
        }
        long offset = (hours * 60L + minutes) * 60;
        return Instant.ofEpochSecond(sign == '+' ? seconds - offset : seconds + offset, nanos);
    }

    /** As {@link Instant#toString} does. */
    static String write(Instant time) {
        boolean usual = time.getNano() % 1_000_000 == 0 && Math.abs(time.getEpochSecond()) < 1L << 40;
        String text = !usual
                ? null
                : (time.getNano() == 0 ? UTC_SECONDS : UTC_MILLIS)
                        .write(LocalDateTime.ofEpochSecond(time.getEpochSecond(), time.getNano(), ZoneOffset.UTC));
        return text != null ? text : time.toString();
    }
}
