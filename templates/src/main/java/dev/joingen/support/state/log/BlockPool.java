package dev.joingen.support.state.log;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.joingen.support.JobException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.LongSupplier;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.util.OperatingSystem;
import org.jspecify.annotations.Nullable;

/**
 * Memory in blocks of one size: on the heap up to a budget, and beyond that in a mapped file, of which the operating system keeps in memory
 * what it has room for. The file is of no use after a restart. Freed blocks are reused, since Java 17 cannot unmap them.
 *
 * <p>Indexes come first on the heap. An index changes at random places, so the operating system would write it to the disk again and again. A row is written once.
 */
public final class BlockPool implements AutoCloseable {
    private static final int SMALLEST = 1 << 7;
    private static final int LARGEST = 1 << 17;
    private static final int SMALLEST_MAPPING = 1 << 16;

    /** Linux lets a process have about 65,000 mappings. */
    private static final int LARGEST_MAPPING = 1 << 25;

    private final long budget;
    private final int size;
    private final Path spillFile;
    private final Deque<ByteBuffer> free = new ArrayDeque<>();
    private final List<PagedBytes> rows = new ArrayList<>();
    private final List<LongSupplier> otherHeapBytes = new CopyOnWriteArrayList<>();
    private @Nullable FileChannel file;
    private long heapBytes;
    private long fileBytes;

    /** Its file is in the task's folder for temporary files. It gives the operator the metrics {@code bufferedBytes} and {@code spilledBytes}. */
    public static BlockPool of(AbstractStreamOperator<?> operator, long budget) {
        BlockPool blocks = new BlockPool(
                budget,
                operator.getContainingTask()
                        .getEnvironment()
                        .getIOManager()
                        .createChannel()
                        .getPathFile()
                        .toPath());
        MetricGroup metrics = operator.getMetricGroup().addGroup("joingen");
        metrics.gauge(
                "bufferedBytes",
                () -> blocks.heapBytes
                        + blocks.otherHeapBytes.stream()
                                .mapToLong(LongSupplier::getAsLong)
                                .sum());
        metrics.gauge("spilledBytes", () -> blocks.fileBytes);
        return blocks;
    }

    /** The file is made only when the budget is used up. */
    private BlockPool(long budget, Path spillFile) {
        this.budget = budget;
        this.size = (int) Long.highestOneBit(Math.max(SMALLEST, Math.min(LARGEST, budget / 32)));
        this.spillFile = spillFile;
    }

    /** For what else the operator has of its rows on the heap. */
    public void reportAlso(LongSupplier bytes) {
        otherHeapBytes.add(bytes);
    }

    long budget() {
        return budget;
    }

    /** A power of two. */
    int size() {
        return size;
    }

    /** Its blocks may move to the file whenever one is taken for an index. */
    PagedBytes newPagesForRows() {
        PagedBytes pages = new PagedBytes(this, this::takeForRows);
        rows.add(pages);
        return pages;
    }

    PagedBytes newPagesForIndex() {
        return new PagedBytes(this, this::takeForIndex);
    }

    /** The block is not cleared. */
    private ByteBuffer takeForRows() throws IOException {
        if (free.isEmpty() && heapBytes + size <= budget) {
            heapBytes += size;
            return ByteBuffer.allocate(size).order(ByteOrder.nativeOrder());
        }
        if (free.isEmpty()) {
            growFile();
        }
        return free.removeFirst();
    }

    /** It is in the file only if no rows are left on the heap. */
    ByteBuffer takeForIndex() throws IOException {
        ByteBuffer block = takeForRows();
        for (int i = 0; block.isDirect() && i < rows.size(); i++) {
            block = rows.get(i).exchangeForHeap(block);
        }
        return block;
    }

    void release(ByteBuffer block) {
        if (block.isDirect()) {
            free.addLast(block);
        } else {
            free.addFirst(block);
        }
    }

    private void growFile() throws IOException {
        int length = (int)
                Long.highestOneBit(Math.max(Math.max(size, SMALLEST_MAPPING), Math.min(LARGEST_MAPPING, fileBytes)));
        ByteBuffer mapped;
        try {
            if (file == null) {
                file = FileChannel.open(spillFile, CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE);
            }
            // A full disk shows here as an exception. A write to a hole in a mapped file would be a fault of the JVM.
            ByteBuffer zeros = ByteBuffer.allocate(SMALLEST_MAPPING);
            for (long at = fileBytes; at < fileBytes + length; ) {
                at += file.write(zeros.clear(), at);
            }
            mapped = file.map(FileChannel.MapMode.READ_WRITE, fileBytes, length);
        } catch (IOException e) {
            // Without a cause, since Flink and the job's last words both show the innermost one, which has no advice.
            throw new JobException(
                    "a join's rows outgrow joingen.buffer-size, and its file " + spillFile + " cannot grow beyond "
                            + fileBytes + " bytes: " + e.getMessage() + ". io.tmp.dirs says where such files go.");
        }
        fileBytes += length;
        for (int at = 0; at < length; at += size) {
            free.addLast(mapped.slice(at, size).order(ByteOrder.nativeOrder()));
        }
    }

    /** No block may be used after this. */
    @Override
    public void close() throws IOException {
        free.clear();
        rows.clear();
        if (file != null) {
            try (FileChannel closing = file) {
                // The mappings would keep the disk's space until they are collected. Windows refuses to cut a mapped
                // file.
                if (!OperatingSystem.isWindows()) {
                    closing.truncate(0);
                }
            } catch (ClosedChannelException e) {
                // An interrupt has closed it, and so deleted it.
            }
        }
    }
}
