package dev.joingen.support.connector.file;

import static java.util.stream.Collectors.joining;

import dev.joingen.support.DataException;
import dev.joingen.support.JobException;
import dev.joingen.support.Printable;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.DecimalMark;
import dev.joingen.support.format.FileFormat;
import dev.joingen.support.format.InputFile;
import dev.joingen.support.format.TimeFormat;
import dev.joingen.support.job.Locations;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The options that file sources and sinks share. A value may come from a parameter, so each is checked here. */
public abstract class FileEndpoint<S extends FileEndpoint<S>> implements Serializable {
    private static final long serialVersionUID = 1L;

    final String location;

    /** Those that a file can have. The last is for an extension that none has. */
    private FileFormat[] formats = {};

    @Nullable
    String encoding;

    private ZoneId zone = ZoneOffset.UTC;

    FileEndpoint(String location) {
        this.location = Locations.qualified(location);
    }

    abstract S self();

    public final S format(FileFormat format) {
        return formatByExtension(format);
    }

    /** The one of these formats that has the name, which comes from a parameter. */
    public final S formatNamed(String name, FileFormat... choices) {
        return format(Stream.of(choices)
                .filter(choice -> choice.name().equals(name))
                .findFirst()
                .orElseThrow(() -> refusal(
                        "format", Stream.of(choices).map(FileFormat::name).collect(joining(" or ")))));
    }

    /** Each file's extension chooses among these formats. The last is for any other extension. */
    public final S formatByExtension(FileFormat... choices) {
        formats = choices.clone();
        return self();
    }

    public final S encoding(String name) {
        try {
            encoding = Charset.forName(name).name();
        } catch (IllegalArgumentException e) {
            throw refusal("encoding", "a character set, such as UTF-8 or windows-1252");
        }
        return self();
    }

    public final S zone(String id) {
        zone = Conventions.zone(id, shown());
        return self();
    }

    final FileFormat formatOf(String file) {
        String extension = InputFile.extension(file);
        if (formats.length > 1 && extension.matches("avro|parquet")) {
            throw new DataException(Printable.line(file) + " is " + (extension.equals("avro") ? "Avro" : "Parquet")
                    + ", which the build could not know; set format: " + extension);
        }
        return Stream.of(formats)
                .filter(format -> format.hasExtension(extension))
                .findFirst()
                .orElse(formats[formats.length - 1]);
    }

    final Conventions conventions(TimeFormat timestamps) {
        return new Conventions(zone, timestamps, DecimalMark.POINT);
    }

    final JobException refusal(String key, String expected) {
        return new JobException(key + " of " + shown() + " must be " + expected);
    }

    final String shown() {
        return Locations.shown(new org.apache.flink.core.fs.Path(location));
    }
}
