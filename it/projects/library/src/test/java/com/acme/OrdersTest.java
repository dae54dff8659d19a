package com.acme;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.acme.joins.OrdersCustomers;
import com.acme.joins.OrdersJoin;
import com.acme.joins.OrdersOrders;
import com.acme.joins.OrdersProducts;
import com.acme.joins.OrdersRow;
import com.acme.joins.support.Change;
import com.acme.joins.support.lookup.LookupTable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;

class OrdersTest {
    @Test
    void aTableAndAChangelogGoInAndAChangelogComesOut() throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.createLocalEnvironment(2);

        OrdersJoin.Result joined = OrdersJoin.join(
                env.fromData(
                        new OrdersOrders(1L, 7, "Ada"), new OrdersOrders(2L, 7, "Ben"), new OrdersOrders(3L, 8, "Ada")),
                LookupTable.of(List.of(new OrdersProducts(7, "Lamp")), OrdersProducts.TYPE),
                env.fromData(
                        List.of(
                                Change.insert(new OrdersCustomers("Ada", "Oslo")),
                                Change.insert(new OrdersCustomers("Ben", "Rome")),
                                Change.insert(new OrdersCustomers("Ada", "Bern")),
                                Change.delete(new OrdersCustomers("Ben", null))),
                        Change.typeOf(OrdersCustomers.TYPE)));

        List<OrdersRow> table = new ArrayList<>();
        for (Change<OrdersRow> change : joined.rows().executeAndCollect(100)) {
            assertTrue(change.adds() ? table.add(change.row()) : table.remove(change.row()));
        }
        table.sort(Comparator.comparing(OrdersRow::id));
        assertEquals(List.of(new OrdersRow(1L, "Lamp", "Bern"), new OrdersRow(2L, "Lamp", null)), table);
    }
}
