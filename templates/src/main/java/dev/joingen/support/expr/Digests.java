package dev.joingen.support.expr;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** Hashes of a text's UTF-8 bytes, in hexadecimal. */
public final class Digests {
    private Digests() {}

    public static String md5(String text) {
        return hash("MD5", text);
    }

    public static String sha1(String text) {
        return hash("SHA-1", text);
    }

    public static String sha256(String text) {
        return hash("SHA-256", text);
    }

    public static String sha512(String text) {
        return hash("SHA-512", text);
    }

    private static String hash(String algorithm, String text) {
        try {
            return HexFormat.of()
                    .formatHex(MessageDigest.getInstance(algorithm).digest(text.getBytes(StandardCharsets.UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("this JVM has no " + algorithm, e);
        }
    }
}
