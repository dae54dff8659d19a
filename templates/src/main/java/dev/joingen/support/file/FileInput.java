package dev.joingen.support.file;

import dev.joingen.support.Change;
import dev.joingen.support.Changes;
import dev.joingen.support.DataException;
import dev.joingen.support.Input;
import dev.joingen.support.JobException;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.CsvDecoder;
import dev.joingen.support.format.Debezium;
import dev.joingen.support.format.Decoder;
import dev.joingen.support.format.Expanded;
import dev.joingen.support.format.JsonDecoder;
import dev.joingen.support.format.Notices;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.format.Text;
import dev.joingen.support.format.TimeFormat;
import dev.joingen.support.job.Job;
import dev.joingen.support.job.Read;
import dev.joingen.support.join.EventTime;
import dev.joingen.support.lookup.LookupTable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.util.function.SerializableSupplier;
import org.jspecify.annotations.Nullable;

/** A {@code file} source: one file, or a folder's files in the order of their names. */
public final class FileInput extends FileSyntax<FileInput> {
    private static final long serialVersionUID = 1L;

    /** About how much smaller gzip makes text. */
    private static final int COMPRESSION = 8;

    private @Nullable Duration watch;
    private boolean trim;
    private Debezium.@Nullable Decimals debezium;

    public FileInput(String location) {
        super(location);
    }

    @Override
    FileInput self() {
        return this;
    }

    /** Keeps looking for new files. Each is read once, so it must be whole when it appears. */
    public FileInput watch(Duration every) {
        watch = every;
        return this;
    }

    /** Cuts the spaces around each cell of CSV. */
    public FileInput trim(boolean cut) {
        trim = cut;
        return this;
    }

    /** The files hold Debezium's events, for {@link #changes} to read. */
    public FileInput debezium(Debezium.Decimals decimals) {
        debezium = decimals;
        return this;
    }

    /** The input's rows, with their watermarks. */
    public <T> DataStream<T> read(Job job, Input<T> input, SerializableSupplier<RowShape<T>> shape) {
        return stream(job, input, rows(shape, new Notices(input.name())));
    }

    /** The changes to the input's rows, with their watermarks. */
    public <T> DataStream<Change<T>> changes(Job job, Input<T> input, SerializableSupplier<RowShape<T>> shape) {
        Notices notices = new Notices(input.name());
        FileDecoding<T> rows = rows(shape, notices);
        return stream(job, new Changes<>(input), (name, bytes) -> {
            if (debezium == null) {
                return new Expanded<>(rows.decoder(name, bytes), row -> List.of(Change.insert(row)));
            }
            Conventions conventions = conventions(TimeFormat.ISO).with(notices);
            Debezium<T> events = new Debezium<>(shape.get(), input, debezium, conventions);
            Decoder<List<Change<T>>> records = new JsonDecoder<>(
                    new Text(name, bytes, charset()),
                    (event, own) -> events.read(event, Debezium.Message.NONE),
                    List.of(),
                    conventions);
            return new Expanded<>(records, changes -> changes);
        });
    }

    /** The files as a lookup's table. They are also read once as a source, which counts and reports their rejects. */
    public <T> LookupTable<T> lookup(Job job, Input<T> input, SerializableSupplier<RowShape<T>> shape) {
        size(job);
        job.admit(
                input,
                records(job, input, rows(shape, new Notices(input.name()))).setParallelism(1));
        return new FileTable<>(this, rows(shape, Notices.NONE), input, job.reportsRejects());
    }

    private <T> FileDecoding<T> rows(SerializableSupplier<RowShape<T>> shape, Notices notices) {
        return (name, bytes) -> {
            Conventions conventions = conventions(TimeFormat.ISO).with(notices);
            BinaryFiles binary = binary(name);
            if (binary != null) {
                return binary.decoder(name, bytes, shape.get(), conventions);
            }
            Text text = new Text(name, bytes, charset());
            return isCsv(name)
                    ? new CsvDecoder<>(text, shape.get(), csv(name, trim), conventions)
                    : JsonDecoder.of(text, shape.get(), conventions);
        };
    }

    private <T> DataStream<T> stream(Job job, Input<T> input, FileDecoding<T> decoding) {
        long bytes = size(job);
        SingleOutputStreamOperator<Read<T>> records = records(job, input, decoding);
        boolean heldBack = job.holdsBack() || (input.holdsVersions() && watch == null && !job.asStream());
        if (heldBack) {
            job.willHold(bytes);
        }
        // The order of the rows decides which are late and which replace others, and a reader without a file holds time
        // back.
        if (!heldBack || input.changing() || input.holdsVersions() || input.ordered()) {
            records.setParallelism(1);
        }
        return job.admit(input, records)
                .assignTimestampsAndWatermarks(heldBack ? EventTime.heldBack(input) : EventTime.afterEveryRow(input))
                .name("time " + input.name())
                .uid(input.name() + ".time");
    }

    private <T> SingleOutputStreamOperator<Read<T>> records(Job job, Input<T> input, FileDecoding<T> decoding) {
        return job.environment()
                .fromSource(
                        new FolderSource<>(new Path(location), new FileRecords<>(input, decoding), watch),
                        WatermarkStrategy.noWatermarks(),
                        "read " + input.name())
                .uid(input.name() + ".source");
    }

    /** An embedded job can tell at once that a file is missing. A cluster may see files that its client does not. */
    private long size(Job job) {
        try {
            return new FileListing()
                    .enumerateSplits(new Path[] {new Path(location)}, 1).stream()
                            .mapToLong(
                                    file -> file.length() * (isGzip(file.path().getName()) ? COMPRESSION : 1))
                            .sum();
        } catch (DataException | IOException e) {
            if (job.embedded()) {
                throw new JobException(
                        e instanceof DataException ? String.valueOf(e.getMessage()) : shown() + ": " + e);
            }
            return 0;
        }
    }
}
