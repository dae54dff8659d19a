package com.acme;

import com.acme.joins.SalesRow;

public final class Labels {
    private Labels() {}

    public static String of(String title, boolean gift) {
        return gift ? title + ", wrapped" : title;
    }

    public static String of(SalesRow sale) {
        return sale.label();
    }
}
