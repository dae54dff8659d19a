package dev.joingen.support.connector.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.joingen.support.JobException;
import dev.joingen.support.connector.WrittenRowCounter;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.InputFile;
import dev.joingen.support.format.Notices;
import dev.joingen.support.format.OutputFolder;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.format.TimeFormat;
import dev.joingen.support.job.Console;
import dev.joingen.support.job.Destination;
import dev.joingen.support.job.Job;
import dev.joingen.support.job.LineEncoder;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import org.apache.flink.api.common.serialization.BulkWriter;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.connector.file.sink.FileSink;
import org.apache.flink.connector.file.src.enumerate.DefaultFileFilter;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.sink.filesystem.OutputFileConfig;
import org.apache.flink.util.function.SerializableSupplier;
import org.jspecify.annotations.Nullable;

/** A {@code file} sink: a folder of part files, each of which appears whole at a checkpoint or at the job's end. */
public final class FileOutput extends FileEndpoint<FileOutput> implements Destination {
    private static final long serialVersionUID = 1L;

    private String timestamps = "iso";
    private boolean append;
    private String[] partitionColumns = {};
    private String[] omitted = {};
    private @Nullable Rolling rolling;
    private @Nullable Duration partitionSpan;
    private String nullPartition = HiveFolders.NO_VALUE;

    public FileOutput(String folder) {
        super(folder);
    }

    @Override
    FileOutput self() {
        return this;
    }

    /** How timestamps are written; see {@link TimeFormat#of}. */
    public FileOutput timestamps(String format) {
        timestamps = TimeFormat.checked(format, shown());
        return this;
    }

    /** Lets a finite job add to a folder that has files. */
    public FileOutput append(boolean allowed) {
        append = allowed;
        return this;
    }

    /** Writes each row into Hive's folders for its values of these columns. */
    public FileOutput partitionBy(String... columns) {
        partitionColumns = columns.clone();
        return this;
    }

    /** Columns that the files lack, such as those that name their folders. */
    public FileOutput omit(String... columns) {
        omitted = columns.clone();
        return this;
    }

    /** Closes a file at this size, such as {@code 128mb}. */
    public FileOutput rollSize(String size) {
        try {
            rolling = new Rolling(
                    Math.max(1, MemorySize.parseBytes(size)),
                    requireNonNullElse(rolling, Rolling.USUAL).every());
        } catch (IllegalArgumentException e) {
            throw refusal("roll.size", "a size, such as 128mb");
        }
        return this;
    }

    /** Closes a file so long after it was begun. */
    public FileOutput rollEvery(Duration period) {
        rolling = new Rolling(requireNonNullElse(rolling, Rolling.USUAL).bytes(), period);
        return this;
    }

    /** Marks each finished partition. The rows of one are within this span of event time. */
    public FileOutput successFile(Duration span) {
        partitionSpan = span;
        return this;
    }

    /** What a folder's name has for NULL and for empty text. */
    public FileOutput nullPartition(String name) {
        nullPartition = name;
        return this;
    }

    @Override
    public <T> void write(Job job, String role, DataStream<T> rows, SerializableSupplier<RowShape<T>> shape) {
        List<String> left = List.of(omitted);
        formatOf(location).write(rows, () -> shape.get().without(left), new Folder<>(job, role, shape));
    }

    @Override
    public void report(Job job, String role, DataStream<String> reports) {
        parts(job, role, reports, suffix(".jsonl"), text(null, false), new Partitions<>(location, null));
    }

    /** The job is needed only while the sink is added. */
    private final class Folder<T> implements OutputFolder<T> {
        private static final long serialVersionUID = 1L;

        private final transient Job job;
        private final String role;

        private final SerializableSupplier<RowShape<T>> shape;

        Folder(Job job, String role, SerializableSupplier<RowShape<T>> shape) {
            this.shape = shape;
            this.job = job;
            this.role = role;
        }

        @Override
        public String extension() {
            return InputFile.extension(location);
        }

        @Override
        public Conventions conventions() {
            return FileOutput.this.conventions(TimeFormat.of(timestamps)).with(new Notices(role));
        }

        @Override
        public void writeLines(
                DataStream<T> rows,
                SerializableSupplier<Function<T, String>> encoders,
                String extension,
                @Nullable String header,
                boolean byteOrderMark) {
            PartFiles text = text(header, byteOrderMark);
            if (rolling != null
                    && partitionSpan == null
                    && !text.gzip()
                    && text.encoding().equals(UTF_8.name())) {
                inspect(job, new Path(location));
                add(
                        role,
                        WrittenRowCounter.counted(role, rows),
                        FileSink.forRowFormat(
                                        new Path(location),
                                        new OpenLines<>(
                                                encoders,
                                                (byteOrderMark ? "\ufeff" : "")
                                                        + (header == null ? "" : header + "\n")))
                                .withBucketAssigner(partitions())
                                .withRollingPolicy(rolling.acrossCheckpoints())
                                .withBucketCheckInterval(rolling.checkMillis())
                                .withOutputFileConfig(named(extension))
                                .build());
            } else if (partitionColumns.length == 0) {
                parts(
                        job,
                        role,
                        LineEncoder.of(role, rows, encoders),
                        suffix(extension),
                        text,
                        new Partitions<>(location, null));
            } else {
                parts(
                        job,
                        role,
                        WrittenRowCounter.counted(role, rows),
                        suffix(extension),
                        file -> text.create(file, encoders.get()),
                        partitions());
            }
        }

        @Override
        public void writeBinary(DataStream<T> rows, OutputFolder.Writers<T> writers, String extension) {
            parts(
                    job,
                    role,
                    WrittenRowCounter.counted(role, rows),
                    extension,
                    file -> writers.of(new PartFiles.LeftOpen(file)),
                    partitions());
        }

        private Partitions<T> partitions() {
            return new Partitions<>(
                    location,
                    partitionColumns.length == 0
                            ? null
                            : () -> {
                                RowShape<T> columns = shape.get().only(List.of(partitionColumns));
                                Conventions conventions = conventions();
                                return row -> {
                                    Map<String, @Nullable Object> values = columns.plain(row, conventions);
                                    values.replaceAll(
                                            (name, value) -> value == null || value.equals("") ? nullPartition : value);
                                    return values;
                                };
                            });
        }
    }

    private String suffix(String extension) {
        return InputFile.isGzip(location) ? extension + ".gz" : extension;
    }

    private PartFiles text(@Nullable String header, boolean byteOrderMark) {
        return new PartFiles(
                header, Objects.requireNonNullElse(encoding, UTF_8.name()), InputFile.isGzip(location), byteOrderMark);
    }

    private <T> void parts(
            Job job,
            String role,
            DataStream<T> rows,
            String suffix,
            BulkWriter.Factory<T> parts,
            Partitions<T> partitions) {
        Path folder = new Path(location);
        inspect(job, folder);
        Rolling limits = requireNonNullElse(rolling, Rolling.NO_LIMITS);
        add(
                role,
                partitionSpan == null
                        ? rows
                        : SuccessFiles.before(role, rows, location, partitions, partitionSpan.plus(longestWait(job))),
                FileSink.forBulkFormat(folder, ResumedFile.or(parts))
                        .withBucketAssigner(partitions)
                        .withRollingPolicy(limits.betweenCheckpoints())
                        .withBucketCheckInterval(limits.checkMillis())
                        .withOutputFileConfig(named(suffix))
                        .build());
    }

    private static OutputFileConfig named(String suffix) {
        return OutputFileConfig.builder().withPartSuffix(suffix).build();
    }

    private static <T> void add(String role, DataStream<T> rows, FileSink<T> sink) {
        rows.sinkTo(sink).name("write " + role).uid(role + ".file");
    }

    /** How long after its own time a result can come. A success file is written at a checkpoint, so even a finite job takes those. */
    private Duration longestWait(Job job) {
        job.requireCheckpoints();
        if (!job.environment().isChainingEnabled()) {
            throw new JobException("success_file of " + shown() + " needs operator chaining");
        }
        return job.period().longestWait().orElseGet(() -> {
            if (job.endless()) {
                throw new JobException(
                        "success_file of " + shown()
                                + " cannot tell when a partition is finished, since these results have no event time, or can wait for any later row");
            }
            return Duration.ofMillis(Long.MAX_VALUE / 2);
        });
    }

    /** Flink would add to what is there without a word, and a second run would double the result. */
    private void inspect(Job job, Path folder) {
        try {
            FileSystem files = folder.getFileSystem();
            requireRecoverableWriter(files);
            boolean exists = files.exists(folder);
            if (exists && !files.getFileStatus(folder).isDir()) {
                throw new JobException(shown() + " is a file, but a sink writes a folder of part files");
            }
            // A cluster may write where its client cannot.
            if (job.embedded()) {
                Path probe = new Path(folder, ".probe-" + UUID.randomUUID());
                files.create(probe, FileSystem.WriteMode.NO_OVERWRITE).close();
                files.delete(probe, false);
            }
            if (exists && !append && !job.isRestored() && hasFiles(files.listStatus(folder))) {
                if (!job.endless() && !job.mayBeRecovering()) {
                    throw new JobException(shown() + " already has files, and this run's rows would be mixed with"
                            + " them. Empty it, name another folder, or set append: true on the sink.");
                }
                Console.say(shown() + " already has files. This run adds to them.");
            }
        } catch (IOException e) {
            if (job.embedded()) {
                throw new JobException("cannot write to " + shown() + ": " + e);
            }
        }
    }

    private void requireRecoverableWriter(FileSystem files) throws IOException {
        try {
            files.createRecoverableWriter();
        } catch (UnsupportedOperationException e) {
            throw new JobException(
                    "the file system of " + shown()
                            + " cannot commit files at a checkpoint. For S3, use flink-s3-fs-hadoop and not flink-s3-fs-presto.");
        }
    }

    private static boolean hasFiles(FileStatus @Nullable [] entries) {
        return entries != null
                && Arrays.stream(entries).map(FileStatus::getPath).anyMatch(new DefaultFileFilter());
    }
}
