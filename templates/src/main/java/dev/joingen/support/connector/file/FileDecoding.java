package dev.joingen.support.connector.file;

import dev.joingen.support.DataException;
import dev.joingen.support.Printable;
import dev.joingen.support.format.Decoder;
import dev.joingen.support.format.InputFile;
import dev.joingen.support.job.Locations;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.zip.ZipException;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.core.fs.FSDataInputStream;
import org.apache.flink.core.fs.Path;
import org.apache.flink.util.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** How a source's file becomes records. */
interface FileDecoding<T> extends Serializable {
    Decoder<T> decoder(InputFile file) throws IOException;

    /** Opens the file. The encoding is null if the spec names none. */
    default Decoder<T> open(FileSourceSplit file, @Nullable String encoding) throws IOException {
        Path path = file.path();
        String name = Locations.shown(path);
        FSDataInputStream bytes;
        try {
            bytes = path.getFileSystem().open(path);
        } catch (FileNotFoundException e) {
            throw new DataException(name + ": cannot open it: " + Printable.line(String.valueOf(e.getMessage())));
        }
        try {
            return decoder(
                    new InputFile(name, file.length(), bytes, encoding == null ? null : Charset.forName(encoding)));
        } catch (IOException | RuntimeException e) {
            bytes.close();
            failIfDamaged(name, e);
            throw e;
        }
    }

    /** A damaged file ends the job. Any other failure to read may be transient, and is left for Flink to retry. */
    static void failIfDamaged(String name, Exception failure) {
        if (ExceptionUtils.findThrowable(failure, e -> e instanceof ZipException || e instanceof EOFException)
                .isPresent()) {
            throw new DataException(name + ": it is cut short, or is not gzip as its name says", failure);
        }
    }
}
