package dev.joingen.it;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;

/** The calls of Confluent's schema registry that a client of its wire format makes, behind a login. */
final class SchemaRegistry implements AutoCloseable {
    static final String PASSWORD = "open-millet-5";

    static final String TOKEN = "bearer-of-oats-3";

    private final HttpServer server;
    private final AtomicInteger requests = new AtomicInteger();
    private final Map<String, Integer> newest = new ConcurrentHashMap<>();
    private final Map<String, Object> answers = new ConcurrentHashMap<>();
    private final Map<String, String> subjects = new ConcurrentHashMap<>();
    private final AtomicInteger failures = new AtomicInteger();
    private int ids = 100;

    SchemaRegistry() throws IOException {
        this(null);
    }

    /** With a context, it speaks HTTPS. */
    SchemaRegistry(SSLContext tls) throws IOException {
        InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        server = tls == null ? HttpServer.create(address, 0) : HttpsServer.create(address, 0);
        if (server instanceof HttpsServer https) {
            https.setHttpsConfigurator(new HttpsConfigurator(tls));
        }
        server.createContext("/", this::answer);
        server.start();
    }

    String url() {
        return (server instanceof HttpsServer ? "https" : "http") + "://127.0.0.1:"
                + server.getAddress().getPort();
    }

    /** Each reference is a subject, which is also the name of its record. */
    synchronized int register(String subject, String schema, String... references) {
        Object entry = Map.of(
                "schema",
                schema,
                "references",
                Stream.of(references)
                        .map(name -> Map.of("name", name, "subject", name, "version", 1))
                        .toList());
        subjects.put(subject, schema);
        answers.put("/subjects/" + subject + "/versions/1", entry);
        answers.put("/schemas/ids/" + ++ids, entry);
        answers.put("/subjects/" + subject + "/versions/latest", Map.of("id", ids, "schema", schema));
        newest.put(subject, ids);
        return ids;
    }

    int requests() {
        return requests.get();
    }

    Map<String, String> subjects() {
        return subjects;
    }

    /** Answers so many requests with 503. */
    void fail(int requests) {
        failures.set(requests);
    }

    private void answer(HttpExchange http) throws IOException {
        String path = http.getRequestURI().getPath();
        String login = "Basic " + Base64.getEncoder().encodeToString(("tester:" + PASSWORD).getBytes(UTF_8));
        requests.incrementAndGet();
        String given = http.getRequestHeaders().getFirst("Authorization");
        if (!login.equals(given) && !("Bearer " + TOKEN).equals(given)) {
            send(http, 401, Map.of("error_code", 401, "message", "Unauthorized"));
        } else if (failures.getAndDecrement() > 0) {
            send(http, 503, "busy");
        } else if (http.getRequestMethod().equals("POST") && !path.endsWith("/versions")) {
            String subject = path.split("/", -1)[2];
            boolean known = Jobs.JSON
                    .readTree(http.getRequestBody())
                    .get("schema")
                    .asText()
                    .equals(subjects.get(subject));
            send(
                    http,
                    known ? 200 : 404,
                    known
                            ? Map.of("id", newest.get(subject))
                            : Map.of("error_code", 40403, "message", "Schema not found"));
        } else if (http.getRequestMethod().equals("POST")) {
            send(
                    http,
                    200,
                    Map.of(
                            "id",
                            register(
                                    path.split("/", -1)[2],
                                    Jobs.JSON
                                            .readTree(http.getRequestBody())
                                            .get("schema")
                                            .asText())));
        } else if (answers.containsKey(path)) {
            send(http, 200, answers.get(path));
        } else {
            send(http, 404, Map.of("error_code", 40403, "message", "Schema not found"));
        }
    }

    private static void send(HttpExchange http, int status, Object body) throws IOException {
        byte[] bytes = Jobs.JSON.writeValueAsBytes(body);
        http.sendResponseHeaders(status, bytes.length);
        try (OutputStream out = http.getResponseBody()) {
            out.write(bytes);
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
