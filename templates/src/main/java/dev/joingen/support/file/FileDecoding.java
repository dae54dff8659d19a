package dev.joingen.support.file;

import dev.joingen.support.DataException;
import dev.joingen.support.Printable;
import dev.joingen.support.format.Decoder;
import dev.joingen.support.job.Locations;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.core.fs.Path;
import org.apache.flink.util.ExceptionUtils;

/** How a source's file becomes records. */
interface FileDecoding<T> extends Serializable {
    int GZIP_BUFFER = 1 << 16;

    /** The name is the path as messages show it. */
    Decoder<T> decoder(String name, InputStream bytes) throws IOException;

    /** Opens the file, unpacked if its name says so. */
    default Decoder<T> open(FileSourceSplit file) throws IOException {
        Path path = file.path();
        String name = Locations.shown(path);
        InputStream bytes;
        try {
            bytes = path.getFileSystem().open(path);
        } catch (FileNotFoundException e) {
            throw new DataException(name + ": cannot open it: " + Printable.line(String.valueOf(e.getMessage())));
        }
        try {
            boolean zipped = FileSyntax.isGzip(path.getName()) && file.length() > 0;
            return decoder(name, zipped ? new GZIPInputStream(bytes, GZIP_BUFFER) : bytes);
        } catch (IOException | RuntimeException e) {
            bytes.close();
            failIfDamaged(name, e);
            throw e;
        }
    }

    /** Any other failure to read may pass, so it is left to be tried again. */
    static void failIfDamaged(String name, Exception failure) {
        if (ExceptionUtils.findThrowable(failure, e -> e instanceof ZipException || e instanceof EOFException)
                .isPresent()) {
            throw new DataException(name + ": it is cut short, or is not gzip as its name says", failure);
        }
    }
}
