package dev.joingen.benchmark;

import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** A variant's runs of one scenario on one backend, all with the same rows. */
record Result(Scenario scenario, Backend backend, Variant variant, List<Sample> samples) {
    long rows() {
        return samples.get(0).rows();
    }

    double median(ToDoubleFunction<Sample> figure) {
        return samples.stream().mapToDouble(figure).sorted().toArray()[samples.size() / 2];
    }

    /** From the slowest run to the fastest, as a part of the median. */
    double spread() {
        DoubleSummaryStatistics speeds =
                samples.stream().mapToDouble(Sample::rowsPerCpuSecond).summaryStatistics();
        return (speeds.getMax() - speeds.getMin()) / median(Sample::rowsPerCpuSecond);
    }

    long longestPauseMillis() {
        return samples.stream().mapToLong(Sample::longestPauseMillis).max().orElseThrow();
    }

    Map<String, Object> json() {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("scenario", scenario.toString());
        json.put("backend", backend.toString());
        json.put("variant", variant.toString());
        json.put("rows", rows());
        json.put("rows_per_cpu_second", Math.round(median(Sample::rowsPerCpuSecond)));
        json.put("rows_per_second", Math.round(median(Sample::rowsPerSecond)));
        json.put("checkpoint_bytes", Math.round(median(Sample::checkpointBytes)));
        json.put("checksum", "%016x".formatted(samples.get(0).checksum()));
        json.put("runs", samples.size());
        json.put("spread", Math.round(spread() * 1_000) / 1_000.0);
        json.put(
                "checkpoints",
                samples.stream().mapToLong(Sample::checkpoints).min().orElseThrow());
        json.put("longest_pause_millis", longestPauseMillis());
        json.put("restore_millis", Math.round(median(Sample::restoreMillis)));
        return json;
    }
}
