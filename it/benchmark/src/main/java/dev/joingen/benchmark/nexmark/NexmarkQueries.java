package dev.joingen.benchmark.nexmark;

import static org.apache.flink.table.data.StringData.fromString;
import static org.apache.flink.table.data.TimestampData.fromEpochMillis;

import dev.joingen.benchmark.Checksum;
import dev.joingen.benchmark.Event;
import dev.joingen.benchmark.Queries;
import dev.joingen.benchmark.Scenario;
import org.apache.beam.sdk.nexmark.model.Auction;
import org.apache.beam.sdk.nexmark.model.Bid;
import org.apache.beam.sdk.nexmark.model.Person;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;

/** The variant {@code sql}. Each table has only the columns that its query reads. */
public final class NexmarkQueries {
    private NexmarkQueries() {}

    public static void wire(Scenario query, Queries sql) {
        switch (query) {
            case NEXMARK_Q3 -> localSellers(sql);
            case NEXMARK_Q8 -> newSellers(sql);
            case NEXMARK_Q20 -> bidsWithAuctions(sql);
            case NEXMARK_Q23 -> biddersWhoSell(sql);
            default -> throw new IllegalArgumentException(query + " is not on Nexmark's events");
        }
    }

    private static void localSellers(Queries sql) {
        sql.tune();
        sql.table(
                "l",
                "id BIGINT, seller BIGINT, category BIGINT",
                event -> GenericRowData.of(event.id(), event.key(), event.as(Auction.class).category),
                Schema.newBuilder());
        sql.table(
                "r", "id BIGINT, name STRING, city STRING, state STRING", NexmarkQueries::person, Schema.newBuilder());
        sql.run(
                "SELECT r.name, r.city, r.state, l.id FROM l JOIN r ON l.seller = r.id WHERE l.category = 10 AND r.state IN ('OR', 'ID', 'CA')",
                row -> Checksum.of(row.getLong(3), row.getString(0).toString(), null, null, 0));
    }

    private static RowData person(Event event) {
        Person person = event.as(Person.class);
        return GenericRowData.of(
                event.id(), fromString(person.name), fromString(person.city), fromString(person.state));
    }

    private static void newSellers(Queries sql) {
        sql.table(
                "l",
                "id BIGINT, name STRING",
                event -> GenericRowData.of(event.id(), fromString(event.as(Person.class).name)),
                Queries.timed());
        sql.table("r", "seller BIGINT", event -> GenericRowData.of(event.key()), Queries.timed());
        sql.run(
                """
                SELECT p.id, p.name, p.window_end
                FROM (SELECT id, name, window_start, window_end FROM TABLE(TUMBLE(TABLE l, DESCRIPTOR(t), INTERVAL '10' SECOND))
                      GROUP BY id, name, window_start, window_end) p
                JOIN (SELECT seller, window_start, window_end FROM TABLE(TUMBLE(TABLE r, DESCRIPTOR(t), INTERVAL '10' SECOND))
                      GROUP BY seller, window_start, window_end) a
                ON p.id = a.seller AND p.window_start = a.window_start AND p.window_end = a.window_end
                """,
                row -> Checksum.ofWindow(
                        row.getLong(0),
                        row.getString(1).toString(),
                        row.getTimestamp(2, 3).getMillisecond()));
    }

    private static void bidsWithAuctions(Queries sql) {
        sql.tune();
        sql.table(
                "l",
                "auction BIGINT, bidder BIGINT, price BIGINT, bid_at TIMESTAMP(3), bid_extra STRING",
                NexmarkQueries::bid,
                Schema.newBuilder());
        sql.table(
                "r",
                "id BIGINT, item STRING, description STRING, initial_bid BIGINT, reserve BIGINT, opened TIMESTAMP(3), expires TIMESTAMP(3), seller BIGINT, category BIGINT, extra STRING",
                NexmarkQueries::auction,
                Schema.newBuilder());
        sql.run(
                """
                SELECT id, bidder, price, bid_at, bid_extra, item, description, initial_bid, reserve, opened, expires, seller, category, extra
                FROM l JOIN r ON l.auction = r.id WHERE r.category = 10
                """,
                row -> Checksum.of(row.getLong(0), row.getString(5).toString(), row.getLong(1), null, row.getLong(2)));
    }

    private static void biddersWhoSell(Queries sql) {
        sql.tune();
        sql.table(
                "bid",
                "bidder BIGINT, price BIGINT, extra STRING",
                event -> event.nexmark() instanceof Bid,
                event -> GenericRowData.of(
                        event.key(), event.as(Bid.class).price, fromString(event.as(Bid.class).extra)),
                Schema.newBuilder());
        sql.table(
                "person",
                "id BIGINT, name STRING, email STRING, city STRING, state STRING",
                event -> event.nexmark() instanceof Person,
                event -> {
                    Person person = event.as(Person.class);
                    return GenericRowData.of(
                            event.id(),
                            fromString(person.name),
                            fromString(person.emailAddress),
                            fromString(person.city),
                            fromString(person.state));
                },
                Schema.newBuilder());
        sql.table(
                "auction",
                "seller BIGINT, item STRING, description STRING, initial_bid BIGINT, reserve BIGINT",
                event -> event.nexmark() instanceof Auction,
                event -> {
                    Auction auction = event.as(Auction.class);
                    return GenericRowData.of(
                            event.key(),
                            fromString(auction.itemName),
                            fromString(auction.description),
                            auction.initialBid,
                            auction.reserve);
                },
                Schema.newBuilder());
        sql.run(
                "SELECT bidder, price, extra, name, email, city, state, item, description, initial_bid, reserve FROM bid JOIN person ON bidder = id JOIN auction ON bidder = seller",
                row -> Checksum.of(row.getLong(0), row.getString(3).toString(), row.getLong(10), null, row.getLong(1)));
    }

    private static RowData bid(Event event) {
        Bid bid = event.as(Bid.class);
        return GenericRowData.of(
                event.key(), bid.bidder, bid.price, fromEpochMillis(event.time()), fromString(bid.extra));
    }

    private static RowData auction(Event event) {
        Auction auction = event.as(Auction.class);
        return GenericRowData.of(
                event.id(),
                fromString(auction.itemName),
                fromString(auction.description),
                auction.initialBid,
                auction.reserve,
                fromEpochMillis(event.time()),
                fromEpochMillis(auction.expires.getMillis()),
                auction.seller,
                auction.category,
                fromString(auction.extra));
    }
}
