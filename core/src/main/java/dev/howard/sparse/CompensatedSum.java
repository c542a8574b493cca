package dev.howard.sparse;

/** A sum that keeps what each addition rounds away (Knuth's two-sum), so that its error does not grow with its length. */
public final class CompensatedSum {
    private double sum;
    private double lost;

    public void add(double term) {
        double next = sum + term;
        lost += roundedAway(sum, term, next);
        sum = next;
    }

    /** Adds {@code weight * (one - other)}, with what the difference and the product round away. */
    public void addTimesDifference(double weight, double one, double other) {
        double difference = one - other;
        double product = weight * difference;
        add(product);
        lost += Math.fma(weight, difference, -product) + weight * roundedAway(one, -other, difference);
    }

    private static double roundedAway(double one, double other, double sum) {
        double added = sum - one;
        return (one - (sum - added)) + (other - added);
    }

    public double value() {
        return sum + lost;
    }
}
