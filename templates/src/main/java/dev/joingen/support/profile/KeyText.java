package dev.joingen.support.profile;

import dev.joingen.support.Printable;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** A key's parts as text, to show it and to find keys that only look different. */
record KeyText(List<String> parts) {
    static KeyText of(Object key) {
        if (!(key instanceof Record)) {
            return new KeyText(List.of(key.toString()));
        }
        List<String> parts = new ArrayList<>();
        for (RecordComponent component : key.getClass().getRecordComponents()) {
            try {
                Method accessor = component.getAccessor();
                accessor.setAccessible(true);
                parts.add(String.valueOf(accessor.invoke(key)));
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("cannot read " + component, e);
            }
        }
        return new KeyText(parts);
    }

    /** Without regard to case, to spaces around a part, and to leading zeros. */
    KeyText loose() {
        return trimmed().lowered().each(part -> part.replaceFirst("^0+(?=.)", ""));
    }

    /** What sets two keys apart that are loosely equal. Where several things do, it is the last of spaces, case and zeros. */
    Fate differenceFrom(KeyText other) {
        if (trimmed().equals(other.trimmed())) {
            return Fate.SPACES;
        }
        return trimmed().lowered().equals(other.trimmed().lowered()) ? Fate.CASE : Fate.ZEROS;
    }

    String shown() {
        return parts.stream().map(Printable::quoted).collect(Collectors.joining(", "));
    }

    private KeyText trimmed() {
        return each(String::strip);
    }

    private KeyText lowered() {
        return each(part -> part.toLowerCase(Locale.ROOT));
    }

    private KeyText each(UnaryOperator<String> change) {
        return new KeyText(parts.stream().map(change).toList());
    }
}
