package dev.joingen.relation;

import dev.joingen.model.Bound;
import dev.joingen.model.Coercion;
import dev.joingen.model.Emit;
import dev.joingen.model.Expr;
import dev.joingen.model.Field;
import dev.joingen.model.Formula;
import dev.joingen.model.JoinType;
import dev.joingen.model.Match;
import dev.joingen.model.Op;
import dev.joingen.model.Type;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a relation's rows. Each relation derives this once, from the traits of its inputs.
 *
 * @param visible the spec's inputs whose fields the rows have
 * @param optional the names of those that an outer join can leave out of a row
 * @param changes whether a later row can replace or delete an earlier one
 * @param uniqueKey fields that tell the rows apart, or none if no such fields are known
 * @param timedBy the inputs that can give a row its time, which is that of the first one present
 * @param window the windows in which the rows come out, or null
 * @param lag how far a row's time can be behind the watermark of the operator that emits it
 * @param spread how far apart the times within one row can be, or null if there is no limit
 */
public record Traits(
        List<Input> visible,
        Set<String> optional,
        boolean changes,
        List<Field> uniqueKey,
        List<Input> timedBy,
        Bound.@Nullable Window window,
        Duration lag,
        @Nullable Duration spread) {
    static Traits of(Input input) {
        return new Traits(
                List.of(input),
                Set.of(),
                input.isChanging(),
                input.primaryKey(),
                input.time() == null ? List.of() : List.of(input),
                null,
                Duration.ZERO,
                Duration.ZERO);
    }

    Traits withUniqueKey(List<Field> key) {
        return new Traits(visible, optional, changes, key, timedBy, window, lag, spread);
    }

    /** The key tells the rows apart unless the groups are in windows. */
    static Traits ofGroups(Grouping grouping, List<Field> key) {
        boolean changes = grouping.kind() == Grouping.Kind.CHANGELOG;
        return new Traits(
                List.of(), Set.of(), changes, changes ? key : List.of(), List.of(), null, Duration.ZERO, Duration.ZERO);
    }

    /** A row's time: that of the first of these inputs that is present. It is empty if the rows have none. */
    public Optional<Expr> time(List<Input> inputs) {
        List<Expr> times = new ArrayList<>();
        for (Input input : inputs) {
            if (times.isEmpty() || times.get(times.size() - 1).nullable()) {
                times.add(timeOf(input));
            }
        }
        if (changes || times.isEmpty()) {
            return Optional.empty();
        }
        Expr last = times.get(times.size() - 1);
        Type finest = times.stream()
                .map(Expr::type)
                .max(Comparator.comparingInt(Type::digitsOfSeconds))
                .orElseThrow();
        return Optional.of(
                times.size() == 1
                        ? last
                        : new Expr.Call(
                                Op.COALESCE,
                                times.stream()
                                        .map(time -> Coercion.cast(time, finest))
                                        .toList(),
                                finest,
                                last.nullable()));
    }

    /** Whether a row's time can have digits below a millisecond. */
    public boolean hasFineTime() {
        return timedBy.stream().anyMatch(Input::hasFineTime);
    }

    /** A row that is present has its time, even if the field is declared nullable. */
    public Expr timeOf(Input input) {
        return new Expr.Ref(Objects.requireNonNull(input.time()).field(), optional.contains(input.name()));
    }

    public static Traits ofJoin(
            Traits left, Traits right, JoinType type, List<Join.Key> keys, Bound bound, Match match, Emit emit) {
        Set<String> optional = new HashSet<>(left.optional);
        optional.addAll(right.optional);
        (type.padsLeft() ? left.visible : List.<Input>of()).forEach(input -> optional.add(input.name()));
        (type.padsRight() ? right.visible : List.<Input>of()).forEach(input -> optional.add(input.name()));
        // A version, or a table's row, can be from any time before.
        boolean rightIsTimed = type.showsRight() && bound.rightRole() == Bound.RightRole.STREAM;
        List<Input> timedBy = rightIsTimed ? concat(left.timedBy, right.timedBy) : left.timedBy;
        Duration leftLag = bound.lag(true, match);
        Duration rightLag = type.padsLeft() ? bound.lag(false, match) : Duration.ZERO;
        return new Traits(
                type.showsRight() ? concat(left.visible, right.visible) : left.visible,
                Set.copyOf(optional),
                left.changes || emit == Emit.EARLY || (bound.isUnbounded() && emit != Emit.APPEND),
                bound.isUnbounded() ? uniqueKeyOfJoin(left, right, type, keys) : List.of(),
                emit == Emit.APPEND ? List.of() : timedBy,
                bound instanceof Bound.Window window ? window : null,
                Collections.max(List.of(leftLag, rightLag)),
                left.spread == null
                        ? null
                        : bound.spread().map(left.spread::plus).orElse(null));
    }

    /** A row that has one partner at most keeps its own key. */
    private static List<Field> uniqueKeyOfJoin(Traits left, Traits right, JoinType type, List<Join.Key> keys) {
        if (!type.showsRight()
                || (!type.padsLeft() && right.isUniqueOn(keys.stream().map(Join.Key::right)))) {
            return left.uniqueKey;
        }
        if (!type.padsRight() && left.isUniqueOn(keys.stream().map(Join.Key::left))) {
            return right.uniqueKey;
        }
        return left.uniqueKey.isEmpty() || right.uniqueKey.isEmpty()
                ? List.of()
                : concat(left.uniqueKey, right.uniqueKey);
    }

    private boolean isUniqueOn(Stream<Formula> keys) {
        return !uniqueKey.isEmpty()
                && keys.flatMap(key -> Join.plainField(key).stream()).toList().containsAll(uniqueKey);
    }

    /** The input or the view that the rows begin with. */
    public Input first() {
        return visible.get(0);
    }

    private static <T> List<T> concat(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
