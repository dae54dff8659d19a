package dev.joingen.explain;

import dev.joingen.model.Bound;
import dev.joingen.model.Words;
import dev.joingen.plan.JoinNode;
import dev.joingen.plan.Plan;
import dev.joingen.plan.SidePlan;
import java.time.Duration;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.DoubleToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Draws a step's bound to scale, around one left row. Times are milliseconds from an origin that each bound chooses. */
final class TimelinePicture {
    private static final int LABELS = 120;
    private static final int WIDTH = 690;
    private static final int LANE = 44;
    private static final int MOST_WINDOWS = 4;

    private final List<String> lanes = new ArrayList<>();
    private final List<Band> bands = new ArrayList<>();
    private final List<Dot> dots = new ArrayList<>();
    private final SortedMap<Double, String> ticks = new TreeMap<>();
    private @Nullable Dot moment;

    private record Band(int lane, double from, double to, String text) {}

    private record Dot(int lane, double time, String kind, String text) {}

    private TimelinePicture(JoinNode step) {
        lanes.add(step.left().input().name());
        lanes.add(step.right().input().name());
    }

    static String of(Plan plan, JoinNode step) {
        TimelinePicture timeline = new TimelinePicture(step);
        double delay = Holding.delay(plan, step).toMillis();
        Bound bound = step.bound();
        Runnable shapes = bound.match(
                window -> () -> timeline.windows(window, delay),
                session -> () -> timeline.session(session.gap(), delay),
                interval -> () -> timeline.interval(interval, delay),
                temporal -> () -> timeline.versions(temporal.maxAge(), delay),
                lookup -> () -> timeline.timeless(step, true),
                unbounded -> () -> timeline.timeless(step, false));
        shapes.run();
        return timeline.draw("The bound: " + bound.sentence());
    }

    private void interval(Bound.Interval interval, double delay) {
        double from = interval.first().toMillis();
        double to = interval.last().toMillis();
        double unit = Math.max(1, Math.max(to, 0) - Math.min(from, 0));
        dots.add(new Dot(0, 0, "row", "a row"));
        bands.add(new Band(1, from, to, ""));
        dots.add(new Dot(1, (from + to) / 2, "row", "pairs"));
        dots.add(new Dot(1, from - unit / 5, "miss", "too early"));
        dots.add(new Dot(1, to + unit / 5, "miss", "past the end"));
        Stream.of(from, to, 0.0).forEach(time -> tick(time, "t"));
        moment = new Dot(0, Math.max(0, to + delay), "", "known to have no partner");
    }

    private void windows(Bound.FixedWindow bound, double delay) {
        double size = bound.size().toMillis();
        double part = bound.advance().toMillis();
        long count = (long) Math.ceil(size / part);
        boolean slides = bound instanceof Bound.Sliding;
        double firstEnd = bound instanceof Bound.Cumulative ? part : size;
        double row = firstEnd - Math.min(part, size - (count - 1) * part) / 2;
        double lastEnd = size;
        for (int i = 0; i < Math.min(count, MOST_WINDOWS); i++) {
            long number = i == MOST_WINDOWS - 1 ? count - 1 : i;
            lastEnd = firstEnd + number * part;
            bands.add(new Band(lanes.size(), slides ? number * part : 0, lastEnd, ""));
            lanes.add(count == 1 ? "its window" : "window " + (number + 1) + " of " + count);
        }
        dots.add(new Dot(0, row, "row", "a row"));
        dots.add(new Dot(1, row / 2, "row", "pairs"));
        dots.add(new Dot(1, lastEnd * 1.15, "miss", "shares no window"));
        Stream.of(0.0, firstEnd, lastEnd).forEach(time -> tick(time, "start"));
        moment = new Dot(
                0,
                firstEnd + delay,
                "",
                count == 1 ? "the window's rows come out" : "the first window's rows come out");
    }

    private void session(Duration length, double delay) {
        double gap = length.toMillis();
        lanes.add("their session");
        dots.add(new Dot(0, 0, "row", "a row"));
        dots.add(new Dot(1, gap, "row", "pairs"));
        dots.add(new Dot(1, 2.4 * gap, "miss", "in the next session"));
        bands.add(new Band(2, 0, 2 * gap, "ends " + Words.length(length) + " after its last row"));
        Stream.of(0.0, gap, 2 * gap).forEach(time -> tick(time, "t"));
        moment = new Dot(0, 2 * gap + delay, "", "the session's rows come out");
    }

    private void versions(@Nullable Duration maxAge, double delay) {
        double age = maxAge == null ? Math.max(4 * delay, 1_000) : Math.max(1, maxAge.toMillis());
        dots.add(new Dot(0, 0, "row", "a row"));
        bands.add(new Band(1, maxAge == null ? -age / 2 : -age, 0, ""));
        dots.add(new Dot(1, -1.2 * age, "miss", "replaced"));
        dots.add(new Dot(1, -age / 2, "row", "the newest: pairs"));
        dots.add(new Dot(1, age / 3, "miss", "not yet valid"));
        (maxAge == null ? Stream.of(0.0) : Stream.of(-age, 0.0)).forEach(time -> tick(time, "t"));
        moment = new Dot(0, delay, "", "the row comes out");
    }

    /** Lookups and unbounded joins go by the wall clock. */
    private void timeless(JoinNode step, boolean lookup) {
        List<SidePlan> sides = List.of(step.left(), step.right());
        double longest = sides.stream()
                .map(side -> side.retention().ttl())
                .filter(Objects::nonNull)
                .mapToDouble(Duration::toMillis)
                .max()
                .orElse(1);
        for (int lane = lookup ? 1 : 0; lane < 2; lane++) {
            Duration ttl = sides.get(lane).retention().ttl();
            bands.add(new Band(
                    lane,
                    lookup ? -longest : 0,
                    ttl == null ? 1.2 * longest : ttl.toMillis(),
                    lookup
                            ? "the table, as it is when asked"
                            : ttl == null ? "a row pairs for ever" : "a row pairs for " + Words.length(ttl)));
        }
        dots.add(new Dot(0, 0, "row", "a row"));
        ticks.put(0.0, "arrival");
    }

    private void tick(double time, String origin) {
        ticks.put(
                time,
                time == 0
                        ? origin
                        : origin + (time < 0 ? " − " : " + ") + Words.length(Duration.ofMillis((long) Math.abs(time))));
    }

    /** A moment that is far off would squeeze all else, so it is drawn at the edge and says when it is. */
    private void pullInMoment() {
        DoubleSummaryStatistics rows = dots.stream().mapToDouble(Dot::time).summaryStatistics();
        double edge = rows.getMax() + (rows.getMax() - rows.getMin()) / 2;
        if (moment != null && moment.time() > edge) {
            moment = new Dot(
                    0,
                    edge,
                    "",
                    moment.text() + ", only at " + ticks.get(0.0) + " + "
                            + Words.length(Duration.ofMillis((long) moment.time())));
        }
    }

    private String draw(String label) {
        pullInMoment();
        DoubleSummaryStatistics times = Stream.of(
                        bands.stream().flatMap(band -> Stream.of(band.from(), band.to())),
                        dots.stream().map(Dot::time),
                        Stream.ofNullable(moment).map(Dot::time))
                .flatMap(all -> all)
                .mapToDouble(time -> time)
                .summaryStatistics();
        DoubleToLongFunction x = time -> LABELS
                + 35
                + Math.round((WIDTH - LABELS - 100) * (time - times.getMin()) / (times.getMax() - times.getMin()));
        Svg svg = new Svg();
        long axis = y(lanes.size()) - 16;
        for (int lane = 0; lane < lanes.size(); lane++) {
            svg.text("strong", 0, y(lane) + 4, lanes.get(lane), 17);
            svg.line("rule", LABELS, y(lane), WIDTH, y(lane));
        }
        for (Band band : bands) {
            long from = x.applyAsLong(band.from());
            long width = Math.max(2, x.applyAsLong(band.to()) - from);
            svg.box("band", from, y(band.lane()) - 9, width, 18);
            svg.text("note middle", from + width / 2, y(band.lane()) + 4, band.text(), 60);
        }
        long free = 0;
        for (Map.Entry<Double, String> tick : ticks.entrySet()) {
            long at = x.applyAsLong(tick.getKey());
            svg.line("rule", at, y(0) - 10, at, axis);
            svg.text("note middle", at, axis + (at < free ? 28 : 14), tick.getValue(), 30);
            free = at + 70;
        }
        if (moment != null) {
            long at = x.applyAsLong(moment.time());
            svg.line("aside", at, 18, at, axis);
            svg.text(at > WIDTH * 2 / 3 ? "note last" : "note middle", at, 12, moment.text(), 60);
        }
        for (Dot dot : dots) {
            svg.dot(dot.kind(), x.applyAsLong(dot.time()), y(dot.lane()));
            svg.text("note middle", x.applyAsLong(dot.time()), y(dot.lane()) - 13, dot.text(), 30);
        }
        return svg.markup(label, WIDTH, axis + 32);
    }

    private static long y(int lane) {
        return 44 + (long) LANE * lane;
    }
}
