package dev.joingen.emit;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.TypeSpec;
import dev.joingen.emit.java.JavaTypes;
import dev.joingen.emit.java.Snippets;
import dev.joingen.emit.node.NodeEmitter;
import dev.joingen.emit.record.Records;
import dev.joingen.emit.record.Serializers;
import dev.joingen.plan.Plan;
import dev.joingen.template.SupportFiles;
import java.util.SortedMap;
import java.util.TreeMap;
import javax.annotation.processing.Generated;

/** Emits all of a plan's own files. */
public final class Emitter {

    private final Plan plan;
    private final JavaTypes types;
    private final SortedMap<String, String> files = new TreeMap<>();

    private Emitter(Plan plan) {
        this.plan = plan;
        this.types = new JavaTypes(plan);
    }

    /** The text of each file, by its path below the source root. */
    public static SortedMap<String, String> emit(Plan plan) {
        return new Emitter(plan).emit();
    }

    private SortedMap<String, String> emit() {
        plan.nodes().forEach(node -> NodeEmitter.of(node, types).classes().forEach(this::add));
        Records records = new Records(types);
        plan.rowTypes()
                .forEach((type, row) -> add(records.visible(
                        row, Serializers.NESTED, Snippets.doc("A value of the type " + type + "."), true)));
        plan.declared().forEach(record -> add(records.declared(record)));
        if (plan.tablesClass() != null) {
            add(new TablesClass(plan, types).emit(plan.tablesClass()));
        }

        add(new JoinClass(plan, types).emit());
        if (plan.spec().hasJob()) {
            add(new ShapesClass(plan, types).emit());
            add(new JobClass(plan, types).emit());
            // Avro's parser takes comments.
            plan.inputs()
                    .forEach(side -> plan.readerSchema(side)
                            .ifPresent(path -> files.put(
                                    path, "// " + header() + "\n" + side.input().readerSchema())));
        }
        return files;
    }

    private void add(TypeSpec type) {
        add(type.toBuilder());
    }

    /** Records must come as builders, since JavaPoet's {@code toBuilder} loses their components. */
    private void add(TypeSpec.Builder builder) {
        AnnotationSpec generated = AnnotationSpec.builder(Generated.class)
                .addMember("value", "$S", "joingen")
                .build();
        TypeSpec type = builder.addAnnotation(generated).build();
        JavaFile file = JavaFile.builder(plan.spec().packageName(), type)
                .addFileComment("$L", header())
                .skipJavaLangImports(true)
                .indent("    ")
                .build();
        files.put(path(type.name() + ".java"), file.toString());
    }

    private String header() {
        return SupportFiles.MARK + " from " + plan.spec().file().path().replaceAll("[\\\\\\p{Cc}]", "?")
                + ". Do not edit.";
    }

    private String path(String file) {
        return plan.spec().packageName().replace('.', '/') + "/" + file;
    }
}
