package dev.joingen.spec;

import dev.joingen.diagnostic.Mistake;
import dev.joingen.model.Endpoint;
import java.util.List;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** Checks the class that a {@code class} source names. Its interface is left to javac, since that is not generated yet. */
record TableClass(Workspace workspace) {
    Endpoint checked(Endpoint source, Value.Entry entry) {
        Value.Text name = Scalars.entries(entry.value(), "source").stream()
                .filter(part -> part.key().text().equals("class"))
                .map(part -> Scalars.text(part.value(), "class"))
                .findFirst()
                .orElseThrow();
        TypeElement type = workspace.javaClass(name).type();
        List<String> wanted = source.options().containsKey("options")
                ? List.of("java.util.Map<java.lang.String,java.lang.String>")
                : List.of();
        if (type.getModifiers().contains(Modifier.ABSTRACT)
                || ElementFilter.constructorsIn(type.getEnclosedElements()).stream()
                        .noneMatch(constructor -> takes(constructor, wanted))) {
            throw new Mistake(
                    name.span(),
                    name.text() + " has no public constructor that takes "
                            + (wanted.isEmpty() ? "nothing" : "a Map<String, String>"),
                    "with options, the constructor gets them as a Map<String, String>; without, it gets nothing");
        }
        return source;
    }

    private static boolean takes(ExecutableElement constructor, List<String> parameters) {
        return constructor.getModifiers().contains(Modifier.PUBLIC)
                && constructor.getParameters().stream()
                        .map(parameter -> parameter.asType().toString())
                        .toList()
                        .equals(parameters);
    }
}
