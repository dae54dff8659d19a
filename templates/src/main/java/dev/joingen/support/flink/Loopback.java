package dev.joingen.support.flink;

import java.util.List;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.TaskManagerOptions;

/** Keeps an embedded Flink from other machines. By default, its BLOB server listens on every interface. */
public final class Loopback {
    public static final String ADDRESS = "127.0.0.1";

    /** The options that say where Flink listens, and where its parts find each other. */
    public static final List<ConfigOption<String>> OPTIONS = List.of(
            JobManagerOptions.BIND_HOST,
            JobManagerOptions.ADDRESS,
            TaskManagerOptions.BIND_HOST,
            TaskManagerOptions.HOST,
            RestOptions.BIND_ADDRESS,
            RestOptions.ADDRESS);

    private Loopback() {}
}
