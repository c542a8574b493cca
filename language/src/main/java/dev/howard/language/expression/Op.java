package dev.howard.language.expression;

/** What an {@link Expr} does. */
public enum Op {
    CONSTANT,
    SLOT,
    IF,
    NOT,
    AND,
    OR,
    EQUAL,
    UNEQUAL,
    LESS,
    AT_MOST,
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    MIN,
    MAX,
    /** Of whole numbers, as is the next. Both refuse a result that a double would round. */
    WHOLE_MULTIPLY,
    WHOLE_POWER,
    POWER,
    MOD,
    LOG,
    FLOOR,
    CEIL,
    ROUND,
    TRUNCATE,
    ABS,
    SIGN;

    private static final double MAX_WHOLE = 0x1p53;

    /**
     * The result from the values of its one or two operands.
     *
     * @throws ArithmeticException if it has none
     */
    public double apply(double a, double b) {
        return switch (this) {
            case CONSTANT, SLOT, IF, AND, OR -> throw new IllegalStateException(this + " evaluates its own operands");
            case NOT -> 1 - a;
            case EQUAL -> a == b ? 1 : 0;
            case UNEQUAL -> a != b ? 1 : 0;
            case LESS -> a < b ? 1 : 0;
            case AT_MOST -> a <= b ? 1 : 0;
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / b;
            case MIN -> Math.min(a, b);
            case MAX -> Math.max(a, b);
            case WHOLE_MULTIPLY -> whole(a * b);
            case WHOLE_POWER -> wholePower(a, b);
            case POWER -> Math.pow(a, b);
            case MOD -> mod(a, b);
            case LOG -> log(a, b);
            case FLOOR -> whole(Math.floor(a));
            case CEIL -> whole(Math.ceil(a));
            case ROUND -> (double) Math.round(whole(a));
            case TRUNCATE -> (double) (long) whole(a);
            case ABS -> Math.abs(a);
            case SIGN -> Math.signum(a);
        };
    }

    /** Adding 0 turns -0 into 0. */
    private static double whole(double number) {
        if (!(Math.abs(number) < MAX_WHOLE)) {
            throw new ArithmeticException("the result is " + number + ", and a whole number must be below 2^53");
        }
        return number + 0.0;
    }

    private static double wholePower(double base, double exponent) {
        if (exponent < 0) {
            throw new ArithmeticException(
                    "a whole number has a negative exponent; write the base with a decimal point");
        }
        return whole(Math.pow(base, exponent));
    }

    private static double mod(double number, double modulus) {
        if (!(modulus > 0)) {
            throw new ArithmeticException("the modulus is " + Type.REAL.write(modulus) + ", and must be above 0");
        }
        return number == (double) (long) number && modulus == (double) (long) modulus
                ? (double) Math.floorMod((long) number, (long) modulus)
                : number - modulus * Math.floor(number / modulus);
    }

    private static double log(double number, double base) {
        return base > 0 && base != 1 && base < Double.POSITIVE_INFINITY
                ? Math.log(number) / Math.log(base)
                : Double.NaN;
    }
}
