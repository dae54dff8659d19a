package dev.joingen.relation;

import java.util.List;

/** The rows of one of the spec's inputs that pass its filter. */
public record Scan(Input input, Traits traits) implements Relation {
    /** The input's rows, less their repeats if it has {@code dedupe}. */
    public static Relation of(Input input) {
        Scan scan = new Scan(input, Traits.of(input));
        return input.dedupe() == null
                ? scan
                : new Dedupe(scan, input.dedupe().by(), input.dedupe().within());
    }

    @Override
    public List<Relation> inputs() {
        return List.of();
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.scan(this);
    }
}
