package dev.joingen.plan;

import dev.joingen.model.Field;
import dev.joingen.model.Words;
import dev.joingen.relation.Dedupe;
import java.util.List;
import java.util.Optional;

/** Drops an input's repeated rows. */
public record DedupeNode(Node input, Dedupe relation, InputPlan side, String variable) implements Node {
    @Override
    public List<InputPlan> lateInputs() {
        return List.of(side);
    }

    @Override
    public List<Stored> stored() {
        return List.of(new Stored(side.input(), side.row().components(), true));
    }

    @Override
    public List<Node> inputs() {
        return List.of(input);
    }

    @Override
    public Optional<String> uid() {
        return Optional.of(side.step().name() + "." + side.input().name() + ".dedupe");
    }

    @Override
    public String sentence() {
        return "A row of " + side.input().name()
                + " waits whole for its watermark. It is dropped if a kept row with its "
                + Words.list(relation.by().stream().map(Field::name).toList(), "and") + " is at most "
                + Words.length(relation.within()) + " older."
                + (side.input().dedupe() != null && side.input().dedupe().keepsLast()
                        ? " The last of such a run of rows goes on in the place of the first, once the run is over."
                        : "");
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.dedupe(this);
    }

    @Override
    public boolean hasBuffer() {
        return true;
    }
}
