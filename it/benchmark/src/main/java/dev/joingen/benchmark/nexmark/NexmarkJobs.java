package dev.joingen.benchmark.nexmark;

import dev.joingen.benchmark.Checksum;
import dev.joingen.benchmark.Event;
import dev.joingen.benchmark.Scenario;
import dev.joingen.benchmark.Sides;
import dev.joingen.benchmark.generated.NexmarkQ20Auction;
import dev.joingen.benchmark.generated.NexmarkQ20Bid;
import dev.joingen.benchmark.generated.NexmarkQ20Join;
import dev.joingen.benchmark.generated.NexmarkQ23Auction;
import dev.joingen.benchmark.generated.NexmarkQ23Bid;
import dev.joingen.benchmark.generated.NexmarkQ23Join;
import dev.joingen.benchmark.generated.NexmarkQ23Person;
import dev.joingen.benchmark.generated.NexmarkQ3Auction;
import dev.joingen.benchmark.generated.NexmarkQ3Join;
import dev.joingen.benchmark.generated.NexmarkQ3Person;
import dev.joingen.benchmark.generated.NexmarkQ8Auction;
import dev.joingen.benchmark.generated.NexmarkQ8Join;
import dev.joingen.benchmark.generated.NexmarkQ8Person;
import dev.joingen.benchmark.generated.support.join.JoinOptions;
import java.time.Instant;
import org.apache.beam.sdk.nexmark.model.Auction;
import org.apache.beam.sdk.nexmark.model.Bid;
import org.apache.beam.sdk.nexmark.model.Person;
import org.apache.flink.streaming.api.datastream.DataStream;

/** The variant {@code native}. */
public final class NexmarkJobs {
    private NexmarkJobs() {}

    public static void wire(Scenario query, DataStream<Event> events, JoinOptions options) {
        switch (query) {
            case NEXMARK_Q3 -> localSellers(events, options);
            case NEXMARK_Q8 -> newSellers(events, options);
            case NEXMARK_Q20 -> bidsWithAuctions(events, options);
            case NEXMARK_Q23 -> biddersWhoSell(events, options);
            default -> throw new IllegalArgumentException(query + " is not on Nexmark's events");
        }
    }

    private static void localSellers(DataStream<Event> events, JoinOptions options) {
        DataStream<NexmarkQ3Auction> auctions = Sides.of(
                events,
                true,
                event -> new NexmarkQ3Auction(event.id(), event.key(), event.as(Auction.class).category),
                NexmarkQ3Auction.TYPE);
        DataStream<NexmarkQ3Person> people = Sides.of(
                events,
                false,
                event -> {
                    Person person = event.as(Person.class);
                    return new NexmarkQ3Person(event.id(), person.name, person.city, person.state);
                },
                NexmarkQ3Person.TYPE);
        Checksum.sink(
                NexmarkQ3Join.join(auctions, people, options).rows(),
                change -> Checksum.of(change.row().id(), change.row().name(), null, null, 0));
    }

    private static void newSellers(DataStream<Event> events, JoinOptions options) {
        DataStream<NexmarkQ8Person> people = Sides.of(
                events,
                true,
                event -> new NexmarkQ8Person(
                        event.id(), event.as(Person.class).name, Instant.ofEpochMilli(event.time())),
                NexmarkQ8Person.TYPE);
        DataStream<NexmarkQ8Auction> auctions = Sides.of(
                events,
                false,
                event -> new NexmarkQ8Auction(event.key(), Instant.ofEpochMilli(event.time())),
                NexmarkQ8Auction.TYPE);
        Checksum.sink(
                NexmarkQ8Join.join(people, auctions, options).rows(),
                row -> Checksum.ofWindow(row.id(), row.name(), row.windowEnd().toEpochMilli()));
    }

    private static void biddersWhoSell(DataStream<Event> events, JoinOptions options) {
        DataStream<NexmarkQ23Bid> bids = Sides.where(
                events,
                event -> event.nexmark() instanceof Bid,
                event -> new NexmarkQ23Bid(event.key(), event.as(Bid.class).price, event.as(Bid.class).extra),
                NexmarkQ23Bid.TYPE);
        DataStream<NexmarkQ23Person> people = Sides.where(
                events,
                event -> event.nexmark() instanceof Person,
                event -> {
                    Person person = event.as(Person.class);
                    return new NexmarkQ23Person(
                            event.id(), person.name, person.emailAddress, person.city, person.state);
                },
                NexmarkQ23Person.TYPE);
        DataStream<NexmarkQ23Auction> auctions = Sides.where(
                events,
                event -> event.nexmark() instanceof Auction,
                event -> {
                    Auction auction = event.as(Auction.class);
                    return new NexmarkQ23Auction(
                            event.key(), auction.itemName, auction.description, auction.initialBid, auction.reserve);
                },
                NexmarkQ23Auction.TYPE);
        Checksum.sink(
                NexmarkQ23Join.join(bids, people, auctions, options).rows(),
                change -> Checksum.of(
                        change.row().bidder(),
                        change.row().name(),
                        change.row().reserve(),
                        null,
                        change.row().price()));
    }

    private static void bidsWithAuctions(DataStream<Event> events, JoinOptions options) {
        DataStream<NexmarkQ20Bid> bids = Sides.of(
                events,
                true,
                event -> {
                    Bid bid = event.as(Bid.class);
                    return new NexmarkQ20Bid(
                            event.key(), bid.bidder, bid.price, Instant.ofEpochMilli(event.time()), bid.extra);
                },
                NexmarkQ20Bid.TYPE);
        DataStream<NexmarkQ20Auction> auctions = Sides.of(
                events,
                false,
                event -> {
                    Auction auction = event.as(Auction.class);
                    return new NexmarkQ20Auction(
                            event.id(),
                            auction.itemName,
                            auction.description,
                            auction.initialBid,
                            auction.reserve,
                            Instant.ofEpochMilli(event.time()),
                            Instant.ofEpochMilli(auction.expires.getMillis()),
                            auction.seller,
                            auction.category,
                            auction.extra);
                },
                NexmarkQ20Auction.TYPE);
        Checksum.sink(
                NexmarkQ20Join.join(bids, auctions, options).rows(),
                change -> Checksum.of(
                        change.row().id(),
                        change.row().item(),
                        change.row().bidder(),
                        null,
                        change.row().price()));
    }
}
