package com.acme;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.acme.joins.RidesCogroupJob;
import com.acme.joins.RidesFares;
import com.acme.joins.RidesJob;
import com.acme.joins.RidesJoin;
import com.acme.joins.RidesRides;
import com.acme.joins.RidesRow;
import com.acme.joins.RidesSqlJob;
import com.acme.joins.RidesUnionJob;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RidesTest {
    private static final Instant NOON = Instant.parse("2026-01-01T12:00:00Z");

    private final StreamExecutionEnvironment env = StreamExecutionEnvironment.createLocalEnvironment(
            2, new Configuration().set(PipelineOptions.GENERIC_TYPES, false));

    private DataStream<RidesFares> fares() {
        return env.fromData(new RidesFares(1L, new BigDecimal("9.5"), NOON.plusSeconds(600)))
                .assignTimestampsAndWatermarks(RidesJoin.faresWatermarks());
    }

    @Test
    void theJoinFitsIntoAHandWrittenJobWithoutKryo() throws Exception {
        DataStream<RidesRides> rides = env.fromData(new RidesRides(1, NOON), new RidesRides(2, NOON))
                .assignTimestampsAndWatermarks(RidesJoin.ridesWatermarks());

        List<RidesRow> rows =
                RidesJoin.join(rides, fares()).rows().map(row -> row).executeAndCollect(10);

        assertEquals(Set.of(new RidesRow(1, new BigDecimal("9.50")), new RidesRow(2, null)), Set.copyOf(rows));
    }

    @Test
    void lateRowsFollowTheStreamsOwnWatermarks() throws Exception {
        RidesRides late = new RidesRides(2, NOON.minusSeconds(1));
        DataStream<RidesRides> rides = env.fromData(new RidesRides(1, NOON), late)
                .assignTimestampsAndWatermarks(WatermarkStrategy.forGenerator(context -> new AfterEachRide()));

        assertEquals(List.of(late), RidesJoin.join(rides, fares()).lateRides().executeAndCollect(10));
    }

    @ParameterizedTest
    @ValueSource(classes = {RidesJob.class, RidesCogroupJob.class, RidesUnionJob.class, RidesSqlJob.class})
    void theJobRunsOnRocksDb(Class<?> job, @TempDir Path dir) throws Exception {
        Files.writeString(dir.resolve("rides.csv"), "id,started\n1," + NOON + "\n2," + NOON);
        Files.writeString(dir.resolve("fares.jsonl"), "{\"ride\":1,\"amount\":9.5,\"paid\":\"" + NOON + "\"}");

        job.getMethod("main", String[].class).invoke(null, (Object) new String[] {
            "--param", "dir=" + dir, "--conf", "state.backend.type=rocksdb", "--conf", "joingen.buffer-size=1b"
        });

        List<String> rows = new ArrayList<>();
        for (String part : dir.resolve("out").toFile().list()) {
            rows.addAll(Files.readAllLines(dir.resolve("out").resolve(part)));
        }
        rows.sort(null);
        assertEquals(List.of("{\"id\":1,\"amount\":9.50}", "{\"id\":2,\"amount\":null}"), rows);
    }

    private static final class AfterEachRide implements WatermarkGenerator<RidesRides> {
        @Override
        public void onEvent(RidesRides ride, long stamp, WatermarkOutput output) {
            output.emitWatermark(new Watermark(ride.started().toEpochMilli() - 1));
        }

        @Override
        public void onPeriodicEmit(WatermarkOutput output) {}
    }
}
