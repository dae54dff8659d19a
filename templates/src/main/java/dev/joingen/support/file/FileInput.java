package dev.joingen.support.file;

import dev.joingen.support.DataException;
import dev.joingen.support.JobException;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.job.Job;
import dev.joingen.support.job.Read;
import dev.joingen.support.join.EventTime;
import dev.joingen.support.join.TimedInput;
import java.io.IOException;
import java.time.Duration;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.connector.file.src.FileSource;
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

    /** The input's rows, with their watermarks. */
    public <T> DataStream<T> read(Job job, TimedInput<T> input, SerializableSupplier<RowShape<T>> shape) {
        long bytes = size(job);
        FileSource.FileSourceBuilder<Read<T>> files = FileSource.forBulkFileFormat(
                        new FileRecords<>(this, input, shape), new Path(location))
                .setFileEnumerator(FileListing::new)
                .setSplitAssigner(NameOrder::new);
        if (watch != null) {
            files.monitorContinuously(watch);
        }
        SingleOutputStreamOperator<Read<T>> records = job.environment()
                .fromSource(files.build(), WatermarkStrategy.noWatermarks(), "read " + input.name())
                .uid(input.name() + ".source");
        if (job.holdsBack()) {
            job.willHold(bytes);
        } else {
            // The order of the rows decides which are late, and a reader without a file would hold time back.
            records.setParallelism(1);
        }
        return job.admit(input, records)
                .assignTimestampsAndWatermarks(
                        job.holdsBack() ? EventTime.heldBack(input) : EventTime.afterEveryRow(input))
                .name("time " + input.name())
                .uid(input.name() + ".time");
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
