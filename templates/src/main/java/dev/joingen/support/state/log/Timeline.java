package dev.joingen.support.state.log;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.state.KeyedEntry;
import dev.joingen.support.time.Timed;
import java.io.IOException;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.jspecify.annotations.Nullable;

/**
 * A log that gives its rows in the order of their times, and then of their arrival. It must have advanced to a time before that time expires.
 *
 * <p>How far it has advanced is not saved. After a restore, and whenever it has rearranged itself, it starts over, and again gives every row
 * that has neither expired nor matched.
 */
public class Timeline<K, T extends Timed> extends RowLog<K, T> {
    private final PendingEntries ahead = new PendingEntries(entries);
    private final DueEntries ties = new DueEntries();
    private final DueEntries sameMillisecond = new DueEntries();
    private @Nullable KeyedEntry<K, T> decoded;

    /** The address of the row that it has advanced to. */
    long current;

    Timeline(AbstractStreamOperator<?> operator, String name, TypeSerializer<T> rows, BlockPool blocks)
            throws Exception {
        super(operator, name, rows, blocks);
    }

    /** Opens the log, with the rows that the operator's keyed state has under this name. */
    public static <K, T extends Timed> Timeline<K, T> open(
            AbstractStreamOperator<?> operator, String name, TypeSerializer<T> rows, BlockPool blocks)
            throws Exception {
        Timeline<K, T> timeline = new Timeline<>(operator, name, rows, blocks);
        timeline.restore();
        return timeline;
    }

    /** Goes to the next row, and returns whether there is one up to and including the time. */
    public boolean advance(long through) throws IOException {
        closeStretchIfAnyThrough(through);
        if (hasFineTimes && !sameMillisecond.hasAnyThrough(Long.MAX_VALUE)) {
            sortNextMillisecond(through);
        }
        current =
                sameMillisecond.hasAnyThrough(Long.MAX_VALUE) ? sameMillisecond.removeEarliest() : nextThrough(through);
        decoded = current == Entries.NONE ? null : entries.decode(current);
        return decoded != null;
    }

    private long nextThrough(long time) {
        long at;
        do {
            at = ahead.removeEarliestThrough(time);
        } while (at != Entries.NONE && (entries.isMarked(at) || hasExpired(at)));
        return at;
    }

    /** A header has only the millisecond, so all rows of one are read before the first is given. */
    private void sortNextMillisecond(long through) throws IOException {
        for (long at = nextThrough(through); at != Entries.NONE; at = nextThrough(entries.time(at))) {
            sameMillisecond.add(requireNonNull(entries.decode(at).value()).nanosOfMillisecond(), at);
        }
    }

    /** Advances through the time, and gives each row to the consumer. Those of one time go by their ranks, and not by their arrival. */
    public void advanceBreakingTies(long through, ToLongFunction<T> rank, Consumer<T> each) throws IOException {
        long time = Long.MIN_VALUE;
        while (advance(through)) {
            if (row().time() != time) {
                handOverTies(each);
                time = row().time();
            }
            ties.add(rank.applyAsLong(row()), current);
        }
        handOverTies(each);
    }

    private void handOverTies(Consumer<T> each) throws IOException {
        while (ties.hasAnyThrough(Long.MAX_VALUE)) {
            each.accept(requireNonNull(entries.decode(ties.removeEarliest()).value()));
        }
    }

    public K key() {
        return requireNonNull(decoded).key();
    }

    public T row() {
        return requireNonNull(requireNonNull(decoded).value());
    }

    public void markMatched() {
        markMatched(current);
    }

    @Override
    void onClosed(Stretch stretch) {
        ahead.add(stretch);
    }

    @Override
    boolean keepsArrivalOrder() {
        return true;
    }

    @Override
    void onMoved() throws IOException {
        startOver();
    }

    void startOver() {
        ahead.removeBelow(Long.MAX_VALUE);
        sameMillisecond.removeBelow(Long.MAX_VALUE);
        closedStretches().forEach(ahead::add);
    }
}
