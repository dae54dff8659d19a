package gallery;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;

class WarningsJobTest {
    @Test
    void onlyAHighAlarmGivesAWarning() throws Exception {
        assertEquals(
                List.of("check the account of ada"),
                WarningsJob.warnings(StreamExecutionEnvironment.createLocalEnvironment(2))
                        .executeAndCollect(10));
    }
}
