package dev.joingen.support.connector.file;

import dev.joingen.support.Change;
import dev.joingen.support.DataException;
import dev.joingen.support.JobException;
import dev.joingen.support.format.ChangeFormat;
import dev.joingen.support.format.ExpandingDecoder;
import dev.joingen.support.format.InputFile;
import dev.joingen.support.format.Notices;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.format.TimeFormat;
import dev.joingen.support.input.ChangelogInput;
import dev.joingen.support.input.Input;
import dev.joingen.support.job.Job;
import dev.joingen.support.job.SourceRecord;
import dev.joingen.support.lookup.LookupTable;
import dev.joingen.support.time.Watermarks;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.util.function.SerializableFunction;
import org.apache.flink.util.function.SerializableSupplier;
import org.jspecify.annotations.Nullable;

/** A {@code file} source: one file, or a folder's files in the order of their names. */
public final class FileInput extends FileEndpoint<FileInput> {
    private static final long serialVersionUID = 1L;

    /** About how much smaller gzip makes text. */
    private static final int COMPRESSION = 8;

    private @Nullable Duration watch;
    private @Nullable ChangeFormat changeFormat;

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

    /** The files hold change events. {@link #read} takes a format that reads them as plain events. */
    public FileInput format(ChangeFormat events) {
        changeFormat = events;
        return this;
    }

    /** The input's rows, with their watermarks. */
    public <T> DataStream<T> read(Job job, Input<T> input, SerializableSupplier<RowShape<T>> shape) {
        return stream(job, input, rows(input, shape, new Notices(input.name())));
    }

    /** The changes to the input's rows, with their watermarks. */
    public <T> DataStream<Change<T>> changes(Job job, Input<T> input, SerializableSupplier<RowShape<T>> shape) {
        return stream(
                job, new ChangelogInput<>(input), changes(input, shape, new Notices(input.name()), change -> change));
    }

    /** The files as a lookup's table. They are also read once as a source, which counts and reports their rejects. */
    public <T> LookupTable<T> lookup(Job job, Input<T> input, SerializableSupplier<RowShape<T>> shape) {
        size(job);
        job.admit(
                input,
                records(job, input, rows(input, shape, new Notices(input.name())))
                        .setParallelism(1));
        return new FileTable<>(this, rows(input, shape, Notices.NONE), input, job.reportsRejects());
    }

    private <T> FileDecoding<T> rows(Input<T> input, SerializableSupplier<RowShape<T>> shape, Notices notices) {
        return changeFormat != null
                ? changes(input, shape, notices, Change::row)
                : file -> formatOf(file.name())
                        .decoder(
                                file,
                                shapeOf(file, shape),
                                conventions(TimeFormat.ISO).with(notices));
    }

    private <T, E> FileDecoding<E> changes(
            Input<T> input,
            SerializableSupplier<RowShape<T>> shape,
            Notices notices,
            SerializableFunction<Change<T>, E> element) {
        ChangeFormat events = changeFormat;
        if (events == null) {
            FileDecoding<T> rows = rows(input, shape, notices);
            return file ->
                    new ExpandingDecoder<>(rows.decoder(file), row -> List.of(element.apply(Change.insert(row))));
        }
        return file -> new ExpandingDecoder<>(
                events.decoder(
                        file,
                        shapeOf(file, shape),
                        input,
                        conventions(TimeFormat.ISO).with(notices)),
                changes -> changes.stream().map(element).toList());
    }

    private static <T> RowShape<T> shapeOf(InputFile file, SerializableSupplier<RowShape<T>> shape) {
        return shape.get().inFolders(HiveFolders.valuesIn(file.name()));
    }

    private <T> DataStream<T> stream(Job job, Input<T> input, FileDecoding<T> decoding) {
        long bytes = size(job);
        SingleOutputStreamOperator<SourceRecord<T>> records = records(job, input, decoding);
        boolean heldBack = job.holdsBack() || (input.has(Input.Trait.VERSIONS) && watch == null && !job.asStream());
        if (heldBack) {
            job.willHold(bytes);
        }
        // The order of the rows decides which are late and which replace others, and a reader without a file holds time
        // back.
        if (!heldBack
                || input.has(Input.Trait.CHANGES)
                || input.has(Input.Trait.VERSIONS)
                || input.has(Input.Trait.ORDERED)) {
            records.setParallelism(1);
        }
        return job.admit(input, records)
                .assignTimestampsAndWatermarks(heldBack ? Watermarks.heldBack(input) : Watermarks.afterEveryRow(input))
                .name("time " + input.name())
                .uid(input.name() + ".time");
    }

    private <T> SingleOutputStreamOperator<SourceRecord<T>> records(Job job, Input<T> input, FileDecoding<T> decoding) {
        return job.environment()
                .fromSource(
                        new FolderSource<>(new Path(location), new FileRecords<>(input, decoding, encoding), watch),
                        WatermarkStrategy.noWatermarks(),
                        "read " + input.name())
                .uid(input.name() + ".source");
    }

    /** An embedded job can tell at once that a file is missing. A cluster may see files that its client does not. */
    private long size(Job job) {
        try {
            return new FileListing()
                    .enumerateSplits(new Path[] {new Path(location)}, 1).stream()
                            .mapToLong(file -> file.length()
                                    * (InputFile.isGzip(file.path().getName()) ? COMPRESSION : 1))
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
