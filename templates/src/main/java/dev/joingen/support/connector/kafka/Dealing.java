package dev.joingen.support.connector.kafka;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.flink.api.connector.source.SourceReaderContext;

/**
 * Whether a reader has all the partitions that it is to get for now. The enumerator says so only when it is asked, and a reader that is
 * being stopped does not ask: Flink fails a job whose event finds its task gone.
 */
final class Dealing {
    private static final long MILLIS_BETWEEN_QUESTIONS = 250;

    record Question() implements SourceEvent {}

    record Done() implements SourceEvent {}

    private final SourceReaderContext context;
    private CompletableFuture<Void> due;
    private boolean isDone;

    /** A reader that does not ask is never done. */
    Dealing(SourceReaderContext context, boolean asks) {
        this.context = context;
        this.due = asks ? CompletableFuture.completedFuture(null) : new CompletableFuture<>();
    }

    void askIfDue() {
        if (!isDone && due.isDone()) {
            context.sendSourceEventToCoordinator(new Question());
            due = new CompletableFuture<Void>()
                    .completeOnTimeout(null, MILLIS_BETWEEN_QUESTIONS, TimeUnit.MILLISECONDS);
        }
    }

    void finish() {
        isDone = true;
        due.complete(null);
    }

    boolean isDone() {
        return isDone;
    }

    /** Completes at the answer, or when it is time to ask again. */
    CompletableFuture<Void> due() {
        return due;
    }
}
