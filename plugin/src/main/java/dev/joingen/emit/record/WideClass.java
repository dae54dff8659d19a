package dev.joingen.emit.record;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.joingen.emit.java.JavaTypes;
import dev.joingen.emit.java.Snippets;
import dev.joingen.plan.RecordPlan;
import dev.joingen.template.Template;
import java.util.Arrays;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Emits a class that acts as a record, for more fields than a record can have. Its constructor takes their values in order. */
record WideClass(JavaTypes types, ClassName self, List<RecordPlan.Component> components) {
    /** No component's name has an underscore within. */
    private static final String VALUES = "all_values";

    /** The checks can read and assign a variable for each component. */
    TypeSpec.Builder emit(CodeBlock checks) {
        TypeSpec.Builder type = TypeSpec.classBuilder(self)
                .superclass(types.support(Template.WIDE_RECORD))
                .addModifiers(Modifier.FINAL);
        if (self.enclosingClassName() != null) {
            type.addModifiers(Modifier.STATIC);
        }
        MethodSpec.Builder constructor = MethodSpec.constructorBuilder()
                .addJavadoc("Takes a value for each field, in their order.\n")
                .addModifiers(Modifier.PUBLIC)
                .addAnnotation(AnnotationSpec.builder(SuppressWarnings.class)
                        .addMember("value", "$S", "unchecked")
                        .build())
                .addParameter(Object[].class, VALUES)
                .varargs()
                .addStatement("requireCount($L, $L)", VALUES, components.size());
        for (int i = 0; i < components.size(); i++) {
            RecordPlan.Component one = components.get(i);
            TypeName java = types.java(one.type(), one.nullable());
            CodeBlock value = one.type().isWhole() || one.type().isFloating()
                    ? CodeBlock.of("number($L[$L], $T::$LValue)", VALUES, i, Number.class, one.type())
                    : CodeBlock.of("($T) $L[$L]", types.boxed(one.type()), VALUES, i);
            constructor.addStatement("$T $L = $L", java, one.javaName(), value);
            type.addField(java, one.javaName(), Modifier.PRIVATE, Modifier.FINAL)
                    .addMethod(MethodSpec.methodBuilder(one.javaName())
                            .addModifiers(Modifier.PUBLIC)
                            .returns(java)
                            .addStatement("return $L", one.javaName())
                            .build());
        }
        constructor.addCode(checks);
        components.forEach(one -> constructor.addStatement("this.$1L = $1L", one.javaName()));
        List<CodeBlock> values = components.stream()
                .map(one -> CodeBlock.of("$L", one.javaName()))
                .toList();
        return type.addMethod(constructor.build())
                .addMethod(Snippets.override("componentValues", ParameterizedTypeName.get(List.class, Object.class))
                        .addCode("return $T.<$T>asList($L);\n", Arrays.class, Object.class, Snippets.arguments(values))
                        .build());
    }
}
