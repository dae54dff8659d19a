package dev.joingen.support.job;

import java.io.Serializable;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;

/** What a partitioned source needs to know of a job that only takes a sample. Such a source joins no group and commits nothing. */
public interface Sampling extends Serializable {
    /** How many rows of an input are wanted. */
    int rows();

    /** Notes that the source begins after its oldest row. */
    void skipsOlderRows(String input);

    /** Flink makes a generator for each partition, so these take the rows in place of giving watermarks. */
    <E> WatermarkStrategy<SourceRecord<E>> byPartition(String input);
}
