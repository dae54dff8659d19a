package dev.joingen.plan;

import dev.joingen.model.Bound;
import dev.joingen.model.Expr;
import dev.joingen.model.KeyMode;
import dev.joingen.model.Strategy;
import dev.joingen.relation.Join;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds the stars in a chain of unbounded steps. A later step of a star has one right row for each key, and its left key is that of the star's first
 * step, or the right key of any step of the star. So all rows of a key are in one subtask already.
 */
public final class Stars {
    private Stars() {}

    static boolean isContinuedBy(Join step) {
        return step.left() instanceof Join && obstacle(step).isEmpty();
    }

    /** Why a later step of a chain is in no star with the step before it. It is empty if it is in one. */
    public static Optional<String> obstacle(Join step) {
        Join previous = (Join) step.left();
        Optional<String> ofEither = obstacleInItself(step).or(() -> obstacleInItself(previous));
        if (ofEither.isPresent()) {
            return ofEither;
        }
        if (step.keys().stream().anyMatch(key -> Join.plainField(key.left()).isEmpty())
                || keysOfStar(previous).noneMatch(Fusion.shapes(step, Join.Key::left)::equals)) {
            return Optional.of("it has another key");
        }
        return step.isOnUniqueKey(false)
                ? Optional.empty()
                : Optional.of(step.rightInput().name() + " can have several rows for a key");
    }

    private static Optional<String> obstacleInItself(Join step) {
        if (!(step.bound() instanceof Bound.Unbounded bound) || step.strategy() != Strategy.NATIVE) {
            return Optional.of(step.label() + " is no native unbounded join");
        }
        if (bound.ttl().stream().anyMatch(ttl -> ttl.time() != null)) {
            return Optional.of("the rows of " + step.label() + " expire");
        }
        if (step.type().padsLeft()) {
            return Optional.of(step.label() + " is a " + step.type() + " join");
        }
        if (step.keyMode() != KeyMode.EQUAL) {
            return Optional.of(step.label() + " has no plain keys");
        }
        return step.traits().changes() ? Optional.empty() : Optional.of(step.label() + " only appends");
    }

    /** The keys of the star that ends in this step. */
    private static Stream<List<Expr>> keysOfStar(Join last) {
        return Stream.concat(
                Stream.of(Fusion.shapes(last, Join.Key::right)),
                isContinuedBy(last) ? keysOfStar((Join) last.left()) : Stream.of(Fusion.shapes(last, Join.Key::left)));
    }
}
