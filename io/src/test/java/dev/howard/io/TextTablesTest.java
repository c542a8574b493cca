package dev.howard.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.howard.io.data.Model;
import dev.howard.io.data.ReadOptions;
import dev.howard.model.Exits;
import dev.howard.model.Mdp;
import dev.howard.model.Outcome;
import dev.howard.model.Payout;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextTablesTest extends InTempFolder {
    private static final String HEADER = "state,action,next_state,probability,reward\n";

    @ParameterizedTest
    @CsvSource({
        "pandas-index.csv,column 1",
        "r-write-csv.csv,column 1",
        "r-write-csv2.csv,column 1",
        "r-write-table.txt,row names",
        "r-unquoted.tsv,row names"
    })
    void anIndexIsLeftOutWithANote(String name, String column) {
        Model model = Written.read(name);
        Written.assertIsTheMachine(model);
        assertThat(model.notes()).singleElement().asString().startsWith("columns not read: " + column);
    }

    @Test
    void aByteOrderMarkNamesUtf16() throws IOException {
        Written.assertIsTheMachine(Written.read("pandas-utf16.txt"));
        String text = Files.readString(Written.file("pandas-index.csv"));
        Written.assertIsTheMachine(
                Models.read(Files.writeString(folder.resolve("a.csv"), text, StandardCharsets.UTF_16)));
        Written.refusal(Files.writeString(folder.resolve("b.csv"), text, StandardCharsets.UTF_16LE))
                .hasMessageContaining("UTF-16LE");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"pandas-gaps.csv", "pandas-nan.csv", "r-na.csv", "pandas-gaps.parquet", "polars-nan.parquet"})
    void gapsChangeNoName(String name) {
        Written.assertIsTheWalk(Written.read(name));
        Written.assertIsTheWalk(
                Models.read(Written.file(name), ReadOptions.DEFAULT.withExits(Exits.DECLARED.inferring())));
    }

    @ParameterizedTest
    @ValueSource(strings = {",0", ".00"})
    void gapsMayHaveOtherDecimals(String zeros) throws IOException {
        String text = Files.readString(Written.file("pandas-gaps.csv"))
                .replace(',', ';')
                .replace(".0", zeros);
        Written.assertIsTheWalk(Models.read(write("a.csv", text)));
    }

    @Test
    void aRemarkThatIsReadAsAStateIsNoted() throws IOException {
        assertThat(Models.read(write("a.csv", HEADER + "end\na,x,end,1,1\nSource: made up"))
                        .notes())
                .singleElement()
                .asString()
                .endsWith("'Source: made up'");
    }

    @Test
    void partsOfStatesMayHaveGapsToo() throws IOException {
        Path file = write(
                "a.csv", "state_x,state_y,action,next_x,next_y,p,reward,done\n1,2,go,3.0,4.0,1,0,no\n3,4,go,,,1,5,yes");
        assertThat(Models.read(file).mdp().states()).containsExactly("(1,2)", "(3,4)");
    }

    @Test
    void numbersThatAllHaveRowsStayApart() throws IOException {
        Path file = write("a.csv", HEADER + "1,x,1.0,1,0\n1.0,x,01,1,0\n01,x,1,1,0");
        assertThat(Models.read(file).mdp().states()).containsExactly("1", "1.0", "01");
    }

    @Test
    void noOtherFormatTakesAMisspeltNumberForAnExit() throws IOException {
        Path file = write("a.json", "{\"1\": {\"go\": [[1, \"1.0\", 5, false]]}}");
        Written.refusal(file, ReadOptions.DEFAULT.withExits(Exits.DECLARED.inferring()))
                .hasMessageContainingAll("'1.0'", "known state is '1'");
    }

    @Test
    void naIsANameIfItIsQuotedOrHasRows() throws IOException {
        Written.assertIsTheMachine(Written.read("r-named-na.csv"), List.of("good", "NA", "broken"), "run", "fix", 0);
        Model bare = Models.read(write("a.csv", HEADER + "EU,NA,NA,1,1\nNA,x,EU,1,1"));
        assertThat(bare.mdp().outcomes("EU", "NA")).containsExactly(new Outcome<>("NA", 1, false));
        assertThat(bare.notes()).singleElement().asString().contains("called NA");
        Models.write(Models.read(write("b.csv", HEADER + "a,x,\"NA\",1,1\n\"NA\"")), folder.resolve("copy.csv"));
        assertThat(Models.read(folder.resolve("copy.csv")).mdp().states()).containsExactly("a", "NA");
    }

    @Test
    void aMissingValueIsNoState() throws IOException {
        ReadOptions inferring = ReadOptions.DEFAULT.withExits(Exits.DECLARED.inferring());
        Written.refusal(write("a.csv", HEADER + "a,x,NA,1,1"), inferring)
                .hasMessageContainingAll("line 2", "is NA, a missing value");
        String quoted = HEADER.replaceAll("\\w+", "\"$0\"");
        Written.refusal(write("b.csv", quoted + "NA,\"x\",\"a\",1,1\n\"a\",\"x\",\"a\",1,1"))
                .hasMessageContaining("the state is NA");
        assertThat(Models.read(write("c.csv", quoted + "\"a\",\"x\",\"a\",1,1\nNA,NA,NA,NA,NA"))
                        .mdp()
                        .states())
                .containsExactly("a");
    }

    @Test
    void equivalentSpellingsAreOneName() throws IOException {
        String composed = "us\u00E9";
        String decomposed = "use\u0301";
        Mdp<String, String> mixed = Models.read(write(
                        "a.csv",
                        HEADER
                                + "@,@,#,0.5,1\n#,#,@,0.5,1"
                                        .replace("@", decomposed)
                                        .replace("#", composed)))
                .mdp();
        assertThat(mixed.states()).containsExactly(composed);
        assertThat(mixed.actions()).containsExactly(composed);
        Mdp<String, String> alike = Models.read(write("b.csv", HEADER + "@,x,@,1,1".replace("@", decomposed)))
                .mdp();
        assertThat(alike.states()).containsExactly(decomposed);
        assertThat(alike.indexOf(composed)).isZero();
    }

    @ParameterizedTest
    @CsvSource({
        "Probability (%),25,75%,Profit (after 20% tax)",
        "prob [percent],25,75,Reward (%)",
        "Chance (after a 5% shock),0.25,0.75,reward"
    })
    void onlyProbabilitiesAreInPercentAndOnlyOnce(String title, String first, String second, String reward)
            throws IOException {
        Mdp<String, String> mdp = Models.read(write(
                        "a.csv",
                        "state,action,next_state,%s,%s\na,x,a,%s,8\na,x,b,%s,8\nb"
                                .formatted(title, reward, first, second)))
                .mdp();
        assertThat(mdp.outcomes("a", "x"))
                .containsExactly(new Outcome<>("a", 0.25, false), new Outcome<>("b", 0.75, false));
        assertThat(mdp.reward("a", "x")).isEqualTo(8);
    }

    @Test
    void unreadColumnsAreNamedInBothTables() throws IOException {
        Path rewards = write("r.csv", "state,action,reward,tax\na,x,1,2");
        Path moves = write("m.csv", "state,downtime,action,next_state,probability,,who\na,2,x,a,1,,me");
        assertThat(Models.read(moves, ReadOptions.DEFAULT.withRewards(rewards.toString()))
                        .notes())
                .containsExactly("columns not read: downtime, who", "r.csv: columns not read: tax");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "parquet"})
    void aTableKeepsTheRewardOfEachOutcome(String ending) throws IOException {
        Model bet = Models.read(write("a.csv", HEADER + "a,bet,a,0.5,100\na,bet,a,0.5,-100"));
        Path copy = folder.resolve("copy." + ending);
        assertThat(Models.write(bet, copy)).isEmpty();
        assertThat(Models.read(copy).mdp().payouts("a", "bet"))
                .extracting(Payout::reward)
                .containsExactly(100.0, -100.0);
        assertThat(Models.write(bet, folder.resolve("copy.npz"))).anyMatch(loss -> loss.contains("expected reward"));
    }

    @ParameterizedTest
    @CsvSource({"dead,", "wron,worn", "Well,well", "10,10.0", "11,"})
    void onlyANearNameIsSuggested(String slip, String meant) throws IOException {
        Written.refusal(write("a.csv", HEADER + "well,x,worn,1,0\nworn,x,10.00,1,0\n10.00,x,@,1,0".replace("@", slip)))
                .message()
                .satisfies(message -> assertThat(
                                message.contains("nearest known state is '" + (meant == null ? "" : meant)))
                        .isEqualTo(meant != null));
    }

    @ParameterizedTest
    @CsvSource({
        "polars.pq,a.csv,a Parquet file", "pandas-merged.xlsx,a.csv,Excel workbook",
                "numpy-ssa.npz,a.txt,a NumPy archive",
        "octave-dense.mat,a.npz,a MATLAB file", "r.rds,a.csv,an R data file", "prism.umb,a.tra,a tar archive",
        "octave-text.mat,a.mat,save -v7", "pandas-index.csv,a.xlsx,this is text",
                "pandas-index.csv,a.parquet,this is text"
    })
    void aFileOfAnotherKindIsNamed(String source, String name, String kind) throws IOException {
        Written.refusal(Files.copy(Written.file(source), folder.resolve(name)))
                .hasMessageContaining(kind)
                .hasMessageNotContaining("encoding");
    }
}
