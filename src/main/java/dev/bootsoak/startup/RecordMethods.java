package dev.bootsoak.startup;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Writes the {@code equals} and {@code hashCode} of a record from its components, in place of {@link java.lang.runtime.ObjectMethods}. */
record RecordMethods(GeneratorAdapter code, Type self, List<Handle> components) {
    private static final Type OBJECTS = Type.getType(Objects.class);

    /** False unless the call site is the body of one of those two. */
    static boolean replace(ClassNode owner, MethodNode method, InvokeDynamicInsnNode site) {
        if (!site.bsm.getOwner().equals("java/lang/runtime/ObjectMethods") || site.name.equals("toString")) {
            return false;
        }
        owner.methods.remove(method);
        RecordMethods writer = new RecordMethods(
                new GeneratorAdapter(method.access, new Method(method.name, method.desc), null, null, owner),
                Type.getObjectType(owner.name),
                Arrays.stream(site.bsmArgs).skip(2).map(Handle.class::cast).toList());
        if (site.name.equals("equals")) {
            writer.writeEquals();
        } else {
            writer.writeHashCode();
        }
        return true;
    }

    private void writeEquals() {
        Label different = code.newLabel();
        code.loadArg(0);
        code.instanceOf(self);
        code.ifZCmp(GeneratorAdapter.EQ, different);
        for (Handle component : components) {
            code.loadThis();
            load(component);
            code.loadArg(0);
            code.checkCast(self);
            Type type = load(component);
            if (type.getSort() >= Type.ARRAY) {
                code.invokeStatic(OBJECTS, Method.getMethod("boolean equals(Object, Object)"));
                code.ifZCmp(GeneratorAdapter.EQ, different);
            } else {
                code.ifCmp(type, GeneratorAdapter.NE, different);
            }
        }
        code.push(true);
        code.returnValue();
        code.mark(different);
        code.visitFrame(Opcodes.F_NEW, 0, new Object[0], 0, new Object[0]);
        code.push(false);
        code.returnValue();
    }

    private void writeHashCode() {
        code.push(0);
        for (Handle component : components) {
            code.push(31);
            code.math(GeneratorAdapter.MUL, Type.INT_TYPE);
            code.loadThis();
            Type type = load(component);
            if (type.getSort() >= Type.ARRAY) {
                code.invokeStatic(OBJECTS, Method.getMethod("int hashCode(Object)"));
            } else if (type.equals(Type.LONG_TYPE)) {
                code.invokeStatic(Type.getType(Long.class), Method.getMethod("int hashCode(long)"));
            }
            code.math(GeneratorAdapter.ADD, Type.INT_TYPE);
        }
        code.returnValue();
    }

    /** Gives the type that it leaves on the stack. A fraction is boxed, so that NaN equals itself. */
    private Type load(Handle component) {
        Type type = Type.getType(component.getDesc());
        code.getField(self, component.getName(), type);
        if (type.equals(Type.DOUBLE_TYPE) || type.equals(Type.FLOAT_TYPE)) {
            code.valueOf(type);
            return Type.getType(Object.class);
        }
        return type;
    }
}
