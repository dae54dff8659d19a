package dev.joingen.spec;

import dev.joingen.diagnostic.Mistake;
import dev.joingen.diagnostic.SourceFile;
import dev.joingen.model.ClassPlace;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;

/** What a spec can name outside itself. Each method throws a {@link Mistake} at the name if there is no such thing. */
public interface Workspace {
    /** For specs that stand alone. */
    Workspace EMPTY = new Workspace() {
        @Override
        public SourceFile file(Value.Text path) {
            throw new Mistake(path.span(), "there is no file '" + path.text() + "'");
        }

        @Override
        public JavaClass javaClass(Value.Text name) {
            throw new Mistake(name.span(), "there is no class '" + name.text() + "'");
        }
    };

    /** A class with all its members, the inherited ones too. */
    record JavaClass(TypeElement type, Elements elements) {
        List<? extends Element> members() {
            return elements.getAllMembers(type);
        }

        JavaClass of(TypeMirror other) {
            return new JavaClass((TypeElement) ((DeclaredType) other).asElement(), elements);
        }

        ClassPlace place() {
            String packageName = elements.getPackageOf(type).getQualifiedName().toString();
            return new ClassPlace(
                    packageName,
                    List.of(type.getQualifiedName()
                            .toString()
                            .substring(packageName.length() + 1)
                            .split("\\.", -1)));
        }
    }

    /** The path is relative to the file in which it is written. */
    SourceFile file(Value.Text path);

    /** A public class of the project or of a dependency. */
    JavaClass javaClass(Value.Text name);

    /** Whether the project depends on the Table API's bridge to streams. */
    default boolean hasTableApi() {
        return false;
    }
}
