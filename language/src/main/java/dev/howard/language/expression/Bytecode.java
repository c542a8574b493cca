package dev.howard.language.expression;

import static java.lang.constant.ConstantDescs.CD_double;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import dev.howard.model.ModelException;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** Makes a hidden class of some routines. Only numbers go into it: no text of a model does, and so none can become code or a name. */
final class Bytecode {
    private static final ClassDesc SELF = ClassDesc.of(Bytecode.class.getPackageName() + ".Generated");
    private static final ClassDesc BASE = ClassDesc.of(Compiled.class.getName());
    private static final ClassDesc OP = ClassDesc.of(Op.class.getName());
    private static final ClassDesc MATH = ClassDesc.of(Math.class.getName());
    private static final ClassDesc DOUBLES = CD_double.arrayType();
    private static final MethodTypeDesc BINARY = MethodTypeDesc.of(CD_double, CD_double, CD_double);
    private static final MethodTypeDesc ROUTINE = MethodTypeDesc.of(CD_double, DOUBLES, DOUBLES, CD_int);
    private static final MethodTypeDesc PART = MethodTypeDesc.of(CD_double, DOUBLES);

    // The parameters of a routine.
    private static final int SLOTS = 0;
    private static final int OUT = 1;
    private static final int COUNT = 2;

    /** The large expressions that have a method of their own, in the order of their numbers. */
    private final List<Expr> parts = new ArrayList<>();

    private final IdentityHashMap<Expr, Integer> numbers = new IdentityHashMap<>();

    /** What is generated. */
    abstract static class Compiled {
        abstract double run(int routine, double[] slots, double[] out, int count);
    }

    private Bytecode() {}

    /** The routines have the numbers from {@code first} on. */
    static Compiled of(List<List<Statement>> routines, int first) {
        try {
            byte[] bytes = ClassFile.of().build(SELF, type -> new Bytecode().define(type, routines, first));
            Class<?> made =
                    MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass();
            return (Compiled) made.getDeclaredConstructor().newInstance();
        } catch (IllegalArgumentException e) {
            throw new ModelException(
                    "an expression has more different numbers than a class of the JVM holds, about 30,000; make it smaller",
                    e);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("the generated class cannot be used", e);
        }
    }

    private void define(ClassBuilder type, List<List<Statement>> routines, int first) {
        type.withSuperclass(BASE).withFlags(ClassFile.ACC_FINAL);
        type.withMethodBody(
                INIT_NAME,
                MTD_void,
                0,
                code -> code.aload(0).invokespecial(BASE, INIT_NAME, MTD_void).return_());
        type.withMethodBody(
                "run", ROUTINE.insertParameterTypes(0, CD_int), 0, code -> dispatch(code, first, routines.size()));
        for (int k = 0; k < routines.size(); k++) {
            List<Statement> statements = routines.get(k);
            type.withMethodBody("r" + (first + k), ROUTINE, ClassFile.ACC_STATIC, code -> routine(code, statements));
        }
        // A part may find further parts.
        for (int k = 0; k < parts.size(); k++) {
            Expr part = parts.get(k);
            type.withMethodBody(
                    "p" + k,
                    PART,
                    ClassFile.ACC_STATIC,
                    code -> inline(code, part).dreturn());
        }
    }

    private static void dispatch(CodeBuilder code, int first, int count) {
        List<SwitchCase> cases = new ArrayList<>();
        for (int number = first; number < first + count; number++) {
            cases.add(SwitchCase.of(number, code.newLabel()));
        }
        code.aload(2).aload(3).iload(4).iload(1).tableswitch(cases.getFirst().target(), cases);
        for (SwitchCase each : cases) {
            code.labelBinding(each.target())
                    .invokestatic(SELF, "r" + each.caseValue(), ROUTINE)
                    .dreturn();
        }
    }

    private void routine(CodeBuilder code, List<Statement> statements) {
        for (Statement statement : statements) {
            switch (statement.kind()) {
                case RETURN -> {
                    value(code, statement.expr()).dreturn();
                    return;
                }
                case STORE ->
                    value(code.aload(OUT).loadConstant(statement.number()), statement.expr())
                            .dastore();
                case LIST -> {
                    Label skip = code.newLabel();
                    jump(code, statement.expr(), false, skip);
                    code.aload(OUT)
                            .iload(COUNT)
                            .loadConstant((double) statement.number())
                            .dastore()
                            .iinc(COUNT, 1)
                            .labelBinding(skip);
                }
            }
        }
        code.iload(COUNT).i2d().dreturn();
    }

    /** Pushes a value. */
    private CodeBuilder value(CodeBuilder code, Expr expr) {
        if (expr.weight <= Expr.MAX_INLINE_WEIGHT) {
            return inline(code, expr);
        }
        if (numbers.putIfAbsent(expr, parts.size()) == null) {
            parts.add(expr);
        }
        return code.aload(SLOTS).invokestatic(SELF, "p" + numbers.get(expr), PART);
    }

    private CodeBuilder inline(CodeBuilder code, Expr expr) {
        return switch (expr.op) {
            case CONSTANT -> code.loadConstant(expr.value);
            case SLOT -> code.aload(SLOTS).loadConstant((int) expr.value).daload();
            case IF, NOT, AND, OR, EQUAL, UNEQUAL, LESS, AT_MOST -> choice(code, expr);
            case ADD -> operands(code, expr).dadd();
            case SUBTRACT -> operands(code, expr).dsub();
            case MULTIPLY -> operands(code, expr).dmul();
            case DIVIDE -> operands(code, expr).ddiv();
            case MIN -> operands(code, expr).invokestatic(MATH, "min", BINARY);
            case MAX -> operands(code, expr).invokestatic(MATH, "max", BINARY);
            default -> operands(code.getstatic(OP, expr.op.name(), OP), expr).invokevirtual(OP, "apply", BINARY);
        };
    }

    /** Pushes two. */
    private CodeBuilder operands(CodeBuilder code, Expr expr) {
        return value(value(code, expr.operands.get(0)), expr.operands.size() == 1 ? Expr.ZERO : expr.operands.get(1));
    }

    /** Pushes one of two values, or a truth. */
    private CodeBuilder choice(CodeBuilder code, Expr expr) {
        boolean truth = expr.op != Op.IF;
        Label otherwise = code.newLabel();
        Label end = code.newLabel();
        if (truth) {
            test(code, expr, false, otherwise);
        } else {
            jump(code, expr.operands.get(0), false, otherwise);
        }
        value(code, truth ? Expr.TRUE : expr.operands.get(1)).goto_(end).labelBinding(otherwise);
        return value(code, truth ? Expr.FALSE : expr.operands.get(2)).labelBinding(end);
    }

    /** Goes to a label if a condition has some truth. */
    private void jump(CodeBuilder code, Expr condition, boolean when, Label target) {
        if (condition.weight <= Expr.MAX_INLINE_WEIGHT) {
            test(code, condition, when, target);
        } else {
            jumpByValue(code, condition, when, target);
        }
    }

    private void jumpByValue(CodeBuilder code, Expr condition, boolean when, Label target) {
        value(code, condition).dconst_0().dcmpg().branch(when ? Opcode.IFNE : Opcode.IFEQ, target);
    }

    /** The same in line. A comparison with NaN gives 1, and so is false but for inequality. */
    private void test(CodeBuilder code, Expr condition, boolean when, Label target) {
        switch (condition.op) {
            case NOT -> jump(code, condition.operands.get(0), !when, target);
            case AND, OR -> {
                boolean decisive = condition.op == Op.OR;
                Label after = code.newLabel();
                jump(code, condition.operands.get(0), decisive, when == decisive ? target : after);
                jump(code, condition.operands.get(1), when, target);
                code.labelBinding(after);
            }
            case EQUAL -> operands(code, condition).dcmpg().branch(when ? Opcode.IFEQ : Opcode.IFNE, target);
            case UNEQUAL -> operands(code, condition).dcmpg().branch(when ? Opcode.IFNE : Opcode.IFEQ, target);
            case LESS -> operands(code, condition).dcmpg().branch(when ? Opcode.IFLT : Opcode.IFGE, target);
            case AT_MOST -> operands(code, condition).dcmpg().branch(when ? Opcode.IFLE : Opcode.IFGT, target);
            default -> jumpByValue(code, condition, when, target);
        }
    }
}
