package dev.joingen.explain;

import static java.util.stream.Collectors.joining;

import dev.joingen.plan.JoinNode;
import dev.joingen.plan.Plan;
import dev.joingen.relation.CheckedSpec;
import dev.joingen.template.Resources;
import java.util.List;

/** Explanations as one HTML page, which needs no other file. */
public final class Page {

    private Page() {}

    public static String of(List<Explanation> explanations) {
        StringBuilder page = new StringBuilder(Resources.text("explain-head.html"));
        if (explanations.size() > 1) {
            page.append(explanations.stream()
                    .map(one -> "<a href=\"#%s\">%s</a>"
                            .formatted(
                                    Svg.escaped(one.plan().spec().qualifiedName()),
                                    Svg.escaped(one.plan().spec().name())))
                    .collect(joining("\n", "<nav>", "</nav>\n")));
        }
        for (Explanation explanation : explanations) {
            Plan plan = explanation.plan();
            CheckedSpec join = plan.spec();
            page.append("<h1 id=\"%s\">%s <small>%s</small></h1>\n"
                    .formatted(
                            Svg.escaped(join.qualifiedName()),
                            Svg.escaped(join.name()),
                            Svg.escaped(join.file().path())));
            page.append(join.description().isEmpty() ? "" : "<p>" + Svg.escaped(join.description()) + "</p>\n")
                    .append(FlowPicture.of(plan));
            for (JoinNode step : plan.steps()) {
                JoinExplanation ofStep = new JoinExplanation(plan, step);
                page.append("<h2>")
                        .append(Svg.escaped(ofStep.headline()))
                        .append("</h2>\n")
                        .append(TimelinePicture.of(plan, step))
                        .append(list(ofStep.topics()));
            }
            page.append(plan.steps().size() > 1 ? "<h2>The join as a whole</h2>\n" : "")
                    .append(list(explanation.topics()));
        }
        return page + "</html>\n";
    }

    private static String list(List<Topic> topics) {
        return topics.stream()
                .map(topic -> "<dt>" + topic.name() + "</dt>"
                        + topic.sentences().stream()
                                .map(sentence -> "<dd>" + Svg.escaped(sentence) + "</dd>\n")
                                .collect(joining()))
                .collect(joining("", "<dl>\n", "</dl>\n"));
    }
}
