package dev.joingen.relation;

import java.util.List;
import java.util.stream.Stream;

/** Rows, as SQL would give them. A relation says what its rows are, and nothing of how a job makes them. */
public sealed interface Relation permits Scan, Dedupe, View, Union, Join, Unnest, Aggregate, Over, Select, Top {
    /** One method for each kind, so that a pass does not compile until it knows a new one. */
    interface Visitor<R> {
        R scan(Scan scan);

        R dedupe(Dedupe dedupe);

        R join(Join join);

        R view(View view);

        R unnest(Unnest unnest);

        R aggregate(Aggregate aggregate);

        R select(Select select);

        R top(Top top);

        R union(Union union);

        R over(Over over);
    }

    List<Relation> inputs();

    Traits traits();

    <R> R accept(Visitor<R> visitor);

    /** The steps of the join that leads to this relation, less those within views, each after those that feed it. The relation itself is the last, if it is one. */
    default List<Join> joins() {
        return Stream.concat(
                        inputs().stream().flatMap(input -> input.joins().stream()),
                        this instanceof Join join ? Stream.of(join) : Stream.empty())
                .toList();
    }
}
