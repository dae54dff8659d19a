package dev.joingen.support.format.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import java.security.cert.CertificateException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLSocketFactory;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** A client of a Confluent schema registry. One that cannot be reached is a failure, never a reason to reject a row. */
final class RegistryClient {
    private static final int TIMEOUT_MILLIS = 30_000;
    private static final String BY_ID = "/schemas/ids/";

    /** The registry's code for an unknown id. A 404 without it comes from a wrong URL. */
    private static final String NO_SUCH_SCHEMA = "40403";

    private final List<String> urls;
    private final @Nullable String authorization;
    private final @Nullable SSLSocketFactory sockets;

    /** The index of the URL that answered last. */
    private int current;

    /** A schema with its id. */
    record Entry(int id, Schema schema) {}

    /** The URLs are those of one registry's servers. Without sockets of its own, it trusts what the JVM does. */
    RegistryClient(List<String> urls, @Nullable String authorization, @Nullable SSLSocketFactory sockets) {
        this.urls = urls;
        this.authorization = authorization;
        this.sockets = sockets;
    }

    Schema schema(int id) throws IOException {
        Map<?, ?> entry = ask(BY_ID + id, null);
        if (entry.get("schemaType") instanceof String type && !type.equals("AVRO")) {
            throw new BadValue("its schema, " + id + ", is not Avro but " + Printable.line(type));
        }
        try {
            return parse(entry, AvroSchemas.parser(), new HashSet<>());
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
        return id(ask(versions(subject), body(schema)));
    }

    /** The id of a schema that the subject has. */
    int find(String subject, Schema schema) throws IOException {
        return id(ask(subject(subject), body(schema)));
    }

    Entry latest(String subject) throws IOException {
        Map<?, ?> entry = ask(versions(subject) + "/latest", null);
        try {
            return new Entry(id(entry), parse(entry, AvroSchemas.parser(), new HashSet<>()));
        } catch (AvroRuntimeException e) {
            throw new DataException(
                    "the latest schema of " + Printable.line(subject + " is not valid Avro: " + e.getMessage()));
        }
    }

    private static String body(Schema schema) {
        return Json.write(Map.of("schema", schema.toString()));
    }

    private static int id(Map<?, ?> answer) {
        return Integer.parseInt(String.valueOf(answer.get("id")));
    }

    private static String subject(String subject) {
        return "/subjects/" + URLEncoder.encode(subject, UTF_8).replace("+", "%20");
    }

    private static String versions(String subject) {
        return subject(subject) + "/versions";
    }

    /** Asks each server in turn, until one answers. */
    private Map<?, ?> ask(String path, @Nullable String body) throws IOException {
        for (int untried = urls.size() - 1; ; untried--) {
            try {
                return ask(urls.get(current), path, body);
            } catch (IOException e) {
                current = (current + 1) % urls.size();
                if (untried == 0) {
                    throw e;
                }
            }
        }
    }

    private Map<?, ?> ask(String url, String path, @Nullable String body) throws IOException {
        int status;
        Map<?, ?> answer;
        try {
            HttpURLConnection http = send(url + path, body);
            status = http.getResponseCode();
            try (InputStream in = status < 400 ? http.getInputStream() : http.getErrorStream()) {
                answer = object(in == null ? "" : new String(in.readAllBytes(), UTF_8));
            }
        } catch (IOException e) {
            if (e.getCause() instanceof CertificateException) {
                throw new DataException("the certificate of the schema registry " + url + " is not trusted ("
                        + Printable.line(String.valueOf(e.getMessage())) + "); give the registry a truststore");
            }
            throw new IOException("cannot reach the schema registry " + url + ": " + e, e);
        }
        if (status == 200 && !answer.isEmpty()) {
            return answer;
        }
        if (path.startsWith(BY_ID) && NO_SUCH_SCHEMA.equals(String.valueOf(answer.get("error_code")))) {
            throw new BadValue("the registry has no schema with the id " + path.substring(path.lastIndexOf('/') + 1));
        }
        String problem = "the schema registry answers " + status + " to " + url + path
                + (answer.get("message") instanceof String message ? ": " + Printable.line(message) : "");
        if (status >= 500 || status == 408 || status == 429) {
            throw new IOException(problem);
        }
        throw new DataException(problem);
    }

    private HttpURLConnection send(String url, @Nullable String body) throws IOException {
        HttpURLConnection http = (HttpURLConnection) URI.create(url).toURL().openConnection();
        if (sockets != null && http instanceof HttpsURLConnection https) {
            https.setSSLSocketFactory(sockets);
        }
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
