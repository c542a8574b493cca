package dev.howard.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.howard.io.data.Model;
import dev.howard.io.data.ReadOptions;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.Outcome;
import dev.howard.model.Payout;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LogsTest extends InTempFolder {

    private Model fit(String log) throws IOException {
        return Models.fit(write("log.csv", log), ReadOptions.DEFAULT, 1).model();
    }

    @ParameterizedTest
    @ValueSource(strings = {"s,a,r,sp,done", "observations,actions,rewards,next_observations,terminals"})
    void eachRewardStaysAnOutcome(String header) throws IOException {
        Path log = write("log.csv", header + "\na,bet,100,a,0\na,bet,-100,a,0\na,bet,100,a,0\na,bet,7,a,1");
        Models.write(Models.fit(log, ReadOptions.DEFAULT, 1), folder.resolve("model.csv"));
        assertThat(Models.read(folder.resolve("model.csv")).mdp().payouts("a", "bet"))
                .containsExactly(
                        new Payout<>(new Outcome<>("a", 0.5, false), 100),
                        new Payout<>(new Outcome<>("a", 0.25, false), -100),
                        new Payout<>(new Outcome<>("a", 0.25, true), 7));
    }

    @ParameterizedTest
    @ValueSource(strings = {"pandas-visits.csv", "pandas-visits.parquet"})
    void visitsFollowEachOtherByIdAndTime(String name) {
        Model model = Models.fit(Written.file(name), ReadOptions.DEFAULT, 1).model();
        assertThat(model.mdp().payouts("good", "run"))
                .containsExactly(
                        new Payout<>(new Outcome<>("worn", 0.5, false), 12),
                        new Payout<>(new Outcome<>("good", 0.5, false), 8));
        assertThat(model.mdp().outcomes("worn", "fix")).containsExactly(new Outcome<>("good", 1, false));
        assertThat(String.join("\n", model.notes()))
                .contains("same machine_id", "not marked as terminal: 1", "not evenly spaced");
    }

    @Test
    void aSlipOfCaseIsNoted() throws IOException {
        assertThat(fit("id,date,state,action\n1,2024/01/31,a,x\n1,2024/02/01,a,X\n1,2024/02/02,a,x")
                        .notes())
                .anyMatch(note -> note.contains("'x' and 'X'"));
    }

    @Test
    void anEpisodeEndsOrIsCutOff() throws IOException {
        Mdp<String, String> mdp = fit("obs,action,cost,terminals,timeouts\na,x,1,0,0\nb,x,2,1,0\na,x,9,0,1\nb,x,2,1,0")
                .mdp();
        assertThat(mdp.hasCosts()).isTrue();
        assertThat(mdp.payouts("a", "x")).containsExactly(new Payout<>(new Outcome<>("b", 1, false), 1));
        assertThat(mdp.outcomes("b", "x")).containsExactly(new Outcome<>(null, 1, true));
    }

    @Test
    void aLastVisitWithoutAnActionIsAnExitAndRewardsMayComeLater() throws IOException {
        Path log = write("log.csv", "id,time,state,action\n1,2024-02,dead,NA\n1,2024-01,ill,wait");
        Models.write(Models.fit(log, ReadOptions.DEFAULT, 1), folder.resolve("model.csv"));
        assertThat(folder.resolve("model.csv"))
                .hasContent("state,action,next_state,probability,terminal,count\nill,wait,dead,1,false,1\ndead,,,,,");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "id,time,state,action~1,1,a,x~1,1,a,x|line 3 has the same id and time as line 2",
                "id,time,state,action~1,1,a,x~1,2,a,~1,3,a,x|line 3: the action is missing",
                "id,time,state,action~1,1,a,x~1,2,NA,x|the state is NA",
                "id,time,state,action,reward~1,1,a,x,~1,2,a,x,1|line 2: the reward is missing",
                "id,date,state,action~1,01/02/2024,a,x|cannot be put in order",
                "cow,time,state,action~1,1,a,x~2,2,a,x|a column id",
                "patient_id,ward_id,state,action~1,1,a,x|could both say whose visit",
                "state,action,next_state,reward~a,x,NA,1|the next_state is NA"
            })
    void whatIsInDoubtIsRefused(String log, String cause) {
        assertThatThrownBy(() -> fit(log.replace('~', '\n')))
                .isInstanceOf(ModelException.class)
                .hasMessageContaining(cause);
    }
}
