package dev.joingen.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.benchmark.kafka.Broker;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The peers compute what the generated code does, or the benchmark would compare nothing. */
class AgreementTest {
    private static final int ROWS = 20_000;

    @Tag("slow")
    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.EXCLUDE,
            names = {"INTERVAL_LEFT", "LOOKUP_JDBC", "KAFKA_LONG"})
    void inEveryScenario(Scenario scenario) throws Exception {
        Broker broker = scenario.isKafka() ? new Broker() : null;
        try (broker) {
            allVariantsGiveOneChecksum(scenario);
        }
    }

    @ParameterizedTest
    @EnumSource(names = "INTERVAL_LEFT")
    void allVariantsGiveOneChecksum(Scenario scenario) throws Exception {
        long expected = checksum(scenario, Variant.NATIVE, ROWS);
        assertThat(expected).isNotIn(0L, checksum(scenario, Variant.NATIVE, ROWS - 1_000));
        for (Variant peer : Variant.values()) {
            if (peer.isPeer() && peer.expresses(scenario, Backend.HEAP)) {
                assertThat(checksum(scenario, peer, ROWS)).as(peer.toString()).isEqualTo(expected);
            }
        }
    }

    private static long checksum(Scenario scenario, Variant variant, long rows) throws Exception {
        Trial trial = new Trial(
                scenario, Backend.HEAP, variant, scenario == Scenario.WIDE_LIVE ? ROWS : 0, rows, scenario.delay(), 0);
        trial.fillTopics();
        return trial.run().checksum();
    }
}
