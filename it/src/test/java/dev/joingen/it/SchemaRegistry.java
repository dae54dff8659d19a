package dev.joingen.it;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** The calls of Confluent's schema registry that a client of its wire format makes, behind a login. */
final class SchemaRegistry implements AutoCloseable {
    static final String PASSWORD = "open-millet-5";

    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final Map<String, Object> answers = new ConcurrentHashMap<>();
    private final Map<String, String> subjects = new ConcurrentHashMap<>();
    private final AtomicInteger failures = new AtomicInteger();
    private int ids = 100;

    SchemaRegistry() throws IOException {
        server.createContext("/", this::answer);
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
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
        return ids;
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
        if (!login.equals(http.getRequestHeaders().getFirst("Authorization"))) {
            send(http, 401, Map.of("error_code", 401, "message", "Unauthorized"));
        } else if (failures.getAndDecrement() > 0) {
            send(http, 503, "busy");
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
