package dev.bootsoak.events;

import dev.bootsoak.capture.Prefilter;
import dev.bootsoak.pack.Dialect.LineRole;
import dev.bootsoak.pack.Event;
import dev.bootsoak.pack.Name;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The dialects of all loaded packs, compiled for one pass. It does not change once built.
 *
 * @param spellingsByAnchor for an atom, the indexes of the spellings that need it
 * @param anchorsOfDigitPatterns atoms beside which the digits of a number may decide what matches
 * @param hasDigitAnchor whether one of those is itself a number
 */
record Vocabulary(
        List<Spelling> spellings,
        Map<String, List<Integer>> spellingsByAnchor,
        Map<Event.Trigger, List<Spelling>> onDamage,
        Map<LineRole, List<Matcher>> roles,
        Set<String> anchorsOfDigitPatterns,
        boolean hasDigitAnchor,
        Set<String> noisyAnchors,
        boolean hasInnerTags,
        Map<Name, ReportShape> reports,
        List<SoughtMarker> sought,
        Prefilter prefilter) {
    /**
     * One form of an event, ready to match.
     *
     * @param kept the fields that an occurrence carries
     * @param needed those, and the fields that they are made from
     */
    record Spelling(
            Name event,
            Event.Form form,
            Matcher matcher,
            List<Matcher> unless,
            Set<String> kept,
            Set<String> needed,
            int hexWidth) {}

    boolean mayBeNoisyEvent(String text) {
        return noisyAnchors.stream().anyMatch(text::contains);
    }

    List<Matcher> matchers(LineRole role) {
        return roles.getOrDefault(role, List.of());
    }

    List<Spelling> spellingsOf(Event.Trigger damage) {
        return onDamage.getOrDefault(damage, List.of());
    }

    /** The spellings that could match the message, in the order of their packs. */
    List<Spelling> candidates(Message message) {
        BitSet found = new BitSet();
        for (Atom atom : message.atoms()) {
            for (int index : spellingsByAnchor.getOrDefault(atom.text(), List.of())) {
                found.set(index);
            }
        }
        List<Spelling> candidates = new ArrayList<>();
        for (int index = found.nextSetBit(0); index >= 0; index = found.nextSetBit(index + 1)) {
            candidates.add(spellings.get(index));
        }
        return candidates;
    }

    /** Whether the message would be the same events with any other digits in its numbers. */
    boolean ignoresDigitsOf(Message message) {
        for (Atom atom : message.atoms()) {
            if (anchorsOfDigitPatterns.contains(atom.text())) {
                return false;
            }
        }
        return !hasDigitAnchor;
    }
}
