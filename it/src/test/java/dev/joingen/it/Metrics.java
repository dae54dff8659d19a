package dev.joingen.it;

import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.metrics.Metric;
import org.apache.flink.metrics.MetricConfig;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.reporter.MetricReporter;
import org.apache.flink.metrics.reporter.MetricReporterFactory;

/** A reporter that keeps the metrics of the group {@code joingen}, by their operator and name. Flink finds it through a service file. */
public final class Metrics implements MetricReporterFactory, MetricReporter {
    private static final Map<String, Metric> ALL = new ConcurrentHashMap<>();

    /** Forgets earlier jobs, and returns the flag that has the next one report here. */
    static String flag() {
        ALL.clear();
        return "--conf=metrics.reporter.test.factory.class=" + Metrics.class.getName();
    }

    static Map<String, Object> values() {
        return ALL.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey,
                        metric -> metric.getValue() instanceof Counter counter
                                ? counter.getCount()
                                : ((Gauge<?>) metric.getValue()).getValue()));
    }

    /** How many of an input's records all subtasks have read. */
    static long read(String input) {
        return sum(input + ".read");
    }

    /** The metric over all operators and subtasks. */
    static long sum(String name) {
        return values().entrySet().stream()
                .filter(metric -> metric.getKey().endsWith("| " + name))
                .mapToLong(metric -> (Long) metric.getValue())
                .sum();
    }

    @Override
    public MetricReporter createMetricReporter(Properties properties) {
        return this;
    }

    @Override
    public void notifyOfAddedMetric(Metric metric, String name, MetricGroup group) {
        String[] parts = group.getMetricIdentifier(name).split("\\.joingen\\.", -1);
        if (parts.length == 2) {
            Map<String, String> place = group.getAllVariables();
            ALL.put(place.get("<operator_name>") + " " + place.get("<subtask_index>") + " | " + parts[1], metric);
        }
    }

    @Override
    public void notifyOfRemovedMetric(Metric metric, String name, MetricGroup group) {}

    @Override
    public void open(MetricConfig config) {}

    @Override
    public void close() {}
}
