package dev.joingen.support.connector.jdbc;

import dev.joingen.support.Change;
import dev.joingen.support.JobException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.operators.ProcessingTimeService;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Collects changes, and has them written when there are enough, when one has waited long enough, and at each checkpoint. */
final class JdbcWriter<T> implements SinkWriter<Change<T>> {
    private static final Logger LOG = LoggerFactory.getLogger(JdbcWriter.class);
    private static final int ATTEMPTS = 5;
    private static final Duration PAUSE = Duration.ofSeconds(2);

    private final BatchWriter<T> batches;
    private final int most;
    private final Duration every;
    private final ProcessingTimeService wallClock;
    private final List<Change<T>> waiting = new ArrayList<>();
    private boolean timerSet;

    /** A missing table or column shows now, and not only when the first row comes. */
    JdbcWriter(BatchWriter<T> batches, int most, Duration every, ProcessingTimeService wallClock) throws IOException {
        this.batches = batches;
        this.most = most;
        this.every = every;
        this.wallClock = wallClock;
        send();
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Flink cancels the timer when the task ends.
    public void write(Change<T> change, Context context) throws IOException {
        waiting.add(change);
        if (waiting.size() >= most) {
            send();
        } else if (!timerSet) {
            timerSet = true;
            wallClock.registerTimer(wallClock.getCurrentProcessingTime() + every.toMillis(), now -> {
                timerSet = false;
                flush(false);
            });
        }
    }

    @Override
    public void flush(boolean endOfInput) throws IOException {
        if (!waiting.isEmpty()) {
            send();
        }
    }

    private void send() throws IOException {
        for (int attempt = 1; ; attempt++) {
            try {
                batches.write(waiting);
                waiting.clear();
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
        batches.close();
    }
}
