package dev.joingen.emit.record;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import dev.joingen.emit.java.JavaTypes;
import dev.joingen.emit.java.Snippets;
import dev.joingen.model.Type;
import dev.joingen.model.Type.Simple;
import dev.joingen.plan.RecordPlan;
import dev.joingen.template.Template;
import java.util.ArrayList;
import java.util.List;

/** Emits estimates of the heap that a value takes. */
record Footprints(JavaTypes types) {
    // Bytes of heap, on the high side.
    private static final int RECORD = 16;
    private static final int SLOT = 8;
    private static final int BOX = 24;
    private static final int DECIMAL = 112;

    /** The method of a record's serializer. */
    MethodSpec method(ClassName record, List<RecordPlan.Component> components) {
        long fixed = RECORD;
        List<CodeBlock> terms = new ArrayList<>();
        for (RecordPlan.Component one : components) {
            fixed += SLOT + (one.isPrimitive() || varies(one.type()) ? 0 : fixedSize(one.type()));
            if (varies(one.type())) {
                terms.add(size(one.type(), "row." + one.javaName(), 1));
            }
        }
        terms.add(0, CodeBlock.of("$L", fixed));
        return Snippets.override("footprint", TypeName.LONG)
                .addParameter(record, "row")
                .addStatement("return $L", CodeBlock.join(terms, "$W+ "))
                .build();
    }

    CodeBlock size(Type type, String value, int depth) {
        ClassName footprint = types.support(Template.FOOTPRINT);
        return type.match(
                simple -> varies(simple) ? CodeBlock.of("$T.of($L)", footprint, value) : CodeBlock.of("$L", BOX),
                decimal -> CodeBlock.of("$L", DECIMAL),
                array -> CodeBlock.of("$T.ofList($L, $L)", footprint, value, sizer(array.element(), depth)),
                map -> CodeBlock.of(
                        "$T.ofMap($L, $L, $L)", footprint, value, sizer(map.key(), depth), sizer(map.value(), depth)),
                row -> CodeBlock.of("$T.ofRow($L, $T.SERIALIZER::footprint)", footprint, value, types.boxed(row)));
    }

    /** A function from a value to its size. */
    CodeBlock sizer(Type type, int depth) {
        String value = Serializers.numbered("part", depth);
        return CodeBlock.of("$L -> $L", value, size(type, value, depth + 1));
    }

    static boolean varies(Type type) {
        return type.isNested() || type == Simple.STRING || type == Simple.BYTES;
    }

    private static int fixedSize(Type type) {
        return type instanceof Type.Decimal ? DECIMAL : BOX;
    }
}
