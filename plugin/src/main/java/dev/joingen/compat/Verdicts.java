package dev.joingen.compat;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.joingen.diagnostic.Diagnostics;
import dev.joingen.diagnostic.SourceFile;
import dev.joingen.diagnostic.Span;
import dev.joingen.model.Endpoint;
import dev.joingen.plan.Plan;
import dev.joingen.plan.Reaches;
import dev.joingen.plan.Rebuilds;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells whether the savepoints that a lock stands for still fit the specs. */
public record Verdicts(Lock lock, SourceFile lockFile, String flink, Diagnostics diagnostics) {
    private static final String START_AFRESH =
            "run mvn joingen:lock, and start the job without its savepoint, from where its sources still have all that its state came from";

    private static final Pattern ALIGNMENT = Pattern.compile(" (zone|offset)=\\S+");

    /** An error for each change that they do not survive, and a warning where the lock is merely behind. */
    public void on(List<Plan> plans) {
        Set<String> gone = new TreeSet<>(lock.joins().keySet());
        plans.forEach(plan -> gone.remove(plan.spec().qualifiedName()));
        for (Plan plan : plans) {

            Span start = plan.spec().file().start();
            if (lock.joins().containsKey(plan.spec().qualifiedName())) {
                compare(plan);
            } else if (gone.isEmpty()) {
                diagnostics.warning(
                        start,
                        "the lock file does not have this spec yet",
                        "run mvn joingen:lock before you deploy it");
            } else {
                diagnostics.error(
                        start,
                        "the lock file has " + String.join(" and ", gone) + " and not "
                                + plan.spec().qualifiedName() + ". If it was renamed, its savepoint does not load",
                        "keep the old name and package in the spec's name and package; or " + START_AFRESH);
            }
        }
        if (!gone.isEmpty() && diagnostics.errors() == 0) {
            diagnostics.warning(
                    lockFile.start(), "no spec is left for " + String.join(" and ", gone), "run mvn joingen:lock");
        }
    }

    private void compare(Plan plan) {
        Facts facts = new Facts(plan, flink);
        Map<String, String> written =
                requireNonNull(lock.joins().get(plan.spec().qualifiedName()));
        Map<String, String> locked = lock.format() == 1 ? Format1.upgrade(written, plan, facts) : written;
        List<Change> changes = Stream.concat(facts.all().keySet().stream(), locked.keySet().stream())
                .distinct()
                .map(name -> new Change(name, locked.get(name), facts.all().get(name)))
                .filter(change -> !Objects.equals(change.before(), change.after()))
                .filter(change -> !facts.isNeedlessOrder(change.name()))
                // An order that was not locked is not known to have changed.
                .filter(change -> change.before() != null || !change.name().endsWith(Facts.ORDER))
                .filter(change -> change.kind().firstFormat() <= lock.format())
                .toList();
        if (plan.spec().revision().number() > revisionOf(locked)) {
            compareRevisions(plan, changes, locked);
            return;
        }
        Additions additions = new Additions(plan, facts, locked);
        List<Change> harmful = changes.stream()
                .filter(change -> !isSafe(change, changes, facts, additions)
                        && asInterval(change, plan).isEmpty())
                .toList();
        Optional<Change> basic =
                harmful.stream().filter(change -> change.kind().basic).min(Comparator.comparing(Change::kind));
        for (Change change : basic.map(List::of).orElse(harmful)) {
            diagnostics.error(
                    change.now() == null
                            ? plan.spec().file().start()
                            : change.now().span(),
                    "this change breaks the savepoints of " + plan.spec().name() + ": " + change + "; "
                            + harm(change, changes, facts, additions),
                    alignmentFix(change, plan) + fix(change, changes, facts, additions) + ways(change, plan, locked));
        }
        if (harmful.isEmpty() && !changes.isEmpty()) {
            diagnostics.warning(
                    plan.spec().file().start(),
                    "savepoints survive this change: "
                            + changes.stream()
                                    .filter(change -> !additions.cover(change.name())
                                            || change.kind().isHeadline())
                                    .map(change -> change
                                            + asInterval(change, plan)
                                                    .map(interval -> ", and " + interval.consequence())
                                                    .orElse(""))
                                    .collect(joining("; "))
                            + (additions.readSavedRows()
                                    ? ". What is new gets only the rows that reach it after the savepoint, so its first windows and totals lack the earlier ones"
                                    : ""),
                    "run mvn joingen:lock, so that later changes are checked against it");
        }
    }

    private static int revisionOf(Map<String, String> locked) {
        return Integer.parseInt(locked.getOrDefault(Facts.REVISION, "1"));
    }

    /** A rebuild keeps only the record of what each sink holds. */
    private void compareRevisions(Plan plan, List<Change> changes, Map<String, String> locked) {
        List<Change> harmful = changes.stream()
                .filter(change -> outlastsARebuild(change, locked))
                .toList();
        harmful.forEach(change -> diagnostics.error(
                change.now() == null
                        ? plan.spec().revision().span()
                        : change.now().span(),
                "a new revision of " + plan.spec().name() + " cannot make this change: " + change + "; "
                        + (change.kind() == Fact.Kind.PRIMARY_KEY
                                ? "the savepoint knows the sink's rows by the old key, or not at all"
                                : change.kind().harm),
                "undo the change; or " + START_AFRESH));
        if (harmful.isEmpty()) {
            diagnostics.warning(
                    plan.spec().revision().span(),
                    "restored from a savepoint of revision " + revisionOf(locked) + ", "
                            + plan.spec().name() + " reads its sources again, and writes what differs",
                    "run mvn joingen:lock, so that later changes are checked against it");
        }
    }

    private static boolean outlastsARebuild(Change change, Map<String, String> locked) {
        String output = "primary key of the output";
        if (change.name().startsWith(output)) {
            boolean isOfNewOutput = change.name().startsWith(output + ".")
                    && !locked.containsKey("output "
                            + change.name().substring(output.length() + 1).replace(Facts.ORDER, ""));
            return change.after() != null && !isOfNewOutput;
        }
        return change.kind() == Fact.Kind.MAX_PARALLELISM
                || (change.kind() == Fact.Kind.SUPPORT_PACKAGE && change.before() != null);
    }

    private static String ways(Change change, Plan plan, Map<String, String> locked) {
        if (change.kind() == Fact.Kind.REVISION) {
            return "to go back to an earlier query, give it revision: " + (revisionOf(locked) + 1);
        }
        if (Rebuilds.obstacle(plan).isEmpty() && !outlastsARebuild(change, locked)) {
            return "undo the change; or write revision: " + (revisionOf(locked) + 1)
                    + ", and restore the job as usual to rebuild its result";
        }
        return "undo the change; or "
                + (Reaches.of(plan).isEmpty()
                        ? START_AFRESH
                        : "run mvn joingen:lock, end the running job with --until T, and start this one without its savepoint, with --since T");
    }

    private static Optional<IntervalChange> asInterval(Change change, Plan plan) {
        String before = change.before();
        return plan.steps().stream()
                .filter(step -> change.name().equals(step.label() + " bound"))
                .findFirst()
                .flatMap(step -> before == null ? Optional.empty() : IntervalChange.of(before, step));
    }

    private static boolean isSafe(Change change, List<Change> all, Facts facts, Additions additions) {
        String after = change.after();
        if (change.before() == null && additions.cover(change.name())) {
            return true;
        }
        if (isMissedBySavedRows(change, facts, additions)) {
            return false;
        }
        return switch (change.kind()) {
            case KEEPS ->
                facts.isFlexible(change.name())
                        && (after == null
                                || (change.before() == null
                                        ? !after.endsWith(Notation.NOT_NULL)
                                                && renamed(change, all).isEmpty()
                                        : change.before().equals(after + Notation.NOT_NULL)));
            case COLUMN ->
                after == null
                        || (change.before() == null
                                ? isNewField(after, all)
                                : change.before().equals(after + Notation.NOT_NULL));
            case STEPS ->
                Integer.parseInt(requireNonNull(after)) > Integer.parseInt(requireNonNull(change.before()))
                        && additions.keepOldSteps();
            case TIME -> change.before() == null && additions.readSavedRows();
            case OPEN_FILES ->
                additions.plan().spec().outputs().stream()
                        .anyMatch(output -> change.name().equals(OutputFacts.OPEN_FILES + output.role())
                                && output.sink().kind() == Endpoint.Kind.FILE);
            case CONNECTOR, OUTPUT, SUPPORT_PACKAGE, GATE -> change.before() == null;
            default -> false;
        };
    }

    private static boolean isMissedBySavedRows(Change change, Facts facts, Additions additions) {
        return change.kind() == Fact.Kind.KEEPS
                && change.before() == null
                && facts.isFlexible(change.name())
                && additions.readSavedRows();
    }

    /** A saved row has no value for a new field, so its result is taken back with the NULL that it has by then. */
    private static boolean isNewField(String column, List<Change> all) {
        return all.stream()
                .anyMatch(kept -> kept.kind() == Fact.Kind.KEEPS
                        && kept.before() == null
                        && (kept.name() + " " + kept.after()).endsWith(" keeps " + column));
    }

    /** The field of the same input and type that goes as this one comes. */
    private static Optional<Change> renamed(Change added, List<Change> all) {
        String input = added.name().substring(0, added.name().indexOf('.') + 1);
        return all.stream()
                .filter(other -> added.before() == null
                        && other.after() == null
                        && other.name().startsWith(input)
                        && String.valueOf(other.before())
                                .replace(Notation.NOT_NULL, "")
                                .equals(added.after()))
                .findFirst();
    }

    private static String harm(Change change, List<Change> all, Facts facts, Additions additions) {
        if (isMissedBySavedRows(change, facts, additions)) {
            return "the saved rows have no value for it, so the new step or group would take it for NULL";
        }
        if (additions.comesTooLate(change.name())) {
            return "its old rows would come after the results of their time are out";
        }
        if (change.before() == null && change.kind() == Fact.Kind.INPUTS) {
            return "the step needs rows that the job has read already, and no longer has";
        }
        if (change.kind() != Fact.Kind.KEEPS) {
            return change.kind().harm;
        } else if (!facts.isFlexible(change.name())) {
            return "on sql, in an unbounded join without a primary key, and on the changing left of a lookup, the kept fields cannot change";
        }
        return renamed(change, all)
                .map(old -> "if it is " + old.name().replaceFirst(".*? keeps ", "")
                        + " by another name, the saved rows lose their values")
                .orElse(change.kind().harm);
    }

    /** It is empty unless the spec's zone may be all that has moved a window. */
    private static String alignmentFix(Change change, Plan plan) {
        String before = change.before();
        String after = change.after();
        return plan.spec().zone() != null
                        && before != null
                        && after != null
                        && !ALIGNMENT.matcher(before).find()
                        && ALIGNMENT.matcher(after).replaceAll("").equals(before)
                ? "windows are aligned in the spec's zone, so give this one zone: UTC to keep it where it was; or "
                : "";
    }

    private static String fix(Change change, List<Change> all, Facts facts, Additions additions) {
        if (isMissedBySavedRows(change, facts, additions)) {
            return "first deploy a spec that only selects the field, until the rows that lack it have left the state; or ";
        }
        if (change.kind() != Fact.Kind.KEEPS || !facts.isFlexible(change.name())) {
            return "";
        } else if (renamed(change, all).isPresent()) {
            return "keep the old name, with from and AS for the new one; or if the fields are unrelated, run mvn joingen:lock and keep the savepoint; or ";
        }
        return change.before() == null
                ? "declare the field without not null; or "
                : "keep the type, and CAST in select; or ";
    }

    private record Change(
            String name, @Nullable String before, @Nullable Fact now) {
        @Nullable
        String after() {
            return now == null ? null : now.value();
        }

        Fact.Kind kind() {
            return Fact.Kind.of(name).orElseThrow();
        }

        @Override
        public String toString() {
            return before == null
                    ? "'" + name + "' is new, as " + after()
                    : now == null
                            ? "'" + name + "' is gone"
                            : "'" + name + "' was " + before + ", and is now " + after();
        }
    }
}
