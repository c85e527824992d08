package dev.bootsoak.startup;

import java.util.Arrays;
import org.apache.commons.lang3.ArrayUtils;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/** Writes the class for one call site of {@link java.lang.invoke.LambdaMetafactory#metafactory}. Each call makes a new instance. */
final class LambdaClass {
    /** The static method that stands in for the call site, and has its descriptor. */
    static final String FACTORY = "capture$";

    private static final Type OBJECT = Type.getType(Object.class);

    private final ClassNode node = new ClassNode();
    private final Type self;
    private final InvokeDynamicInsnNode site;
    private final Type[] captured;

    private LambdaClass(String name, InvokeDynamicInsnNode site) {
        this.self = Type.getObjectType(name);
        this.site = site;
        this.captured = Type.getArgumentTypes(site.desc);
    }

    static ClassNode of(String name, InvokeDynamicInsnNode site, int version) {
        LambdaClass lambda = new LambdaClass(name, site);
        String[] interfaces = {Type.getReturnType(site.desc).getInternalName()};
        lambda.node.visit(
                version, Opcodes.ACC_FINAL | Opcodes.ACC_SYNTHETIC, name, null, OBJECT.getInternalName(), interfaces);
        lambda.addConstructor();
        lambda.addFactory();
        lambda.addInterfaceMethod();
        return lambda.node;
    }

    private Method constructor() {
        return new Method("<init>", Type.VOID_TYPE, captured);
    }

    private GeneratorAdapter method(int access, Method method) {
        return new GeneratorAdapter(access, method, null, null, node);
    }

    private void addConstructor() {
        GeneratorAdapter code = method(Opcodes.ACC_PRIVATE, constructor());
        code.loadThis();
        code.invokeConstructor(OBJECT, Method.getMethod("void <init>()"));
        for (int i = 0; i < captured.length; i++) {
            node.visitField(
                    Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL, "captured" + i, captured[i].getDescriptor(), null, null);
            code.loadThis();
            code.loadArg(i);
            code.putField(self, "captured" + i, captured[i]);
        }
        code.returnValue();
    }

    private void addFactory() {
        GeneratorAdapter code = method(Opcodes.ACC_STATIC, new Method(FACTORY, site.desc));
        code.newInstance(self);
        code.dup();
        code.loadArgs();
        code.invokeConstructor(self, constructor());
        code.returnValue();
    }

    private void addInterfaceMethod() {
        Type erased = (Type) site.bsmArgs[0];
        Handle target = (Handle) site.bsmArgs[1];
        Type declared = (Type) site.bsmArgs[2];
        Type owner = Type.getObjectType(target.getOwner());
        boolean constructs = target.getTag() == Opcodes.H_NEWINVOKESPECIAL;
        Type[] taken = Type.getArgumentTypes(target.getDesc());
        if (!constructs && target.getTag() != Opcodes.H_INVOKESTATIC) {
            taken = ArrayUtils.addFirst(taken, owner);
        }
        taken = Arrays.copyOfRange(taken, captured.length, taken.length);

        GeneratorAdapter code = method(Opcodes.ACC_PUBLIC, new Method(site.name, erased.getDescriptor()));
        if (constructs) {
            code.newInstance(owner);
            code.dup();
        }
        for (int i = 0; i < captured.length; i++) {
            code.loadThis();
            code.getField(self, "captured" + i, captured[i]);
        }
        for (int i = 0; i < taken.length; i++) {
            code.loadArg(i);
            convert(code, erased.getArgumentTypes()[i], declared.getArgumentTypes()[i]);
            convert(code, declared.getArgumentTypes()[i], taken[i]);
        }
        code.visitMethodInsn(
                opcode(target), target.getOwner(), target.getName(), target.getDesc(), target.isInterface());
        // A return may leave an unwanted result on the stack.
        if (!erased.getReturnType().equals(Type.VOID_TYPE)) {
            convert(code, constructs ? owner : Type.getReturnType(target.getDesc()), erased.getReturnType());
        }
        code.returnValue();
    }

    private static int opcode(Handle target) {
        return switch (target.getTag()) {
            case Opcodes.H_INVOKESTATIC -> Opcodes.INVOKESTATIC;
            case Opcodes.H_INVOKEVIRTUAL -> Opcodes.INVOKEVIRTUAL;
            case Opcodes.H_INVOKEINTERFACE -> Opcodes.INVOKEINTERFACE;
            case Opcodes.H_NEWINVOKESPECIAL -> Opcodes.INVOKESPECIAL;
            default -> throw new IllegalArgumentException("a lambda cannot call " + target);
        };
    }

    private static void convert(GeneratorAdapter code, Type from, Type to) {
        if (isPrimitive(from) && isPrimitive(to)) {
            code.cast(from, to);
        } else if (isPrimitive(from)) {
            code.valueOf(from);
        } else if (isPrimitive(to) && from.equals(Type.getType(Character.class))) {
            code.unbox(Type.CHAR_TYPE);
            code.cast(Type.CHAR_TYPE, to);
        } else if (isPrimitive(to)) {
            code.unbox(to);
        } else if (!from.equals(to)) {
            code.checkCast(to);
        }
    }

    private static boolean isPrimitive(Type type) {
        return type.getSort() < Type.ARRAY;
    }
}
