package dev.joingen.spec;

import dev.joingen.diagnostic.Hints;
import dev.joingen.diagnostic.Mistake;
import dev.joingen.diagnostic.Span;
import dev.joingen.model.Copy;
import dev.joingen.model.JavaFunction;
import dev.joingen.model.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Reads an entry of a spec's {@code functions}. */
final class JavaFunctionReader {
    private static final String TYPES =
            "it can have String, boolean, short, int, long, float, double, their boxes, BigDecimal, LocalDate, LocalDateTime, Instant, and a List or Map of those, less BigDecimal and Instant within a result";

    private static final String SCALAR_FUNCTION = "org.apache.flink.table.functions.ScalarFunction";

    private JavaFunctionReader() {}

    /** One for each method of the name that expressions can call. */
    static List<JavaFunction> read(Value.Entry entry, Workspace workspace) {
        Value.Text target = Scalars.text(entry.value(), entry.key().text());
        int hash = target.text().indexOf('#');
        if (!entry.key().text().matches("[A-Za-z]\\w*")) {
            throw new Mistake(entry.key().span(), "a function's name has ASCII letters, digits and '_'");
        }
        boolean isClass = hash < 0;
        Workspace.JavaClass owner = isClass
                ? scalarFunction(target, workspace)
                : workspace.javaClass(new Value.Text(target.text().substring(0, hash), target.part(0, hash)));
        String name = isClass ? "eval" : target.text().substring(hash + 1);
        Span span = target.part(hash + 1, target.text().length());
        List<ExecutableElement> all = ElementFilter.methodsIn(owner.members()).stream()
                .filter(method -> method.getModifiers().contains(Modifier.PUBLIC)
                        && (isClass || method.getModifiers().contains(Modifier.STATIC)))
                .toList();
        List<ExecutableElement> methods = all.stream()
                .filter(method -> method.getSimpleName().contentEquals(name))
                .toList();
        if (methods.isEmpty()) {
            throw new Mistake(
                    span,
                    owner.place() + " has no public " + (isClass ? "" : "static ") + "method '" + name + "'",
                    all.isEmpty() || isClass
                            ? null
                            : Hints.choose(
                                    name,
                                    all.stream()
                                            .map(method ->
                                                    method.getSimpleName().toString())
                                            .distinct()
                                            .toList()));
        }
        List<JavaFunction> functions = new ArrayList<>();
        for (ExecutableElement method : methods) {
            List<Copy> types = Stream.concat(
                            Stream.of(method.getReturnType()),
                            method.getParameters().stream().map(Element::asType))
                    .flatMap(type -> Stream.ofNullable(copyOf(type, owner)))
                    .toList();
            if (types.size() == method.getParameters().size() + 1
                    && !types.get(0).type().toString().matches(".*<.*(decimal|timestamp).*")
                    && method.getThrownTypes().stream()
                            .allMatch(thrown -> isUnchecked(thrown, owner)
                                    || (isClass && extendsClass(thrown, "java.lang.Exception", owner)))) {
                functions.add(new JavaFunction(
                        entry.key().text(),
                        owner.place(),
                        name,
                        types.subList(1, types.size()),
                        types.get(0),
                        isClass));
            }
        }
        if (functions.isEmpty()) {
            throw new Mistake(
                    span,
                    "expressions cannot call " + methods.get(0) + ", for a type or a checked exception that it has",
                    TYPES);
        }
        return functions;
    }

    private static Workspace.JavaClass scalarFunction(Value.Text name, Workspace workspace) {
        Workspace.JavaClass function = workspace.javaClass(name);
        if (!extendsClass(function.type().asType(), SCALAR_FUNCTION, function)) {
            throw new Mistake(
                    name.span(),
                    "this names no method, and the class is no ScalarFunction",
                    "such as com.acme.Functions#age; a ScalarFunction needs flink-table-common among the dependencies");
        }
        if (function.type().getModifiers().contains(Modifier.ABSTRACT)
                || ElementFilter.constructorsIn(function.type().getEnclosedElements()).stream()
                        .noneMatch(one -> one.getParameters().isEmpty()
                                && one.getThrownTypes().isEmpty()
                                && one.getModifiers().contains(Modifier.PUBLIC))) {
            throw new Mistake(name.span(), function.place() + " needs a public constructor without parameters");
        }
        return function;
    }

    private static @Nullable Copy copyOf(TypeMirror type, Workspace.JavaClass owner) {
        if (extendsClass(type, "java.time.LocalDateTime", owner)) {
            return new Copy("", Type.Simple.DATETIME, false, Copy.How.AS_IT_IS, List.of());
        }
        return isPlain(type) ? ClassFields.of(type, owner) : null;
    }

    /** Whether generated code has its values in this very type. */
    private static boolean isPlain(TypeMirror type) {
        if (type.getKind() != TypeKind.DECLARED) {
            return type.getKind().isPrimitive() && type.getKind() != TypeKind.BYTE && type.getKind() != TypeKind.CHAR;
        }
        DeclaredType declared = (DeclaredType) type;
        return declared.asElement()
                        .toString()
                        .matches(
                                "java\\.(lang\\.(String|Boolean|Short|Integer|Long|Float|Double)|math\\.BigDecimal|time\\.(LocalDate|Instant)|util\\.(List|Map))")
                && declared.getTypeArguments().stream().allMatch(JavaFunctionReader::isPlain);
    }

    private static boolean isUnchecked(TypeMirror thrown, Workspace.JavaClass context) {
        return extendsClass(thrown, "java.lang.RuntimeException", context)
                || extendsClass(thrown, "java.lang.Error", context);
    }

    private static boolean extendsClass(TypeMirror type, String name, Workspace.JavaClass context) {
        if (type.getKind() != TypeKind.DECLARED) {
            return false;
        }
        TypeElement element = context.of(type).type();
        return element.getQualifiedName().contentEquals(name) || extendsClass(element.getSuperclass(), name, context);
    }
}
