package dev.joingen.support.file;

import dev.joingen.support.DataException;
import dev.joingen.support.JobException;
import dev.joingen.support.Printable;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.CsvOptions;
import dev.joingen.support.format.DecimalMark;
import dev.joingen.support.format.TimeFormat;
import dev.joingen.support.job.Locations;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The options that file sources and sinks share. A value may come from a parameter, so each is checked here. */
public abstract class FileSyntax<S extends FileSyntax<S>> implements Serializable {
    private static final long serialVersionUID = 1L;

    final String location;
    private @Nullable String format;
    private @Nullable BinaryFiles binary;
    private @Nullable Character delimiter;
    private @Nullable DecimalMark decimal;
    private @Nullable String encoding;
    private boolean header = true;
    private String[] nulls = {};
    private ZoneId zone = ZoneOffset.UTC;

    FileSyntax(String location) {
        this.location = Locations.qualified(location);
    }

    abstract S self();

    /** {@code csv} or {@code json}. By default a file's extension decides. */
    public final S format(String name) {
        if (!name.equals("csv") && !name.equals("json")) {
            throw refusal("format", "csv or json");
        }
        format = name;
        return self();
    }

    public final S format(BinaryFiles files) {
        binary = files;
        return self();
    }

    public final S delimiter(String character) {
        String one = character.equals("tab") || character.equals("\\t") ? "\t" : character;
        if (one.length() != 1 || "\"\r\n".contains(one)) {
            throw refusal("delimiter", "one character");
        }
        delimiter = one.charAt(0);
        return self();
    }

    public final S decimal(String mark) {
        decimal = switch (mark) {
            case "." -> DecimalMark.POINT;
            case "," -> DecimalMark.COMMA;
            default -> throw refusal("decimal", "'.' or ','");
        };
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

    public final S header(boolean present) {
        header = present;
        return self();
    }

    /** What stands for NULL in CSV. A sink writes the first. */
    public final S nulls(String... texts) {
        nulls = texts.clone();
        return self();
    }

    public final S zone(String id) {
        zone = Conventions.zone(id, shown());
        return self();
    }

    /** The file's format, if that is not text. */
    final @Nullable BinaryFiles binary(String file) {
        if (binary == null && format == null && extension(file).equals("avro")) {
            throw new DataException(
                    Printable.line(file) + " is Avro, which the build could not know; set format: avro");
        }
        return binary;
    }

    final boolean isCsv(String file) {
        return format == null ? extension(file).matches("csv|tsv") : format.equals("csv");
    }

    final CsvOptions csv(String file, boolean trim) {
        boolean tabs = delimiter == null && extension(file).equals("tsv");
        return new CsvOptions(tabs ? Character.valueOf('\t') : delimiter, decimal, header, List.of(nulls), trim);
    }

    final Conventions conventions(TimeFormat timestamps) {
        return new Conventions(zone, timestamps, decimal == null ? DecimalMark.POINT : decimal);
    }

    final @Nullable Charset charset() {
        return encoding == null ? null : Charset.forName(encoding);
    }

    static boolean isGzip(String file) {
        return file.toLowerCase(Locale.ROOT).endsWith(".gz");
    }

    private static String extension(String file) {
        String name = file.toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
        return name.substring(name.lastIndexOf('.') + 1);
    }

    final JobException refusal(String key, String expected) {
        return new JobException(key + " of " + shown() + " must be " + expected);
    }

    final String shown() {
        return Locations.shown(new org.apache.flink.core.fs.Path(location));
    }
}
