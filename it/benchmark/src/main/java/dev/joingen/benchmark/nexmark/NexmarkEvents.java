package dev.joingen.benchmark.nexmark;

import dev.joingen.benchmark.Event;
import dev.joingen.benchmark.Scenario;
import java.util.function.IntFunction;
import org.apache.beam.sdk.nexmark.NexmarkConfiguration;
import org.apache.beam.sdk.nexmark.sources.generator.Generator;
import org.apache.beam.sdk.nexmark.sources.generator.GeneratorConfig;

/**
 * The events of Apache Beam's Nexmark generator that a query reads, at about ten to a millisecond. Of each fifty that it makes, the first
 * is a person, the next three are auctions, and the rest are bids.
 */
public final class NexmarkEvents {
    private static final int CYCLE = 50;

    private NexmarkEvents() {}

    /** They are made beforehand, since the generator takes longer than a join. Those of the warm-up have negative keys. */
    public static IntFunction<Event> of(Scenario query, long first, int count, long start, boolean warmUp) {
        int skipped = query == Scenario.NEXMARK_Q20 ? 1 : 0;
        int read = query == Scenario.NEXMARK_Q23 ? CYCLE : query == Scenario.NEXMARK_Q20 ? CYCLE - 1 : 4;
        NexmarkConfiguration settings = new NexmarkConfiguration();
        settings.numEventGenerators = 1;
        settings.probDelayedEvent = 0;
        settings.firstEventRate = 10_000 * CYCLE / read;
        settings.nextEventRate = settings.firstEventRate;

        Event[] events = new Event[count];
        for (int i = 0; i < count; i++) {
            long number = (first + i) / read * CYCLE + (first + i) % read + skipped;
            Generator.NextEvent next = new Generator(new GeneratorConfig(settings, start, 0, 1, number)).nextEvent();
            events[i] = event(query, next.event, next.eventTimestamp, warmUp ? -1 : 1);
        }
        return index -> events[index];
    }

    private static Event event(Scenario query, org.apache.beam.sdk.nexmark.model.Event made, long time, int sign) {
        if (made.newPerson != null) {
            long id = sign * made.newPerson.id;
            return new Event(query == Scenario.NEXMARK_Q8, id, id, 0, "", time, false, made.newPerson);
        }
        if (made.newAuction != null) {
            long id = sign * made.newAuction.id;
            long key = query == Scenario.NEXMARK_Q20 ? id : sign * made.newAuction.seller;
            return new Event(query == Scenario.NEXMARK_Q3, key, id, 0, "", time, false, made.newAuction);
        }
        return new Event(
                true,
                sign * (query == Scenario.NEXMARK_Q23 ? made.bid.bidder : made.bid.auction),
                0,
                0,
                "",
                time,
                false,
                made.bid);
    }
}
