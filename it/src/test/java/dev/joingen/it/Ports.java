package dev.joingen.it;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;

/** Local ports for the tests' servers. */
final class Ports {
    private Ports() {}

    static int free() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
