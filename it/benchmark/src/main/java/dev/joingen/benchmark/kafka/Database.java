package dev.joingen.benchmark.kafka;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joingen.benchmark.Scenario;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** A shop's five tables, and their changes as Debezium writes them. First every row is inserted, and then random rows are updated. */
final class Database {
    private static final int CHANGES_PER_ORDER = 7;

    /** A payment has its order's id, and one order in ten has none. */
    enum Table {
        ITEMS(2.5, 400),
        ORDERS(1, 350),
        PAYMENTS(0.9, 200),
        CUSTOMERS(0.3, 49),
        PRODUCTS(0.03, 1);

        private final double rowsPerOrder;
        private final int updatesPerThousand;

        Table(double rowsPerOrder, int updatesPerThousand) {
            this.rowsPerOrder = rowsPerOrder;
            this.updatesPerThousand = updatesPerThousand;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    record Message(Table table, String key, String value) {}

    /** How often each row has been updated. */
    private final Map<Table, int[]> versions = new EnumMap<>(Table.class);

    private long changes;

    /** Its inserts are about two thirds of so many changes. */
    Database(long changesOfLoad) {
        Stream.of(Table.values())
                .forEach(table ->
                        versions.put(table, new int[(int) (table.rowsPerOrder * changesOfLoad / CHANGES_PER_ORDER)]));
    }

    private int[] rows(Table table) {
        return versions.getOrDefault(table, new int[0]);
    }

    Message next() {
        long place = changes++;
        for (Table table : Table.values()) {
            if (place < rows(table).length) {
                return message(table, (int) place, "null", "r");
            }
            place -= rows(table).length;
        }
        int share = draw(changes, 1_000);
        int index = 0;
        while (share >= Table.values()[index].updatesPerThousand) {
            share -= Table.values()[index++].updatesPerThousand;
        }
        Table table = Table.values()[index];
        int id = draw(-changes, rows(table).length);
        String before = json(table, id);
        rows(table)[id]++;
        return message(table, id, before, "u");
    }

    private Message message(Table table, int id, String before, String op) {
        return new Message(
                table,
                "{\"id\":" + id + "}",
                "{\"before\":" + before + ",\"after\":" + json(table, id)
                        + ",\"source\":{\"connector\":\"postgresql\",\"db\":\"shop\",\"table\":\"" + table
                        + "\",\"lsn\":" + changes + ",\"ts_ms\":" + (Scenario.START + changes) + "},\"op\":\"" + op
                        + "\",\"ts_ms\":" + (Scenario.START + changes) + "}");
    }

    private String json(Table table, int id) {
        String references = table == Table.ITEMS
                ? ",\"order_id\":" + reference(id, Table.ORDERS) + ",\"product_id\":" + reference(id, Table.PRODUCTS)
                : table == Table.ORDERS ? ",\"customer_id\":" + reference(id, Table.CUSTOMERS) : "";
        return "{\"id\":" + id + references + ",\"amount\":" + amount(table, id) + ",\"note\":\"" + note(table, id)
                + "\"}";
    }

    private int reference(int id, Table target) {
        return draw(1_009L * id + target.updatesPerThousand, rows(target).length);
    }

    private int amount(Table table, int id) {
        return draw(id + 1_000_003L * rows(table)[id] + table.updatesPerThousand, 1_000_000);
    }

    private static String note(Table table, int id) {
        return table + " " + Long.toHexString(Scenario.mix(id));
    }

    private static int draw(long seed, int bound) {
        return (int) Long.remainderUnsigned(Scenario.mix(seed), bound);
    }

    /** Of the wide table as it is now. */
    long checksum() {
        long checksum = 0;
        for (int item = 0; item < rows(Table.ITEMS).length; item++) {
            int order = reference(item, Table.ORDERS);
            long hash = item;
            for (Table table : Table.values()) {
                int id = switch (table) {
                    case ITEMS -> item;
                    case ORDERS, PAYMENTS -> order;
                    case CUSTOMERS -> reference(order, table);
                    case PRODUCTS -> reference(item, table);
                };
                hash = id < rows(table).length ? with(hash, amount(table, id), note(table, id)) : hash;
            }
            checksum += hash;
        }
        return checksum;
    }

    static long hash(JsonNode result) {
        long hash = result.get("id").asLong();
        for (Table table : Table.values()) {
            if (result.hasNonNull(table + "_amount")) {
                hash = with(
                        hash,
                        result.get(table + "_amount").asInt(),
                        result.get(table + "_note").asText());
            }
        }
        return hash;
    }

    private static long with(long hash, int amount, String note) {
        return Scenario.mix(hash + 31L * amount + note.hashCode());
    }
}
