package dev.joingen.emit;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.CodeBlock;
import dev.joingen.check.JavaNames;
import dev.joingen.spec.Endpoint;
import dev.joingen.spec.Setting;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Emits the calls that give an endpoint a format which is a class of its own, so that a job has only those it uses.
 *
 * @param readerSchema the resource that has the input's Avro schema, if that applies
 */
record Formats(JavaTypes types, Endpoint endpoint, @Nullable String readerSchema) {
    /** Whether the option is said by these calls, and not by a method of its own name. */
    boolean takes(String option) {
        return option.matches("schema|decimals|(registry|key)\\..*")
                || (option.equals("format")
                        && (endpoint.kind() == Endpoint.Kind.KAFKA
                                || endpoint.format().matches("avro|debezium-json")))
                || (option.matches("delimiter|trim") && endpoint.kind() == Endpoint.Kind.KAFKA);
    }

    CodeBlock calls() {
        CodeBlock.Builder calls = CodeBlock.builder();
        String format = endpoint.format();
        if (format.equals("debezium-json")) {
            String decimals = endpoint.text("decimals");
            calls.add(
                    "\n.debezium($T.Decimals.$L)",
                    types.support("format.Debezium"),
                    decimals.isEmpty() ? "DETECTED" : decimals.toUpperCase(Locale.ROOT));
        } else if (endpoint.kind() == Endpoint.Kind.FILE && format.equals("avro")) {
            calls.add("\n.format(new $T()$L$L)", types.support("avro.AvroFiles"), call("schema"), resolution());
        } else if (endpoint.kind() == Endpoint.Kind.KAFKA && !format.matches("json|")) {
            calls.add("\n.format($L$L)", messages(format, "schema"), resolution());
        }
        if (endpoint.options().keySet().stream().anyMatch(key -> key.startsWith("key."))) {
            calls.add("\n.key($L", messages(endpoint.text("key.format"), "key.schema"));
            if (endpoint.options().get("key.fields") instanceof Setting.WordList fields) {
                fields.texts().forEach(field -> calls.add(", $L", Snippets.string(field)));
            }
            calls.add(")");
        }
        return calls.build();
    }

    private CodeBlock messages(String format, String schema) {
        return switch (format) {
            case "avro" -> CodeBlock.of("new $T()$L", types.support("avro.AvroMessages"), call(schema));
            case "avro-confluent" ->
                CodeBlock.of(
                        "new $T($L)$L$L",
                        types.support("avro.ConfluentMessages"),
                        value("registry.url"),
                        endpoint.options().keySet().stream()
                                .filter(key -> key.matches("registry\\.(?!url).*"))
                                .map(this::call)
                                .collect(CodeBlock.joining("")),
                        call(schema));
            case "csv" ->
                CodeBlock.of(
                        "new $T($L, /* trim= */ $L)",
                        types.support("format.CsvMessages"),
                        delimiter(),
                        endpoint.options().containsKey("trim") ? value("trim") : false);
            case "text" -> CodeBlock.of("new $T()", types.support("format.TextMessages"));
            default -> CodeBlock.of("new $T()", types.support("format.JsonMessages"));
        };
    }

    private String delimiter() {
        String text = endpoint.text("delimiter");
        String literal = Snippets.string(text.isEmpty() ? "," : text.length() > 1 ? "\t" : text)
                .toString();
        return "'" + literal.substring(1, literal.length() - 1).replace("'", "\\'") + "'";
    }

    /** The call of the method that has the name of the option's last part, if the option is there. */
    private CodeBlock call(String option) {
        return endpoint.options().containsKey(option)
                ? CodeBlock.of(
                        "$Z.$L($L)", JavaNames.lowerCamel(option.substring(option.indexOf('.') + 1)), value(option))
                : CodeBlock.of("");
    }

    private CodeBlock value(String option) {
        return Endpoints.value(option, requireNonNull(endpoint.options().get(option)));
    }

    private CodeBlock resolution() {
        return readerSchema == null
                ? CodeBlock.of("")
                : CodeBlock.of("$Z.readerSchema($L)", Snippets.string(readerSchema));
    }
}
