package dev.joingen.support.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joingen.support.Bytes;
import dev.joingen.support.DataException;
import dev.joingen.support.Printable;
import dev.joingen.support.format.BadValue;
import dev.joingen.support.format.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** A client of a Confluent schema registry. One that cannot be reached is a failure, never a reason to reject a row. */
final class Registry {
    private static final int TIMEOUT_MILLIS = 30_000;

    /** The registry's code for an unknown id. A 404 without it comes from a wrong URL. */
    private static final String NO_SUCH_SCHEMA = "40403";

    private final String url;
    private final @Nullable String authorization;

    Registry(String url, @Nullable String user, String password) {
        this.url = url;
        this.authorization = user == null
                ? null
                : "Basic " + Bytes.ofUtf8(user + ":" + password).toBase64();
    }

    Schema schema(int id) throws IOException {
        Map<?, ?> entry = ask("/schemas/ids/" + id, null);
        if (entry.get("schemaType") instanceof String type && !type.equals("AVRO")) {
            throw new BadValue("its schema, " + id + ", is not Avro but " + Printable.line(type));
        }
        try {
            return parse(entry, new Schema.Parser(), new HashSet<>());
        } catch (AvroRuntimeException e) {
            throw new BadValue(
                    "its schema, " + id + ", is not valid: " + Printable.line(String.valueOf(e.getMessage())));
        }
    }

    /** The parser must first have seen the schemas that this one refers to. */
    private Schema parse(Map<?, ?> entry, Schema.Parser parser, Set<String> seen) throws IOException {
        for (Object one : entry.get("references") instanceof List<?> references ? references : List.of()) {
            if (one instanceof Map<?, ?> reference && seen.add(String.valueOf(reference.get("name")))) {
                parse(
                        ask(versions(String.valueOf(reference.get("subject"))) + "/" + reference.get("version"), null),
                        parser,
                        seen);
            }
        }
        return parser.parse(String.valueOf(entry.get("schema")));
    }

    /** The schema's id. Registering it again changes nothing. */
    int register(String subject, Schema schema) throws IOException {
        Map<?, ?> answer = ask(versions(subject), Json.write(Map.of("schema", schema.toString())));
        return Integer.parseInt(String.valueOf(answer.get("id")));
    }

    private static String versions(String subject) {
        return "/subjects/" + URLEncoder.encode(subject, UTF_8).replace("+", "%20") + "/versions";
    }

    private Map<?, ?> ask(String path, @Nullable String body) throws IOException {
        int status;
        Map<?, ?> answer;
        try {
            HttpURLConnection http = send(path, body);
            status = http.getResponseCode();
            try (InputStream in = status < 400 ? http.getInputStream() : http.getErrorStream()) {
                answer = object(in == null ? "" : new String(in.readAllBytes(), UTF_8));
            }
        } catch (IOException e) {
            throw new IOException("cannot reach the schema registry " + url + ": " + e, e);
        }
        if (status == 200 && !answer.isEmpty()) {
            return answer;
        }
        if (NO_SUCH_SCHEMA.equals(String.valueOf(answer.get("error_code")))) {
            throw new BadValue("the registry has no schema with the id " + path.substring(path.lastIndexOf('/') + 1));
        }
        String problem = "the schema registry answers " + status + " to " + url + path
                + (answer.get("message") instanceof String message ? ": " + Printable.line(message) : "");
        if (status >= 500 || status == 408 || status == 429) {
            throw new IOException(problem);
        }
        throw new DataException(problem);
    }

    private HttpURLConnection send(String path, @Nullable String body) throws IOException {
        HttpURLConnection http =
                (HttpURLConnection) URI.create(url + path).toURL().openConnection();
        http.setConnectTimeout(TIMEOUT_MILLIS);
        http.setReadTimeout(TIMEOUT_MILLIS);
        http.setInstanceFollowRedirects(false);
        http.setRequestProperty("Accept", "application/vnd.schemaregistry.v1+json, application/json");
        if (authorization != null) {
            http.setRequestProperty("Authorization", authorization);
        }
        if (body != null) {
            http.setDoOutput(true);
            http.setRequestProperty("Content-Type", "application/vnd.schemaregistry.v1+json");
            try (OutputStream out = http.getOutputStream()) {
                out.write(body.getBytes(UTF_8));
            }
        }
        return http;
    }

    /** Empty if a proxy, say, has answered with something else. */
    private static Map<?, ?> object(String json) {
        try {
            return Json.parse(json) instanceof Map<?, ?> object ? object : Map.of();
        } catch (BadValue e) {
            return Map.of();
        }
    }
}
