package dev.joingen.benchmark.kafka;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joingen.benchmark.Checksum;
import dev.joingen.benchmark.Scenario;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.BitSet;
import java.util.List;

/**
 * Orders and payments as JSON, which take turns, a thousand to a second of event time. A message is a function of its number. A payment is
 * for one of the latest orders, and one in six comes too late for the interval.
 */
public record Shop(Scenario scenario, long messages) {
    static final Duration DELAY = Duration.ofSeconds(1);
    private static final int DISORDER_MILLIS = 90;
    private static final List<String> COUNTRIES = List.of("DE", "FR", "US", "BR", "JP");

    /** What a right job writes. */
    record Expected(long rows, long checksum) {}

    Duration interval() {
        return scenario == Scenario.KAFKA_SHORT ? Duration.ofSeconds(30) : Duration.ofMinutes(15);
    }

    String topic(boolean orders) {
        return scenario + "-" + messages + (orders ? "-orders" : "-payments");
    }

    static boolean isOrder(long number) {
        return number % 2 == 0;
    }

    long orderOf(long number) {
        long reach = Math.min(number / 2 + 1, interval().toMillis() * 6 / 10);
        return number / 2 - (isOrder(number) ? 0 : draw(number, 1, reach));
    }

    static long time(long number) {
        return Scenario.START + number - draw(number, 2, DISORDER_MILLIS);
    }

    private static long cents(long number) {
        return 100 + draw(number, 3, 50_000);
    }

    private static String product(long number) {
        return "sku-" + (100_000 + draw(number, 4, 20_000));
    }

    private static long draw(long number, int purpose, long bound) {
        return Long.remainderUnsigned(Scenario.mix(number * 8 + purpose), bound);
    }

    String message(long number) {
        return message(number, orderOf(number), time(number));
    }

    /** Long after the others, and with no partner, it moves a partition's time past them all. */
    String tick(boolean order) {
        return message(order ? 0 : 1, order ? -1 : -2, tickTime());
    }

    long tickTime() {
        return time(messages) + Duration.ofHours(1).toMillis();
    }

    private static String message(long number, long order, long time) {
        BigDecimal money = BigDecimal.valueOf(cents(number), 2);
        return isOrder(number)
                ? "{\"order_id\":" + order + ",\"customer_id\":" + draw(number, 5, 1_000_000) + ",\"product\":\""
                        + product(number)
                        + "\",\"quantity\":" + (1 + draw(number, 6, 5)) + ",\"price\":" + money
                        + ",\"currency\":\"EUR\",\"country\":\""
                        + COUNTRIES.get((int) draw(number, 7, COUNTRIES.size()))
                        + "\",\"channel\":\"web\",\"placed_at\":\"" + Instant.ofEpochMilli(time) + "\"}"
                : "{\"payment_id\":" + number + ",\"order_id\":" + order + ",\"amount\":" + money
                        + ",\"method\":\"card\",\"status\":\"captured\",\"paid_at\":\"" + Instant.ofEpochMilli(time)
                        + "\"}";
    }

    Expected expected() {
        BitSet paid = new BitSet();
        long rows = 0;
        long checksum = 0;
        for (long payment = 1; payment < messages; payment += 2) {
            long order = 2 * orderOf(payment);
            long wait = time(payment) - time(order);
            if (wait >= 0 && wait <= interval().toMillis()) {
                paid.set((int) order);
                rows++;
                checksum += hash(
                        order / 2, product(order), payment, cents(order) + cents(payment), time(order) + time(payment));
            }
        }
        for (int order = 0; order < messages; order += 2) {
            if (!paid.get(order)) {
                rows++;
                checksum += hash(order / 2, product(order), 0, cents(order), time(order));
            }
        }
        return new Expected(rows, checksum);
    }

    static long hash(JsonNode result) {
        boolean paid = result.hasNonNull("payment_id");
        return hash(
                result.get("order_id").asLong(),
                result.get("product").asText(),
                paid ? result.get("payment_id").asLong() : 0,
                Math.round(100
                        * (result.get("price").asDouble()
                                + (paid ? result.get("amount").asDouble() : 0))),
                millis(result, "placed_at") + (paid ? millis(result, "paid_at") : 0));
    }

    private static long millis(JsonNode result, String field) {
        return Instant.parse(result.get(field).asText()).toEpochMilli();
    }

    private static long hash(long order, String product, long payment, long cents, long times) {
        return Checksum.of(order, product, payment, (int) cents, times);
    }
}
