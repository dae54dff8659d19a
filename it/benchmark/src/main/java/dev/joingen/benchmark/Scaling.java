package dev.joingen.benchmark;

import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** Whether a row costs {@code native} more in a longer input, or in a fuller buffer of its key. */
final class Scaling {
    private static final long ROWS = 3_000_000;

    private Scaling() {}

    static void run(Backend backend) throws IOException, InterruptedException {
        for (Scenario scenario : List.of(Scenario.TUMBLING_LEFT, Scenario.INTERVAL_LEFT)) {
            compare(
                    "ten times the rows",
                    new Trial(scenario, backend, Variant.NATIVE, ROWS),
                    new Trial(scenario, backend, Variant.NATIVE, 10 * ROWS));
        }
        // The watermark's delay is how long rows stay, and changes no result.
        Trial hot = new Trial(Scenario.INTERVAL_HOT, backend, Variant.NATIVE, ROWS);
        compare(
                "ten times the buffer",
                new Trial(
                        hot.scenario(),
                        backend,
                        hot.variant(),
                        hot.fill(),
                        hot.rows(),
                        hot.delay() / 10,
                        hot.warmUpMillis()),
                hot);
    }

    private static void compare(String change, Trial small, Trial large) throws IOException, InterruptedException {
        Sample before = small.runInItsOwnJvm();
        Sample after = large.runInItsOwnJvm();
        System.out.printf(
                Locale.ROOT,
                "%s on %s, %s: %.1f times the time, %.1f times the CPU%n",
                small.scenario(),
                small.backend(),
                change,
                after.seconds() / before.seconds(),
                after.cpuSeconds() / before.cpuSeconds());
    }
}
