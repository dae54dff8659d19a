package com.acme;

import com.acme.joins.StockShelves;
import com.acme.joins.support.lookup.LookupTable;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** A service that is behind: it knows the SKU n only when it is asked for the nth time. */
public final class Warehouse implements LookupTable<StockShelves> {
    private static final long serialVersionUID = 1L;
    private static final Map<Integer, Integer> ASKED = new ConcurrentHashMap<>();

    private final String aisle;

    public Warehouse(Map<String, String> options) {
        aisle = options.get("aisle");
    }

    @Override
    public boolean findsKeys() {
        return true;
    }

    @Override
    public Session<StockShelves> open(Duration timeout) {
        return new Session<>() {
            @Override
            public void scan(Consumer<StockShelves> each) {
                throw new UnsupportedOperationException("it is only asked by key");
            }

            @Override
            public void find(List<String> fields, Collection<List<Object>> keys, Consumer<StockShelves> each) {
                for (List<Object> key : keys) {
                    int sku = (Integer) key.get(0);
                    if (ASKED.merge(sku, 1, Integer::sum) >= sku) {
                        each.accept(new StockShelves(sku, aisle + sku));
                    }
                }
            }
        };
    }
}
