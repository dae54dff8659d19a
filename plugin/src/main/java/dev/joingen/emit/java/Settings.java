package dev.joingen.emit.java;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.CodeBlock;
import dev.joingen.model.JavaNames;
import dev.joingen.model.Setting;
import dev.joingen.spec.Passwords;
import dev.joingen.spec.References;
import java.util.Map;

/** Emits the options of a spec. Each is a method of the same name in a support class. */
public final class Settings {
    private static final Map<String, String> RENAMED = Map.of("every", "checkpointEvery", "dir", "checkpointTo");

    private Settings() {}

    /** A chain of calls, each on a line of its own. */
    public static CodeBlock calls(Map<String, Setting> options) {
        return calls(options, "\n");
    }

    /** A chain of calls that breaks only where the line is full. */
    public static CodeBlock callsInLine(Map<String, Setting> options) {
        return calls(options, "$Z");
    }

    private static CodeBlock calls(Map<String, Setting> options, String before) {
        CodeBlock.Builder calls = CodeBlock.builder();
        options.forEach((key, setting) -> {
            String method = RENAMED.getOrDefault(key, JavaNames.lowerCamel(key));
            if (setting instanceof Setting.Pairs pairs) {
                pairs.texts()
                        .forEach((name, text) ->
                                calls.add(before + ".$L($L, $L)", method, Snippets.string(name), text(name, text)));
            } else {
                calls.add(before + ".$L($L)", method, value(key, setting));
            }
        });
        return calls.build();
    }

    /** A {@code Map} of the pairs. */
    public static CodeBlock map(Setting.Pairs pairs) {
        return CodeBlock.of(
                "$T.ofEntries($L)",
                Map.class,
                pairs.texts().entrySet().stream()
                        .map(pair -> CodeBlock.of(
                                "$T.entry($L, $L)",
                                Map.class,
                                Snippets.string(pair.getKey()),
                                text(pair.getKey(), pair.getValue())))
                        .collect(CodeBlock.joining(",$W")));
    }

    /** The arguments for a setting that is no mapping. */
    public static CodeBlock value(String key, Setting setting) {
        if (setting instanceof Setting.Flag flag) {
            return CodeBlock.of("$L", flag.value());
        } else if (setting instanceof Setting.Count count) {
            return CodeBlock.of("$L", count.value());
        } else if (setting instanceof Setting.Period period) {
            return Snippets.duration(period.value());
        } else if (setting instanceof Setting.Deferred deferred) {
            String method = requireNonNull(
                    Map.of(Setting.Period.class, "duration", Setting.Flag.class, "flag", Setting.Count.class, "count")
                            .get(deferred.kind()));
            return CodeBlock.of("parameters.$L($L)", method, Snippets.string(deferred.template()));
        } else if (setting instanceof Setting.Words || setting instanceof Setting.WordList) {
            return setting.templates().stream().map(text -> text(key, text)).collect(CodeBlock.joining(", "));
        }
        throw new IllegalArgumentException(key + " is not one value");
    }

    private static CodeBlock text(String key, String text) {
        return References.areIn(text)
                ? CodeBlock.of("parameters.$L($L)", Passwords.isSecret(key) ? "secret" : "text", Snippets.string(text))
                : Snippets.string(text);
    }
}
