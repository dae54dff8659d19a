package dev.joingen.profile;

import static java.util.stream.Collectors.joining;

import dev.joingen.explain.Svg;
import dev.joingen.template.Resources;
import java.util.Locale;

/** A report as one HTML page, which needs no other file and has no script. */
public final class ReportPage {
    private ReportPage() {}

    public static String of(Report report) {
        StringBuilder page = new StringBuilder(Resources.text("profile-head.html"));
        page.append(element("h1", report.title()));
        for (Report.Section section : report.sections()) {
            page.append(element("h2", section.title()));
            if (!section.shares().isEmpty()) {
                page.append(section.shares().stream()
                        .map(ReportPage::row)
                        .collect(joining("", "<table class=\"shares\">\n", "</table>\n")));
            }
            section.sentences().forEach(sentence -> page.append(element("p", sentence)));
            section.plots().forEach(plot -> page.append(table(plot)));
        }
        return page + element("h2", Report.CHANGES)
                + (report.changes().isEmpty()
                        ? element("p", Report.NO_CHANGES)
                        : report.changes().stream().map(Svg::escaped).collect(joining("\n", "<pre>", "</pre>\n")))
                + "</html>\n";
    }

    private static String row(Report.Share share) {
        String examples = share.examples().stream()
                .map(example -> element("small", example))
                .collect(joining());
        return "<tr>" + element("td", Report.percent(share.part())) + element("td", Report.number(share.rows()))
                + "<th>" + Svg.escaped(share.label()) + examples + "</th>" + bar(share.part(), share.good())
                + "</tr>\n";
    }

    private static String table(Report.Plot plot) {
        double most = plot.bars().stream().mapToLong(Report.Bar::rows).max().orElse(1);
        return plot.bars().stream()
                .map(bar -> "<tr>" + element("th", bar.label()) + element("td", Report.number(bar.rows()))
                        + bar(bar.rows() / most, true) + "</tr>\n")
                .collect(joining("", "<table>" + element("caption", plot.title()), "</table>\n"));
    }

    private static String bar(double part, boolean good) {
        return String.format(
                Locale.ROOT,
                "<td class=\"bar\"><div class=\"%s\" style=\"width: %.1f%%\"></div></td>",
                good ? "good" : "bad",
                part == 0 ? 0 : Math.max(0.3, 100 * part));
    }

    private static String element(String tag, String text) {
        return "<" + tag + ">" + Svg.escaped(text) + "</" + tag + ">\n";
    }
}
