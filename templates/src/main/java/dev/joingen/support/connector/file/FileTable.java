package dev.joingen.support.connector.file;

import dev.joingen.support.format.Decoded;
import dev.joingen.support.format.Decoder;
import dev.joingen.support.input.Input;
import dev.joingen.support.job.Locations;
import dev.joingen.support.job.SourceRecord;
import dev.joingen.support.lookup.LookupTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.function.Consumer;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.core.fs.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A file, or a folder's files, as a lookup's table.
 *
 * @param skipsRejects whether a record that cannot be read is left out, and not a failure
 */
record FileTable<T>(FileInput source, FileDecoding<T> decoding, Input<T> input, boolean skipsRejects)
        implements LookupTable<T> {
    private static final Logger LOG = LoggerFactory.getLogger(FileTable.class);

    @Override
    public Session<T> open(Duration timeout) {
        return each -> {
            for (FileSourceSplit file : new FileListing().enumerateSplits(new Path[] {new Path(source.location)}, 1)) {
                String name = Locations.shown(file.path());
                try (Decoder<T> records = decoding.open(file, source.encoding)) {
                    read(name, records, each);
                } catch (IOException | UncheckedIOException e) {
                    FileDecoding.failIfDamaged(name, e);
                    throw new IOException(name + ": " + e.getMessage(), e);
                }
            }
        };
    }

    private void read(String name, Decoder<T> records, Consumer<T> each) throws IOException {
        int skipped = 0;
        for (Decoded<T> record = records.next(); record != null; record = records.next()) {
            SourceRecord<T> read = FileRecords.checked(name, record, input);
            if (read.rejected() == null) {
                each.accept(read.row());
            } else if (skipsRejects) {
                skipped++;
            } else {
                throw read.rejected().failure();
            }
        }
        if (skipped > 0) {
            LOG.warn("{}: {} records cannot be read, and are left out of the lookup.", name, skipped);
        }
    }
}
