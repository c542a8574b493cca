package dev.howard.iterate;

import dev.howard.kernel.Team;
import dev.howard.method.Evaluation;
import dev.howard.method.Method;
import dev.howard.method.Round;
import dev.howard.method.Status;

/**
 * How a solve is to proceed, and who does and watches the work.
 *
 * @param sweeps the sweeps in a round of {@link Method#MODIFIED}
 * @param reported whether its rounds are the caller's business, and count towards the caller's limit
 */
public record Run(Method method, Evaluation evaluation, int sweeps, Team team, Monitor monitor, boolean reported) {
    /** For work that must be finished even after a limit was reached. */
    public static Run unlimited(Team team) {
        return new Run(
                Method.AUTO, Evaluation.AUTO, 1, team, new Monitor(Long.MAX_VALUE, Long.MAX_VALUE, round -> {}), false);
    }

    /** For work that the caller did not ask for by name: as fast as possible, and unseen. */
    public Run auxiliary() {
        return new Run(Method.AUTO, Evaluation.AUTO, sweeps, team, monitor, false);
    }

    public Run unreported() {
        return new Run(method, evaluation, sweeps, team, monitor, false);
    }

    public void report(Round round) {
        if (reported) {
            monitor.record(round);
        }
    }

    /** Whether a limit has been reached. The {@link Monitor} then knows the {@link Status}. */
    public boolean mustStop() {
        return monitor.isOutOfTime() || (reported && monitor.isOutOfRounds());
    }
}
