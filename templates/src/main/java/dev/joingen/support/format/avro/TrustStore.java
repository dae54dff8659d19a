package dev.joingen.support.format.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joingen.support.JobException;
import dev.joingen.support.Printable;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** The certificates by which a registry is trusted. */
final class TrustStore {
    private TrustStore() {}

    /** The certificates in a PEM, PKCS12 or JKS file, one after another in their binary form. */
    static byte[] read(String file, @Nullable String password) {
        try {
            byte[] bytes = Files.readAllBytes(Path.of(file));
            List<Certificate> certificates = new ArrayList<>();
            if (new String(bytes, UTF_8).contains("-----BEGIN CERTIFICATE-----")) {
                certificates.addAll(certificates(bytes));
            } else {
                KeyStore store = KeyStore.getInstance(new File(file), password == null ? null : password.toCharArray());
                for (String alias : Collections.list(store.aliases())) {
                    Optional.ofNullable(store.getCertificate(alias)).ifPresent(certificates::add);
                }
            }
            if (certificates.isEmpty()) {
                throw new JobException("the truststore " + Printable.line(file)
                        + " shows no certificate; does it need truststore_password?");
            }
            ByteArrayOutputStream encoded = new ByteArrayOutputStream();
            for (Certificate certificate : certificates) {
                encoded.writeBytes(certificate.getEncoded());
            }
            return encoded.toByteArray();
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            throw new JobException("cannot read the truststore " + Printable.line(file + ": " + e));
        }
    }

    /** Sockets that trust just the certificates that {@link #read} gave. */
    static SSLSocketFactory sockets(byte[] encoded) {
        try {
            KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            for (Certificate certificate : certificates(encoded)) {
                store.setCertificateEntry(Integer.toString(store.size()), certificate);
            }
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(store);
            SSLContext tls = SSLContext.getInstance("TLS");
            tls.init(null, trust.getTrustManagers(), null);
            return tls.getSocketFactory();
        } catch (IOException | GeneralSecurityException e) {
            throw new IllegalStateException("cannot set up TLS for the schema registry", e);
        }
    }

    private static Collection<? extends Certificate> certificates(byte[] bytes) throws CertificateException {
        return CertificateFactory.getInstance("X.509").generateCertificates(new ByteArrayInputStream(bytes));
    }
}
