package dev.joingen.testing;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** One spec's outcomes in the XML that CI servers know from Surefire. */
public record SurefireReport(String suite, List<Outcome> outcomes) {

    public static List<SurefireReport> of(List<Outcome> outcomes) {
        return outcomes.stream()
                .collect(Collectors.groupingBy(Outcome::suite, LinkedHashMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(one -> new SurefireReport(one.getKey(), one.getValue()))
                .toList();
    }

    /** In Surefire's words. */
    public String summary() {
        return "Tests run: %d, Failures: %d, Errors: %d, Skipped: 0, Time elapsed: %s s -- in %s"
                .formatted(outcomes.size(), count("failure"), count("error"), seconds(outcomes), suite);
    }

    public void writeTo(Path folder) throws IOException {
        // The suffix keeps it apart from the report of a JUnit test that is named after the spec.
        try (Writer file =
                Files.newBufferedWriter(Files.createDirectories(folder).resolve("TEST-" + suite + ".spec.xml"))) {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(file);
            xml.writeStartDocument("UTF-8", "1.0");
            xml.writeStartElement("testsuite");
            xml.writeAttribute("name", suite);
            xml.writeAttribute("time", seconds(outcomes));
            xml.writeAttribute("tests", Integer.toString(outcomes.size()));
            xml.writeAttribute("errors", Long.toString(count("error")));
            xml.writeAttribute("skipped", "0");
            xml.writeAttribute("failures", Long.toString(count("failure")));
            for (Outcome outcome : outcomes) {
                write(outcome, xml);
            }
            xml.writeEndDocument();
            xml.close();
        } catch (XMLStreamException e) {
            throw new IOException(e);
        }
    }

    private void write(Outcome outcome, XMLStreamWriter xml) throws XMLStreamException {
        xml.writeCharacters("\n  ");
        xml.writeStartElement("testcase");
        xml.writeAttribute("name", legal(outcome.name()));
        xml.writeAttribute("classname", suite);
        xml.writeAttribute("time", seconds(List.of(outcome)));
        if (!outcome.passed()) {
            xml.writeStartElement(outcome.kind());
            xml.writeAttribute(
                    "message", legal(outcome.message().lines().findFirst().orElse("")));
            xml.writeAttribute("type", outcome.kind());
            xml.writeCharacters(legal(outcome.message()));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }

    private static String legal(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Cs}\\x{fffe}\\x{ffff}&&[^\\n\\t]]", "?");
    }

    private long count(String kind) {
        return outcomes.stream().filter(outcome -> outcome.kind().equals(kind)).count();
    }

    private static String seconds(List<Outcome> some) {
        return String.format(
                Locale.ROOT, "%.3f", some.stream().mapToLong(Outcome::nanos).sum() / 1e9);
    }
}
