package dev.joingen.support.profile;

import dev.joingen.support.format.RowShape;
import dev.joingen.support.job.Destination;
import dev.joingen.support.job.Job;
import dev.joingen.support.job.Sampling;
import dev.joingen.support.job.SourceRecord;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.util.Collector;
import org.apache.flink.util.function.SerializableSupplier;

/** Where an embedded job's operators leave their rows. Operators are copies, so they find it by the name of its run. */
final class Samples {
    private static final Map<UUID, Samples> RUNNING = new ConcurrentHashMap<>();

    final Map<String, Sample<?>> byInput = new LinkedHashMap<>();
    final Set<String> skippingOlderRows = ConcurrentHashMap.newKeySet();
    final AtomicLong rejects = new AtomicLong();
    final AtomicReference<String> firstReject = new AtomicReference<>("");

    private final UUID run = UUID.randomUUID();
    private final Set<String> takenByPartition = new HashSet<>();

    Samples() {
        RUNNING.put(run, this);
    }

    private static Samples of(UUID run) {
        return Objects.requireNonNull(RUNNING.get(run));
    }

    private Sample<?> sample(String input) {
        return Objects.requireNonNull(byInput.get(input));
    }

    /** To be called when the job has ended. */
    void release() {
        RUNNING.remove(run);
    }

    Sampling sampling(int rows) {
        return new OfRun(run, rows);
    }

    <E> void take(String input, Sample<?> sample, DataStream<E> elements) {
        byInput.put(input, sample);
        elements.process(new Taker<E>(run, input, takenByPartition.contains(input)), Types.VOID)
                .uid(input + ".sample");
    }

    /** It counts the reports of rejected rows. */
    Destination rejectsSink() {
        return new Destination() {
            @Override
            public <T> void write(Job job, String role, DataStream<T> rows, SerializableSupplier<RowShape<T>> shape) {
                throw new UnsupportedOperationException("a profile writes no rows");
            }

            @Override
            public void report(Job job, String role, DataStream<String> reports) {
                countRejects(run, reports);
            }
        };
    }

    private static void countRejects(UUID run, DataStream<String> reports) {
        reports.filter(report -> {
                    if (of(run).rejects.getAndIncrement() == 0) {
                        of(run).firstReject.set(report);
                    }
                    return false;
                })
                .uid("rejects.sample");
    }

    private record OfRun(UUID run, int rows) implements Sampling {
        @Override
        public void skipsOlderRows(String input) {
            of(run).skippingOlderRows.add(input);
        }

        @Override
        public <E> WatermarkStrategy<SourceRecord<E>> byPartition(String input) {
            of(run).takenByPartition.add(input);
            return context -> new WatermarkGenerator<>() {
                @Override
                public void onEvent(SourceRecord<E> record, long timestamp, WatermarkOutput output) {
                    if (record.row() != null) {
                        of(run).sample(input).add(record.row(), this);
                    }
                }

                @Override
                public void onPeriodicEmit(WatermarkOutput output) {}
            };
        }
    }

    private static final class Taker<E> extends ProcessFunction<E, Void> {
        private static final long serialVersionUID = 1L;

        private final UUID run;
        private final String input;
        private final boolean takenAlready;

        Taker(UUID run, String input, boolean takenAlready) {
            this.run = run;
            this.input = input;
            this.takenAlready = takenAlready;
        }

        @Override
        public void processElement(E element, Context context, Collector<Void> out) {
            if (!takenAlready) {
                of(run).sample(input).add(element, input);
            }
        }

        @Override
        public void close() {
            of(run).sample(input).end();
        }
    }
}
