package com.acme;

import com.acme.joins.SalesRow;
import lombok.AllArgsConstructor;
import lombok.Data;
import lombok.NoArgsConstructor;

@Data
@NoArgsConstructor
@AllArgsConstructor
public class Order {
    private long productId;
    private boolean gift;
    private Address address;
    private SalesRow lastSale;

    @Data
    @NoArgsConstructor
    @AllArgsConstructor
    public static class Address {
        private String city;
    }
}
