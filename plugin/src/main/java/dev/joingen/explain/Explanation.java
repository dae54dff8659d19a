package dev.joingen.explain;

import static java.util.stream.Collectors.joining;

import dev.joingen.model.Endpoint;
import dev.joingen.plan.JoinNode;
import dev.joingen.plan.Plan;
import dev.joingen.relation.CheckedSpec;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What a spec's job will do, in plain sentences. */
public record Explanation(Plan plan, Rates rates) {
    private static final int WIDTH = 110;
    private static final int MARGIN = 13;

    /** For a terminal. */
    public String text() {
        StringBuilder text =
                new StringBuilder(plan.spec().name() + " (" + plan.spec().file().path() + ")\n");
        for (JoinNode step : plan.steps()) {
            JoinExplanation join = new JoinExplanation(plan, step);
            text.append('\n').append(wrapped(join.headline(), 2)).append('\n');
            join.topics().forEach(topic -> text.append(lines(topic)));
        }
        text.append('\n');
        topics().forEach(topic -> text.append(lines(topic)));
        return text.toString();
    }

    private static String lines(Topic topic) {
        String body = topic.sentences().stream()
                .map(sentence -> wrapped(sentence, MARGIN))
                .collect(joining("\n"));
        return "  " + topic.name() + body.substring(2 + topic.name().length()) + "\n";
    }

    private static String wrapped(String sentence, int margin) {
        return sentence.replaceAll("\\p{Cc}", " ")
                .replaceAll("(.{1," + (WIDTH - margin) + "})(?: |$)", "$1\n")
                .indent(margin)
                .stripTrailing();
    }

    /** Those of the join as a whole. */
    List<Topic> topics() {
        StateSize size = new StateSize(plan, rates);
        Map<String, List<String>> sentences = new LinkedHashMap<>();
        Stream.of(
                        NodeTopics.SOURCE,
                        NodeTopics.TIME,
                        NodeTopics.DEDUPE,
                        "View",
                        "Unnest",
                        "Group",
                        "Top",
                        NodeTopics.LATE,
                        NodeTopics.OUTPUT)
                .forEach(name -> sentences.put(name, new ArrayList<>()));
        Stream.of(
                        plan.nodes().stream().flatMap(node -> node.accept(new NodeTopics(plan)).stream()),
                        Stream.of(
                                lateRows(),
                                new ChangeText(plan).topic(),
                                new Topic("Size", size.sentences()),
                                new MemoryText(plan, size).topic()))
                .flatMap(topics -> topics)
                .forEach(topic -> sentences
                        .computeIfAbsent(topic.name(), name -> new ArrayList<>())
                        .addAll(topic.sentences()));
        return sentences.entrySet().stream()
                .filter(topic -> !topic.getValue().isEmpty())
                .map(topic -> new Topic(topic.getKey(), topic.getValue()))
                .toList();
    }

    /** What becomes of late rows. */
    private Topic lateRows() {
        if (plan.inputs().stream().noneMatch(plan::needsWatermarks)) {
            return new Topic(NodeTopics.LATE, "No row is ever late, since none is joined by its event time.");
        }
        CheckedSpec spec = plan.spec();
        Endpoint late = spec.late();
        String sink = late == null || late.kind() == Endpoint.Kind.DROP
                ? "Late rows are counted and dropped."
                : "Late rows go to " + EndpointText.of(late) + ".";
        return new Topic(
                NodeTopics.LATE,
                spec.hasJob() ? sink : "",
                spec.readsOnlyFiles() && !spec.isEndless()
                        ? "The job reads only files, so it holds time back until their end, and no row is late unless it runs --as-stream."
                        : "");
    }
}
