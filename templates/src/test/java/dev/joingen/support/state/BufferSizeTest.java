package dev.joingen.support.state;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.InstantiationUtil;
import org.junit.jupiter.api.Test;

class BufferSizeTest {
    private static final long HEAP = 400 << 20;

    @Test
    void aJobsOperatorsShareAQuarterOfTheHeap() throws Exception {
        StreamExecutionEnvironment job = new StreamExecutionEnvironment();
        BufferSize first = BufferSize.claim(job);
        assertThat(first.bytes(HEAP)).isEqualTo(HEAP / 8);
        assertThat(first.partForObjects(8 << 20, 3)).isEqualTo(6 << 20);
        assertThat(first.partForObjects(HEAP, 3)).isEqualTo(56 << 20);

        for (int i = 0; i < 4; i++) {
            BufferSize.claim(job);
        }
        assertThat(InstantiationUtil.clone(first).bytes(HEAP)).isEqualTo(HEAP / 20);
        assertThat(BufferSize.claim(new StreamExecutionEnvironment()).bytes(HEAP))
                .isEqualTo(HEAP / 8);
    }

    @Test
    void aSizeThatTheJobSetsIsEachOperatorsOwn() {
        StreamExecutionEnvironment job =
                new StreamExecutionEnvironment(new Configuration().set(BufferSize.OPTION, MemorySize.ofMebiBytes(100)));
        for (int i = 0; i < 3; i++) {
            assertThat(BufferSize.claim(job).bytes(HEAP)).isEqualTo(100 << 20);
        }
        assertThat(BufferSize.claim(job).partForObjects(100 << 20, 3)).isEqualTo(75 << 20);
    }
}
