package dev.joingen.support.format.csv;

import dev.joingen.support.JobException;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.DecimalMark;
import dev.joingen.support.format.Decoder;
import dev.joingen.support.format.FileFormat;
import dev.joingen.support.format.InputFile;
import dev.joingen.support.format.OutputFolder;
import dev.joingen.support.format.RowShape;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.function.SerializableSupplier;
import org.jspecify.annotations.Nullable;

/** Files of CSV. Each option of the spec is a method, which checks its value, since that may come from a parameter. */
public final class CsvFiles implements FileFormat {
    private static final long serialVersionUID = 1L;

    private @Nullable Character delimiter;
    private @Nullable DecimalMark decimal;
    private boolean header = true;
    private String[] nulls = {};
    private @Nullable Boolean trim;
    private boolean spreadsheet;

    public CsvFiles delimiter(String character) {
        delimiter = CsvOptions.parseDelimiter(character);
        return this;
    }

    public CsvFiles decimal(String mark) {
        decimal = switch (mark) {
            case "." -> DecimalMark.POINT;
            case "," -> DecimalMark.COMMA;
            default -> throw new JobException("decimal of a CSV file must be '.' or ','");
        };
        return this;
    }

    public CsvFiles header(boolean present) {
        header = present;
        return this;
    }

    /** The texts that stand for NULL. A sink writes the first. */
    public CsvFiles nulls(String... texts) {
        nulls = texts.clone();
        return this;
    }

    /** Cuts the spaces around each cell that is read. */
    public CsvFiles trim(boolean cut) {
        trim = cut;
        return this;
    }

    /** Makes a sink's files safe to open in a spreadsheet: they get a byte order mark, and no text runs as a formula. */
    public CsvFiles spreadsheet(boolean safe) {
        spreadsheet = safe;
        return this;
    }

    @Override
    public String name() {
        return "csv";
    }

    @Override
    public boolean hasExtension(String extension) {
        return extension.matches("csv|tsv");
    }

    @Override
    public <T> Decoder<T> decoder(InputFile file, RowShape<T> shape, Conventions conventions) throws IOException {
        CsvOptions options =
                new CsvOptions(delimiterOf(InputFile.extension(file.name())), decimal, header, List.of(nulls), trim);
        return new CsvDecoder<>(file.text(), shape, options, conventions);
    }

    @Override
    public <T> void write(DataStream<T> rows, SerializableSupplier<RowShape<T>> shape, OutputFolder<T> folder) {

        folder.writeLines(
                rows,
                () -> encoder(shape.get(), folder)::line,
                delimiterOf(folder) == '\t' ? ".tsv" : ".csv",
                header ? encoder(shape.get(), folder).header() : null,
                spreadsheet);
    }

    private <T> CsvEncoder<T> encoder(RowShape<T> shape, OutputFolder<T> folder) {
        return new CsvEncoder<>(
                shape,
                delimiterOf(folder),
                nulls.length == 0 ? "" : nulls[0],
                spreadsheet,
                folder.conventions().with(Objects.requireNonNullElse(decimal, DecimalMark.POINT)));
    }

    private char delimiterOf(OutputFolder<?> folder) {
        return Objects.requireNonNullElse(delimiterOf(folder.extension()), decimal == DecimalMark.COMMA ? ';' : ',');
    }

    /** Null if neither the spec nor the extension settles it. */
    private @Nullable Character delimiterOf(String extension) {
        return delimiter == null && extension.equals("tsv") ? Character.valueOf('\t') : delimiter;
    }
}
