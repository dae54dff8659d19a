package gallery;

import gallery.joins.LoginsJoin;
import java.time.Instant;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** A hand-written job, of which only the join is generated. */
public final class WarningsJob {
    private WarningsJob() {}

    public static void main(String[] args) throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        warnings(env).print();
        env.execute("warnings");
    }

    static DataStream<String> warnings(StreamExecutionEnvironment env) {
        DataStream<Login> logins = env.fromData(
                        new Login("ada", "192.0.2.7", Instant.ofEpochSecond(0)),
                        new Login("ben", "198.51.100.4", Instant.ofEpochSecond(10)))
                .assignTimestampsAndWatermarks(LoginsJoin.loginsWatermarks());
        DataStream<Alarm> alarms = env.fromData(
                        Alarm.of("192.0.2", Alarm.Level.HIGH, 20_000), Alarm.of("198.51.100", Alarm.Level.LOW, 30_000))
                .assignTimestampsAndWatermarks(LoginsJoin.alarmsWatermarks());

        return LoginsJoin.join(logins, alarms)
                .rows()
                .filter(row -> "HIGH".equals(row.level()))
                .map(row -> "check the account of " + row.user());
    }
}
