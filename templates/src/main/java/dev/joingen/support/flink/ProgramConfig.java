package dev.joingen.support.flink;

import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.configuration.ReadableConfig;

/** Which options a job may set. A cluster with {@code execution.program-config.enabled: false} refuses a job that sets any other. */
public final class ProgramConfig {
    private ProgramConfig() {}

    public static boolean allows(ReadableConfig cluster, String key) {
        return cluster.get(DeploymentOptions.PROGRAM_CONFIG_ENABLED)
                || cluster.get(DeploymentOptions.PROGRAM_CONFIG_WILDCARDS).stream()
                        .anyMatch(allowed -> key.equals(allowed) || key.startsWith(allowed + "."));
    }
}
