package com.acme;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.acme.joins.RidesFares;
import com.acme.joins.RidesJoin;
import com.acme.joins.RidesRides;
import com.acme.joins.RidesRow;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;

class UnpaidRideTest {
    @Test
    void aRideWithoutAFareIsKept() throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.createLocalEnvironment(1);
        Instant noon = Instant.parse("2026-01-01T12:00:00Z");

        RidesJoin.Result joined = RidesJoin.join(
                env.fromData(new RidesRides(1, noon)).assignTimestampsAndWatermarks(RidesJoin.ridesWatermarks()),
                env.fromData(new RidesFares(2L, BigDecimal.TEN, noon))
                        .assignTimestampsAndWatermarks(RidesJoin.faresWatermarks()));

        assertEquals(List.of(new RidesRow(1, null)), joined.rows().executeAndCollect(10));
    }
}
