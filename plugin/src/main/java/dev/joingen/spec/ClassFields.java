package dev.joingen.spec;

import static java.util.stream.Collectors.joining;

import dev.joingen.model.Copy;
import dev.joingen.model.Type;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Reads an input's fields from a record, a POJO or a class of Avro's. A field of a type that specs lack is left out. */
final class ClassFields {
    /** A BigDecimal does not say how many digits it has. */
    static final Type DECIMAL = new Type.Decimal(Type.Decimal.MOST_DIGITS, 18);

    private static final int DEEPEST = 8;
    private static final Map<String, Type> SAME = Map.of(
            "java.lang.String",
            Type.Simple.STRING,
            "java.lang.Boolean",
            Type.Simple.BOOLEAN,
            "java.lang.Short",
            Type.Simple.SHORT,
            "java.lang.Integer",
            Type.Simple.INT,
            "java.lang.Long",
            Type.Simple.LONG,
            "java.lang.Float",
            Type.Simple.FLOAT,
            "java.lang.Double",
            Type.Simple.DOUBLE,
            "java.math.BigDecimal",
            DECIMAL,
            "java.time.LocalDate",
            Type.Simple.DATE);

    private ClassFields() {}

    static Map<String, Copy> read(Workspace.JavaClass owner) {
        return properties(owner, List.of(owner.type()));
    }

    /** Null if specs have no such type. */
    static @Nullable Copy of(TypeMirror type, Workspace.JavaClass context) {
        return copy(type, context, List.of());
    }

    private static Map<String, Copy> properties(Workspace.JavaClass owner, List<TypeElement> enclosing) {
        Map<String, Copy> properties = new LinkedHashMap<>();
        if (owner.type().getSuperclass().getKind() == TypeKind.DECLARED) {
            Workspace.JavaClass parent = owner.of(owner.type().getSuperclass());
            properties.putAll(isLibrary(parent.type()) ? Map.of() : properties(parent, enclosing));
        }
        for (VariableElement field : ElementFilter.fieldsIn(owner.type().getEnclosedElements())) {
            String accessor = Collections.disjoint(field.getModifiers(), Set.of(Modifier.STATIC, Modifier.TRANSIENT))
                    ? accessor(owner, field)
                    : null;
            Copy copy = accessor == null ? null : copy(field.asType(), owner, enclosing);
            if (accessor != null && copy != null) {
                properties.put(field.getSimpleName().toString(), copy.through(accessor));
            }
        }
        return properties;
    }

    private static boolean isLibrary(TypeElement type) {
        return type.getQualifiedName().toString().matches("(java|javax|org\\.apache\\.avro)\\..*");
    }

    /** Lombok has not run yet, so its getters are told by its annotations. */
    private static @Nullable String accessor(Workspace.JavaClass owner, VariableElement field) {
        String name = field.getSimpleName().toString();
        String loose = name.replace("_", "");
        Optional<String> getter = ElementFilter.methodsIn(owner.members()).stream()
                .filter(method -> method.getParameters().isEmpty()
                        && method.getModifiers().contains(Modifier.PUBLIC)
                        && !method.getModifiers().contains(Modifier.STATIC)
                        && method.getThrownTypes().isEmpty())
                .filter(method -> bare(method.getReturnType()).equals(bare(field.asType())))
                .map(method -> method.getSimpleName().toString())
                .filter(method -> Stream.of(loose, "get" + loose, "is" + loose)
                        .anyMatch(method.replaceAll("[_$]", "")::equalsIgnoreCase))
                .min(Comparator.comparingInt(method -> method.equals(name)
                        ? 0
                        : method.matches("(?i:get|is)(?i:" + Pattern.quote(name) + ")") ? 1 : 2));
        if (getter.isPresent() || field.getModifiers().contains(Modifier.PUBLIC)) {
            return getter.map(method -> method + "()").orElse(name);
        }
        String annotations = Stream.of(field, owner.type())
                .flatMap(element -> element.getAnnotationMirrors().stream())
                .map(Object::toString)
                .collect(joining(" "));
        if (!annotations.matches("(?s).*@lombok\\.(Data|Getter|Value)\\b.*")
                || annotations.matches("(?s).*@lombok\\.Getter\\([^)]*(NONE|PRIVATE|PROTECTED|PACKAGE).*")) {
            return null;
        }
        boolean truth = field.asType().getKind() == TypeKind.BOOLEAN;
        boolean same = annotations.contains("fluent=true") || (truth && name.matches("is\\P{Ll}.*"));
        return (same
                        ? name
                        : (truth ? "is" : "get") + name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1))
                + "()";
    }

    /** Without its annotations. */
    private static String bare(TypeMirror type) {
        return type.toString().replaceAll("@[\\w.]+(\\([^)]*\\))?|\\s", "");
    }

    private static @Nullable Copy copy(TypeMirror type, Workspace.JavaClass context, List<TypeElement> enclosing) {
        if (type.getKind().isPrimitive()) {
            return switch (type.getKind()) {
                case BYTE -> new Copy("", Type.Simple.SHORT, true, Copy.How.WIDENED, List.of());
                case CHAR -> new Copy("", Type.Simple.STRING, true, Copy.How.TEXT, List.of());
                default -> new Copy("", Type.Simple.valueOf(type.getKind().name()), true, Copy.How.AS_IT_IS, List.of());
            };
        } else if (type instanceof ArrayType array && array.getComponentType().getKind() == TypeKind.BYTE) {
            return simple(Type.Simple.BYTES, Copy.How.BYTES);
        } else if (type.getKind() != TypeKind.DECLARED || enclosing.size() > DEEPEST) {
            return null;
        }
        Workspace.JavaClass own = context.of(type);
        String name = own.type().getQualifiedName().toString();
        List<? extends TypeMirror> arguments = ((DeclaredType) type).getTypeArguments();
        List<Copy> parts = arguments.stream()
                .flatMap(argument -> Stream.ofNullable(copy(argument, context, enclosing)))
                .toList();
        if (SAME.containsKey(name)) {
            return simple(SAME.get(name), Copy.How.AS_IT_IS);
        } else if (own.type().getKind() == ElementKind.ENUM
                || name.matches(
                        "java\\.lang\\.(CharSequence|Character)|java\\.util\\.UUID|org\\.apache\\.avro\\.util\\.Utf8")) {
            return simple(Type.Simple.STRING, Copy.How.TEXT);
        } else if (name.matches(
                "java\\.time\\.(Instant|(Local|Offset|Zoned)DateTime)|java\\.util\\.Date|java\\.sql\\.Timestamp")) {
            return simple(Type.Simple.TIMESTAMP, Copy.How.INSTANT);
        } else if (name.equals("java.lang.Byte") || name.equals("java.nio.ByteBuffer")) {
            return name.endsWith("Buffer")
                    ? simple(Type.Simple.BYTES, Copy.How.BYTES)
                    : simple(Type.Simple.SHORT, Copy.How.WIDENED);
        } else if (name.matches("java\\.util\\.(\\w*List|\\w*Set|Collection)") && parts.size() == 1) {
            return new Copy("", new Type.ArrayOf(parts.get(0).type()), false, Copy.How.LIST, parts);
        } else if (name.matches("java\\.util\\.\\w*Map")
                && parts.size() == 2
                && !parts.get(0).type().isNested()) {
            return new Copy("", new Type.MapOf(parts.get(0).type(), parts.get(1).type()), false, Copy.How.MAP, parts);
        }
        return isLibrary(own.type())
                        || enclosing.contains(own.type())
                        || !own.type().getModifiers().contains(Modifier.PUBLIC)
                ? null
                : row(own, enclosing);
    }

    private static @Nullable Copy row(Workspace.JavaClass own, List<TypeElement> enclosing) {
        Map<String, Copy> members = properties(
                own, Stream.concat(enclosing.stream(), Stream.of(own.type())).toList());
        Type row = new Type.RowOf(members.entrySet().stream()
                .map(member ->
                        new Type.Member(member.getKey(), member.getValue().type()))
                .toList());
        return members.isEmpty() ? null : new Copy("", row, false, Copy.How.OF, List.copyOf(members.values()));
    }

    private static Copy simple(Type type, Copy.How how) {
        return new Copy("", type, false, how, List.of());
    }
}
