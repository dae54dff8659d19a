package dev.joingen.emit.record;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.joingen.emit.java.JavaTypes;
import dev.joingen.emit.java.Snippets;
import dev.joingen.model.Type;
import dev.joingen.plan.RecordPlan;
import dev.joingen.relation.Top;
import dev.joingen.template.Template;
import java.util.List;
import java.util.stream.IntStream;

/** Writes the comparator of a type, in which NULL is lower than any value. */
public record Orders(JavaTypes types) {
    public CodeBlock of(Type type) {
        ClassName order = types.support(Template.ORDER);
        CodeBlock natural = CodeBlock.of("$T.<$T>natural()", order, types.boxed(type));
        return type.match(
                simple -> simple == Type.Simple.STRING
                        ? CodeBlock.of("$T.text()", order)
                        : simple.isFloating() ? CodeBlock.of("$T.<$T>floating()", order, types.boxed(type)) : natural,
                decimal -> natural,
                array -> CodeBlock.of("$T.arrays($L)", order, of(array.element())),
                map -> CodeBlock.of("$T.maps($L, $L)", order, of(map.key()), of(map.value())),
                row -> of(row, List.of()));
    }

    /** The first members have these directions, and the others ascend. */
    public CodeBlock of(Type.RowOf type, List<Boolean> descending) {
        RecordPlan row = types.row(type);
        return of(
                row,
                IntStream.range(0, row.components().size())
                        .mapToObj(i -> member(row, row.components().get(i), i < descending.size() && descending.get(i)))
                        .toList());
    }

    /** By each of the members in turn. */
    private CodeBlock of(RecordPlan row, List<CodeBlock> members) {
        return CodeBlock.of(
                "$T.<$T>rows($T.of($L))",
                types.support(Template.ORDER),
                types.record(row),
                List.class,
                Snippets.arguments(members));
    }

    /** By each of the keys in turn. */
    public CodeBlock byKeys(RecordPlan row, List<Top.Key> keys) {
        return of(
                row,
                keys.stream()
                        .map(key -> member(row, row.find(key.field().name()).orElseThrow(), key.descending()))
                        .toList());
    }

    private CodeBlock member(RecordPlan row, RecordPlan.Component member, boolean descending) {
        return CodeBlock.of(
                "$T.<$T, $T>$L($T::$L, $L)",
                types.support(Template.ORDER),
                types.record(row),
                types.boxed(member.type()),
                descending ? "descending" : "ascending",
                types.record(row),
                member.javaName(),
                of(member.type()));
    }
}
