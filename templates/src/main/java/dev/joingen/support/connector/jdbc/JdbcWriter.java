package dev.joingen.support.connector.jdbc;

import dev.joingen.support.Change;
import dev.joingen.support.JobException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import org.apache.flink.api.common.operators.ProcessingTimeService;
import org.apache.flink.api.common.time.Deadline;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.util.function.ThrowingRunnable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Collects changes, and has them written when there are enough, when one has waited long enough, and at each checkpoint. */
final class JdbcWriter<T> implements SinkWriter<Change<T>> {
    private static final Logger LOG = LoggerFactory.getLogger(JdbcWriter.class);
    private static final int ATTEMPTS = 5;
    private static final Duration PAUSE = Duration.ofSeconds(2);

    /** How long other subtasks get at a checkpoint to give up the unique values that this one wants, and how often it looks. */
    private static final Duration HANDOVER = Duration.ofSeconds(5);

    private static final Duration HANDOVER_PAUSE = Duration.ofMillis(50);

    private final PendingRows<T> rows;
    private final boolean alone;
    private final int most;
    private final Duration every;
    private final ProcessingTimeService wallClock;

    private boolean timerSet;

    /** A missing table or column shows now, and not only when the first row comes. */
    JdbcWriter(BatchWriter<T> batches, int most, Duration every, ProcessingTimeService wallClock, int subtasks)
            throws IOException {
        this.rows = new PendingRows<>(batches);
        this.alone = subtasks == 1;
        this.most = most;
        this.every = every;
        this.wallClock = wallClock;
        patiently(rows::writeWaiting);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Flink cancels the timer when the task ends.
    public void write(Change<T> change, Context context) throws IOException {
        rows.add(change);
        if (rows.waiting() >= most) {
            patiently(rows::writeWaiting);
        } else if (!timerSet) {
            timerSet = true;
            wallClock.registerTimer(wallClock.getCurrentProcessingTime() + every.toMillis(), now -> {
                timerSet = false;
                writeWhatCanBe();
            });
        }
    }

    private void writeWhatCanBe() throws IOException {
        if (rows.waiting() > 0) {
            patiently(rows::writeWaiting);
        }
        patiently(rows::writeBlocked);
    }

    @Override
    public void flush(boolean endOfInput) throws IOException {
        writeWhatCanBe();
        awaitHandovers();
        if (rows.hasBlocked()) {
            patiently(rows::replaceBlocked);
        }
        if (rows.hasBlocked() && !alone) {
            patiently(rows::deleteBlocked);
            awaitHandovers();
        }
        patiently(rows::failIfBlocked);
    }

    private void awaitHandovers() throws IOException {
        Deadline deadline = Deadline.fromNow(HANDOVER);
        while (!alone && rows.hasBlocked() && deadline.hasTimeLeft()) {
            pause(HANDOVER_PAUSE);
            patiently(rows::writeBlocked);
        }
    }

    private static void patiently(ThrowingRunnable<IOException> write) throws IOException {
        for (int attempt = 1; ; attempt++) {
            try {
                write.run();
                return;
            } catch (IOException e) {
                if (attempt == ATTEMPTS) {
                    throw new JobException("cannot write after " + attempt + " attempts: " + e.getMessage());
                }
                LOG.warn("Cannot write (attempt {} of {}): {}", attempt, ATTEMPTS, e.getMessage());
                // A connection that was dropped while it was idle is worth another try at once.
                pause(attempt == 1 ? Duration.ZERO : PAUSE);
            }
        }
    }

    private static void pause(Duration length) throws InterruptedIOException {
        try {
            Thread.sleep(length.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("cancelled while waiting for the database");
        }
    }

    @Override
    public void close() {
        rows.close();
    }
}
