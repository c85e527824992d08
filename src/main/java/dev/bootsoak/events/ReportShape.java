package dev.bootsoak.events;

import dev.bootsoak.pack.Block;
import dev.bootsoak.pack.Name;
import dev.bootsoak.pack.Pack;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** All that the packs say about the lines after one kind of headline. */
record ReportShape(Map<Block.Role, List<Matcher>> lines, Set<Name> absorbs) {

    static Map<Name, ReportShape> compile(List<Pack> packs, MatcherBuilder builder) {
        Map<Name, ReportShape> shapes = new HashMap<>();
        for (Block block : packs.stream()
                .flatMap(pack -> pack.dialect().reports().stream())
                .toList()) {
            List<ReportShape> targets = block.headlines().stream()
                    .map(event -> shapes.computeIfAbsent(
                            event, any -> new ReportShape(new EnumMap<>(Block.Role.class), new HashSet<>())))
                    .toList();
            targets.forEach(shape -> shape.absorbs.addAll(block.absorbs()));
            block.lines().forEach((role, patterns) -> {
                List<Matcher> matchers = patterns.stream().map(builder::build).toList();
                targets.forEach(shape -> shape.lines
                        .computeIfAbsent(role, any -> new ArrayList<>())
                        .addAll(matchers));
            });
        }
        return shapes;
    }

    boolean is(Block.Role role, Message message) {
        return match(role, message).isPresent();
    }

    Optional<String> location(Message message) {
        return match(Block.Role.LOCATION, message).stream()
                .flatMap(match -> match.captures().stream())
                .filter(capture -> capture.hole().name().equals(Block.LOCATION))
                .map(capture -> Spot.excerpt(message.text(capture.from(), capture.to()), 0))
                .findFirst();
    }

    private Optional<Matcher.Match> match(Block.Role role, Message message) {
        for (Matcher matcher : lines.getOrDefault(role, List.of())) {
            List<Matcher.Match> matches = matcher.find(message);
            if (!matches.isEmpty()) {
                return Optional.of(matches.get(0));
            }
        }
        return Optional.empty();
    }
}
