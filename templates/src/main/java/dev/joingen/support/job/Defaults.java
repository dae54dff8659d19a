package dev.joingen.support.job;

import dev.joingen.support.JobException;
import dev.joingen.support.flink.ProgramConfig;
import java.time.Duration;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.StateBackendOptions;

/** The spec's {@code job} settings. The cluster's own win over them, and flags over both. */
public final class Defaults {
    private final Configuration given;
    private final Configuration chosen = new Configuration();
    private final SortedSet<String> ignored = new TreeSet<>();

    Defaults(Configuration given) {
        this.given = given;
    }

    public Defaults parallelism(int parallelism) {
        return set(CoreOptions.DEFAULT_PARALLELISM, parallelism);
    }

    public Defaults maxParallelism(int maxParallelism) {
        return set(PipelineOptions.MAX_PARALLELISM, maxParallelism);
    }

    public Defaults checkpointEvery(Duration interval) {
        return set(CheckpointingOptions.CHECKPOINTING_INTERVAL, interval);
    }

    public Defaults checkpointTo(String folder) {
        return set(CheckpointingOptions.CHECKPOINTS_DIRECTORY, Locations.qualified(folder));
    }

    /** {@code heap} or {@code rocksdb}. */
    public Defaults state(String backend) {
        return switch (backend) {
            case "heap" -> set(StateBackendOptions.STATE_BACKEND, "hashmap");
            case "rocksdb" -> set(StateBackendOptions.STATE_BACKEND, backend);
            default -> throw new JobException("job.state must be heap or rocksdb");
        };
    }

    /** Any Flink option. */
    public Defaults config(String key, String value) {
        if (!given.containsKey(key) && isAllowed(key)) {
            chosen.setString(key, value);
        }
        return this;
    }

    /** Sets an option that nothing has set yet, under any of its names. */
    <T> Defaults set(ConfigOption<T> option, T value) {
        if (!has(option) && isAllowed(option.key())) {
            chosen.set(option, value);
        }
        return this;
    }

    private boolean isAllowed(String key) {
        boolean allowed = ProgramConfig.allows(given, key);
        if (!allowed) {
            ignored.add(key);
        }
        return allowed;
    }

    /** The options that the job would have set, had the cluster allowed it. */
    SortedSet<String> ignored() {
        return ignored;
    }

    boolean has(ConfigOption<?> option) {
        return given.contains(option) || chosen.contains(option);
    }

    <T> T valueOf(ConfigOption<T> option) {
        return (given.contains(option) ? given : chosen).get(option);
    }

    Configuration chosen() {
        return chosen;
    }
}
