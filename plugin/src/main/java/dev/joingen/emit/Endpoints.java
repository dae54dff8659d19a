package dev.joingen.emit;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.CodeBlock;
import dev.joingen.check.JavaNames;
import dev.joingen.plan.SidePlan;
import dev.joingen.spec.Endpoint;
import dev.joingen.spec.Passwords;
import dev.joingen.spec.References;
import dev.joingen.spec.Setting;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Emits sources, sinks and job settings. Each option of the spec is a method of the same name in a support class. */
public final class Endpoints {
    private static final Map<String, String> RENAMED = Map.of("every", "checkpointEvery", "dir", "checkpointTo");

    private final JavaTypes types;

    Endpoints(JavaTypes types) {
        this.types = types;
    }

    CodeBlock source(SidePlan side) {
        return construct(
                requireNonNull(side.input().source()),
                "Input",
                types.plan().readerSchema(side).orElse(null));
    }

    CodeBlock sink(Endpoint sink) {
        return sink.kind() == Endpoint.Kind.PRINT
                ? CodeBlock.of("new $T()", types.support("job.PrintOutput"))
                : construct(sink, "Output", null);
    }

    private CodeBlock construct(Endpoint endpoint, String role, @Nullable String readerSchema) {
        String kind = endpoint.kind().toString();
        Formats formats = new Formats(types, endpoint, readerSchema);
        Map<String, Setting> options = new LinkedHashMap<>(endpoint.options());
        Setting target = requireNonNull(options.remove(kind));
        options.keySet().removeIf(formats::takes);
        return CodeBlock.of(
                "new $T($L)$L$L",
                types.support(kind + "." + JavaNames.upperCamel(kind) + role),
                value(kind, target),
                calls(options),
                formats.calls());
    }

    /** A chain of calls, each on a line of its own. */
    public static CodeBlock calls(Map<String, Setting> options) {
        CodeBlock.Builder calls = CodeBlock.builder();
        options.forEach((key, setting) -> {
            String method = RENAMED.getOrDefault(key, JavaNames.lowerCamel(key));
            if (setting instanceof Setting.Pairs pairs) {
                pairs.texts()
                        .forEach((name, text) ->
                                calls.add("\n.$L($L, $L)", method, Snippets.string(name), text(name, text)));
            } else {
                calls.add("\n.$L($L)", method, value(key, setting));
            }
        });
        return calls.build();
    }

    static CodeBlock value(String key, Setting setting) {
        if (setting instanceof Setting.Flag flag) {
            return CodeBlock.of("$L", flag.value());
        } else if (setting instanceof Setting.Count count) {
            return CodeBlock.of("$L", count.value());
        } else if (setting instanceof Setting.Period period) {
            return Snippets.duration(period.value());
        } else if (setting instanceof Setting.Deferred deferred) {
            String method = deferred.kind() == Setting.Period.class
                    ? "duration"
                    : deferred.kind() == Setting.Flag.class ? "flag" : "count";
            return CodeBlock.of("parameters.$L($L)", method, Snippets.string(deferred.template()));
        }
        return setting.templates().stream().map(text -> text(key, text)).collect(CodeBlock.joining(", "));
    }

    private static CodeBlock text(String key, String text) {
        return References.areIn(text)
                ? CodeBlock.of("parameters.$L($L)", Passwords.isSecret(key) ? "secret" : "text", Snippets.string(text))
                : Snippets.string(text);
    }
}
