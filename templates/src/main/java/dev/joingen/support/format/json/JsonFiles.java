package dev.joingen.support.format.json;

import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.Decoder;
import dev.joingen.support.format.FileFormat;
import dev.joingen.support.format.InputFile;
import dev.joingen.support.format.JsonLines;
import dev.joingen.support.format.OutputFolder;
import dev.joingen.support.format.RowShape;
import java.io.IOException;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.function.SerializableSupplier;

/** Files of JSON objects. A sink writes one on each line. */
public record JsonFiles() implements FileFormat {
    @Override
    public String name() {
        return "json";
    }

    @Override
    public boolean hasExtension(String extension) {
        return extension.matches("(nd)?jsonl?");
    }

    @Override
    public <T> Decoder<T> decoder(InputFile file, RowShape<T> shape, Conventions conventions) throws IOException {
        return JsonDecoder.of(file.text(), shape, conventions);
    }

    @Override
    public <T> void write(DataStream<T> rows, SerializableSupplier<RowShape<T>> shape, OutputFolder<T> folder) {
        folder.writeLines(rows, () -> new JsonLines<>(shape.get(), folder.conventions()), ".jsonl", null, false);
    }
}
