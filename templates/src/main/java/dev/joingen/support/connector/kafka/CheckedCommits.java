package dev.joingen.support.connector.kafka;

import dev.joingen.support.DataException;
import dev.joingen.support.Printable;
import java.io.IOException;
import java.io.Serializable;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Collection;
import java.util.List;
import java.util.Properties;
import org.apache.flink.api.connector.sink2.Committer;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.connector.kafka.sink.KafkaSink;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.TransactionState;
import org.jspecify.annotations.Nullable;

/**
 * Stops a job whose checkpoint has rows in a transaction that Kafka has aborted, as it does after {@code transaction.timeout.ms}. Flink's
 * committer would log that, and go on without the rows.
 *
 * <p>It is a proxy, since the sink's interfaces and the class of its transactions differ between the connector's versions.
 */
final class CheckedCommits implements InvocationHandler, Serializable {
    static final ConfigOption<Boolean> ACCEPT_LOSS =
            ConfigOptions.key("joingen.accept-lost-transactions").booleanType().defaultValue(false);

    private static final long serialVersionUID = 1L;

    private final KafkaSink<?> sink;
    private final Properties connection;
    private final String owner;

    private CheckedCommits(KafkaSink<?> sink, Properties connection, String owner) {
        this.sink = sink;
        this.connection = connection;
        this.owner = owner;
    }

    @SuppressWarnings("unchecked")
    static <E> Sink<E> of(KafkaSink<E> sink, Properties connection, String owner) {
        return (Sink<E>) Proxy.newProxyInstance(
                CheckedCommits.class.getClassLoader(),
                KafkaSink.class.getInterfaces(),
                new CheckedCommits(sink, connection, owner));
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments) throws Throwable {
        try {
            Object result = method.invoke(sink, arguments);
            return result instanceof Committer<?> committer ? new CheckedCommitter<>(committer) : result;
        } catch (InvocationTargetException e) {
            throw e.getTargetException();
        }
    }

    /** A transaction that was committed before the restore can be refused too, so Kafka is asked what became of it. */
    private void requireCommitted(Object transaction) {
        String id = idOf(transaction);
        try (Admin admin = Admin.create(connection)) {
            TransactionState state = BrokerClient.await(
                            admin.describeTransactions(List.of(id)).description(id))
                    .state();
            if (state == TransactionState.PREPARE_COMMIT || state == TransactionState.COMPLETE_COMMIT) {
                return;
            }
        }
        throw new DataException("the last checkpoint's rows for " + owner
                + " cannot be committed: Kafka has ended their transaction " + Printable.quoted(id)
                + ". It was open for longer than transaction.timeout.ms, or another job has the same transactional_id."
                + " Restore an earlier savepoint to write those rows again, or pass --conf " + ACCEPT_LOSS.key()
                + "=true to go on without them.");
    }

    private static String idOf(Object transaction) {
        try {
            Method id = transaction.getClass().getDeclaredMethod("getTransactionalId");
            id.setAccessible(true);
            return (String) id.invoke(transaction);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(
                    "this version of Flink's Kafka connector does not tell a transaction's id", e);
        }
    }

    @SuppressWarnings("try") // Flink's interface lets close throw anything.
    private final class CheckedCommitter<T> implements Committer<T> {
        private final Committer<T> kafka;

        CheckedCommitter(Committer<T> kafka) {
            this.kafka = kafka;
        }

        @Override
        public void commit(Collection<CommitRequest<T>> requests) throws IOException, InterruptedException {
            kafka.commit(
                    requests.stream().<CommitRequest<T>>map(CheckedRequest::new).toList());
        }

        @Override
        public void close() throws Exception {
            kafka.close();
        }
    }

    private final class CheckedRequest<T> implements Committer.CommitRequest<T> {
        private final Committer.CommitRequest<T> request;

        CheckedRequest(Committer.CommitRequest<T> request) {
            this.request = request;
        }

        @Override
        public void signalFailedWithKnownReason(Throwable reason) {
            requireCommitted(request.getCommittable());
            request.signalAlreadyCommitted();
        }

        @Override
        public T getCommittable() {
            return request.getCommittable();
        }

        @Override
        public int getNumberOfRetries() {
            return request.getNumberOfRetries();
        }

        @Override
        public void signalFailedWithUnknownReason(Throwable reason) {
            request.signalFailedWithUnknownReason(reason);
        }

        @Override
        public void retryLater() {
            request.retryLater();
        }

        @Override
        public void updateAndRetryLater(T transaction) {
            request.updateAndRetryLater(transaction);
        }

        @Override
        public void signalAlreadyCommitted() {
            request.signalAlreadyCommitted();
        }
    }
}
