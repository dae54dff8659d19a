package dev.joingen.support.format.avro;

import dev.joingen.support.Bytes;
import dev.joingen.support.JobException;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a Confluent schema registry is, and how to log in to it. */
public final class SchemaRegistry implements Serializable {
    private static final long serialVersionUID = 1L;

    private final String[] urls;
    private @Nullable String user;
    private String password = "";
    private @Nullable String token;

    private @Nullable String truststorePassword;
    private byte @Nullable [] trusted;
    private boolean register = true;

    /** Each text is a URL, or several with commas between them. */
    public SchemaRegistry(String... registries) {
        urls = Stream.of(registries)
                .flatMap(list -> Stream.of(list.split(",", -1)))
                .map(url -> url.strip().replaceFirst("/+$", ""))
                .toArray(String[]::new);
        if (!Stream.of(urls).allMatch(url -> url.matches("https?://[^\\s/@]+(/\\S*)?"))) {
            throw new JobException("registry must be a URL without a login, such as http://registry:8081");
        }
    }

    public SchemaRegistry user(String name) {
        user = name;
        return this;
    }

    public SchemaRegistry password(String secret) {
        password = secret;
        return this;
    }

    /** A bearer token, in place of a user and a password. */
    public SchemaRegistry token(String secret) {
        token = secret;
        return this;
    }

    public SchemaRegistry truststorePassword(String secret) {
        truststorePassword = secret;
        return this;
    }

    /** The certificates to trust, as PEM, PKCS12 or JKS. They are read now, with the password given so far, and travel with the job. */
    public SchemaRegistry truststore(String file) {
        trusted = TrustStore.read(file, truststorePassword);
        return this;
    }

    /** Whether a sink registers its schema. If not, the subject must have its {@code schema}; without one, it writes the subject's latest. */
    public SchemaRegistry register(boolean allowed) {
        register = allowed;
        return this;
    }

    boolean registers() {
        return register;
    }

    RegistryClient client() {
        String basic = user == null
                ? null
                : "Basic " + Bytes.ofUtf8(user + ":" + password).toBase64();
        return new RegistryClient(
                List.of(urls),
                token == null ? basic : "Bearer " + token,
                trusted == null ? null : TrustStore.sockets(trusted));
    }
}
