package dev.joingen.benchmark.generated;

import dev.joingen.benchmark.generated.support.connector.jdbc.JdbcInput;
import dev.joingen.benchmark.generated.support.lookup.LookupTable;

/** The lookup's table as its generated job has it. It is in this package since the shapes are not public. */
public final class DimensionTable {
    private DimensionTable() {}

    public static LookupTable<LookupJdbcR> at(String url) {
        return new JdbcInput(url).table("dimension").lookup(LookupJdbcShapes::ofR);
    }
}
