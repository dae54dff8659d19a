package dev.joingen.explain;

import dev.joingen.model.Endpoint;
import dev.joingen.model.Setting;

/** A source or a sink in a few words. */
final class EndpointText {
    private EndpointText() {}

    /** Its kind and its name, but no address, which may hold a login. */
    static String of(Endpoint endpoint) {
        Setting name = endpoint.options()
                .get(
                        endpoint.kind() == Endpoint.Kind.JDBC
                                ? "table"
                                : endpoint.kind().toString());
        return name == null
                ? "standard output"
                : endpoint.kind() + " " + String.join(", ", name.templates()).replaceAll("//[^/@]*@", "//");
    }
}
