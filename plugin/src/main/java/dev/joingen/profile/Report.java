package dev.joingen.profile;

import java.util.List;
import java.util.Locale;

/**
 * What a profile says, for the terminal and for the page.
 *
 * @param changes lines of YAML for the spec, with comments
 */
public record Report(String title, List<Section> sections, List<String> changes) {
    static final String CHANGES = "What to change in the spec";
    static final String NO_CHANGES = "The sample suggests no change.";

    /** The part on one input or step. */
    public record Section(String title, List<Share> shares, List<String> sentences, List<Plot> plots) {}

    /** Some of a step's left rows. */
    public record Share(String label, long rows, double part, boolean good, List<String> examples) {}

    /** A histogram, which only the page shows. */
    public record Plot(String title, List<Bar> bars) {}

    /** One bar of a histogram. */
    public record Bar(String label, long rows) {}

    public String text() {
        StringBuilder text = new StringBuilder(title).append('\n');
        for (Section section : sections) {
            text.append('\n').append(section.title()).append('\n');
            for (Share share : section.shares()) {
                text.append(String.format(
                        Locale.ROOT, "  %7s %,10d  %s\n", percent(share.part()), share.rows(), share.label()));
                share.examples()
                        .forEach(example ->
                                text.append(" ".repeat(24)).append(example).append('\n'));
            }
            section.sentences()
                    .forEach(sentence -> text.append("  ").append(sentence).append('\n'));
        }
        text.append('\n').append(CHANGES).append('\n');
        (changes.isEmpty() ? List.of(NO_CHANGES) : changes)
                .forEach(line -> text.append("  ").append(line).append('\n'));
        return text.toString();
    }

    /** Only none is 0%, and only all is 100%. */
    static String percent(double part) {
        double shown = part <= 0 || part >= 1 ? part : Math.min(0.999, part);
        return shown > 0 && shown < 0.001 ? "<0.1%" : String.format(Locale.ROOT, "%.1f%%", 100 * shown);
    }

    static String number(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    static String count(long count, String noun) {
        return number(count) + " " + noun + (count == 1 ? "" : "s");
    }
}
