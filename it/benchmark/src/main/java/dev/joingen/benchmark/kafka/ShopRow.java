package dev.joingen.benchmark.kafka;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** An order, a payment or a result, as the peers that are written by hand bind it with Jackson. Times stay text, which spares printing them. */
@JsonIgnoreProperties(
        ignoreUnknown = true,
        value = {"time", "matched"})
@JsonInclude(JsonInclude.Include.NON_NULL)
public final class ShopRow {
    private static final ObjectMapper JSON =
            new ObjectMapper().setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE);
    private static final ObjectReader READER = JSON.readerFor(ShopRow.class);
    private static final ObjectWriter WRITER = JSON.writerFor(ShopRow.class);

    public long orderId;
    public @Nullable Long customerId;
    public @Nullable String product;
    public @Nullable BigDecimal price;
    public @Nullable String placedAt;
    public @Nullable Long paymentId;
    public @Nullable BigDecimal amount;
    public @Nullable String paidAt;

    public long time;
    public boolean matched;

    static ShopRow read(byte[] json) {
        try {
            return READER.readValue(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    byte[] write() {
        try {
            return WRITER.writeValueAsBytes(this);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    boolean isOrder() {
        return paymentId == null;
    }

    /** A new row, with this one's order and the other's payment. */
    ShopRow with(@Nullable ShopRow payment) {
        ShopRow row = new ShopRow();
        row.orderId = orderId;
        row.customerId = customerId;
        row.product = product;
        row.price = price;
        row.placedAt = placedAt;
        row.time = time;
        if (payment != null) {
            row.paymentId = payment.paymentId;
            row.amount = payment.amount;
            row.paidAt = payment.paidAt;
        }
        return row;
    }
}
