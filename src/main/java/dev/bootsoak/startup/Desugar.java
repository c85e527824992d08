package dev.bootsoak.startup;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Links lambdas, and the {@code equals} and {@code hashCode} of records, during the build. Java would do it at their first
 * use in every run, which takes longer than judging a small log.
 */
public final class Desugar {
    private static final String LAMBDA = "$Lambda";

    private final Map<String, ClassNode> classes = new TreeMap<>();
    private final Map<String, ClassNode> changed = new TreeMap<>();

    private Desugar() {}

    /** Rewrites a folder of compiled classes in place. A second call changes nothing. */
    public static void main(String[] args) throws IOException {
        Path folder = Path.of(args[0]);
        Desugar desugar = new Desugar();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file :
                    files.filter(each -> each.toString().endsWith(".class")).toList()) {
                ClassNode node = new ClassNode();
                new ClassReader(Files.readAllBytes(file)).accept(node, 0);
                desugar.classes.put(node.name, node);
            }
        }
        for (ClassNode node : desugar.classes.values()) {
            if (desugar.isLeftOver(node)) {
                Files.delete(folder.resolve(node.name + ".class"));
            }
        }
        desugar.classes.values().forEach(desugar::link);
        for (ClassNode node : desugar.changed.values()) {
            ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
            node.accept(writer);
            Files.write(folder.resolve(node.name + ".class"), writer.toByteArray());
        }
    }

    /** Maven removes only the classes that the compiler wrote. */
    private boolean isLeftOver(ClassNode node) {
        if (node.nestHostClass == null || (node.access & Opcodes.ACC_SYNTHETIC) == 0 || !node.name.contains(LAMBDA)) {
            return false;
        }
        ClassNode host = classes.get(node.nestHostClass);
        return host == null || host.nestMembers == null || !host.nestMembers.contains(node.name);
    }

    private void link(ClassNode owner) {
        int lambdas = 0;
        for (MethodNode method : List.copyOf(owner.methods)) {
            for (AbstractInsnNode instruction : method.instructions.toArray()) {
                if (!(instruction instanceof InvokeDynamicInsnNode site)) {
                    continue;
                }
                if (site.bsm.getName().equals("metafactory")) {
                    String name = owner.name + LAMBDA + ++lambdas;
                    addToNest(owner, LambdaClass.of(name, site, owner.version));
                    method.instructions.set(
                            site, new MethodInsnNode(Opcodes.INVOKESTATIC, name, LambdaClass.FACTORY, site.desc));
                    changed.put(owner.name, owner);
                } else if (RecordMethods.replace(owner, method, site)) {
                    changed.put(owner.name, owner);
                }
            }
        }
    }

    /** A lambda's body is a private method, which only a member of the same nest may call. */
    private void addToNest(ClassNode owner, ClassNode lambda) {
        ClassNode host =
                Objects.requireNonNull(classes.get(Objects.requireNonNullElse(owner.nestHostClass, owner.name)));
        lambda.visitNestHost(host.name);
        host.visitNestMember(lambda.name);
        changed.put(host.name, host);
        changed.put(lambda.name, lambda);
    }
}
