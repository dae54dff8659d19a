package com.acme;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.acme.joins.SalesJoin;
import com.acme.joins.SalesProducts;
import com.acme.joins.SalesRow;
import com.acme.joins.support.lookup.LookupTable;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import org.apache.avro.util.Utf8;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;

class SalesTest {
    @Test
    void ownClassesGoIn() throws Exception {
        Product lamp =
                new Product(7L, new Utf8("Lamp"), new BigDecimal("9.50"), List.of(new Utf8("new")), Instant.EPOCH);

        SalesJoin.Result joined = SalesJoin.join(
                StreamExecutionEnvironment.createLocalEnvironment(1)
                        .fromData(new Order(7, true, new Order.Address("Oslo"), null)),
                LookupTable.of(List.of(SalesProducts.from(lamp)), SalesProducts.TYPE));

        assertEquals(
                List.of(new SalesRow("Lamp, wrapped", new BigDecimal("9.50"), List.of("new"), "Oslo")),
                joined.rows().executeAndCollect(10));
    }
}
