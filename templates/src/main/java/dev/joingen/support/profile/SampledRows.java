package dev.joingen.support.profile;

import dev.joingen.support.Change;
import java.util.List;

/**
 * The rows that go to one side of a step.
 *
 * @param from the time from which on the source has no others
 * @param until the time up to which it has none
 * @param live whether more are still to come
 */
record SampledRows<I>(List<Row<I>> rows, long from, long until, boolean live) {
    /** All that there are. */
    static <I> SampledRows<I> whole(List<I> rows) {
        return new SampledRows<>(
                rows.stream()
                        .map(row -> new Row<>(Change.insert(row), Long.MIN_VALUE))
                        .toList(),
                Long.MIN_VALUE,
                Long.MAX_VALUE,
                false);
    }

    /** A row, or a version's deletion, and its partition's watermark when it came. */
    record Row<I>(Change<I> change, long watermark) {
        I value() {
            return change.row();
        }
    }
}
