package dev.howard.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.howard.io.base.Numerals;
import dev.howard.io.base.Output;
import dev.howard.io.data.Model;
import dev.howard.io.data.ReadOptions;
import dev.howard.io.data.Variables;
import dev.howard.model.Exits;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CheckersTest extends InTempFolder {
    private static final ReadOptions REACH =
            new ReadOptions(StandardCharsets.UTF_8, Exits.DECLARED, false, Optional.empty(), false, Optional.empty());

    private static double rewardOfFixing(String name, String structure) {
        return Models.read(Written.file(name), ReadOptions.DEFAULT.withRewards(structure))
                .mdp()
                .reward("2", "fix");
    }

    @ParameterizedTest
    @ValueSource(strings = {"prism.tra", "prism.drn", "prism.umb", "storm.drn", "storm.umb"})
    void aStructureIsFoundByNameBesideOneWithout(String name) {
        assertThat(rewardOfFixing(name, "time")).isEqualTo(3);
        assertThat(rewardOfFixing(name, "energy")).isEqualTo(20);
        Written.refusal(Written.file(name)).hasMessageContainingAll("time", "energy", "--rewards");
    }

    @ParameterizedTest
    @ValueSource(strings = {"prism.tra", "prism.drn", "prism.umb"})
    void numbersFollowTheSource(String name) {
        assertThat(Stream.of("1", "2", "3").map(number -> rewardOfFixing(name, number)))
                .containsExactly(3.0, 0.0, 20.0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"storm.drn", "storm.umb"})
    void stormKeepsNoOrderSoNumbersAreRefused(String name) {
        Written.refusal(Written.file(name), ReadOptions.DEFAULT.withRewards("3"))
                .hasMessageContaining("order");
    }

    @ParameterizedTest
    @ValueSource(strings = {"prism.tra", "prism.umb", "storm.umb"})
    void readsTheVariables(String name) {
        Variables variables = Models.read(Written.file(name), REACH).variables();
        assertThat(variables.names()).containsExactlyInAnyOrder("wear", "mended", "debt");
        assertThat(Stream.of("wear", "mended", "debt")
                        .map(variable -> variables
                                .values()
                                .apply(2)
                                .get(variables.names().indexOf(variable))))
                .containsExactly("2", "true", "-2");
    }

    @Test
    void aChainHasRewardsByAction() throws IOException {
        assertThat(Written.read("chain.tra").mdp().reward("0", "0")).isEqualTo(6);
        Path file = Files.copy(Written.file("chain.tra"), folder.resolve("a.tra"));
        write("a.trew", "2 1\n0 1 2\n");
        Written.refusal(file).hasMessageContainingAll("a.trew", "UMB");
        write("a.trew", "2 1\n0 1 2 b\n");
        assertThat(Models.read(file).mdp().reward("0", "0")).isEqualTo(1);
        write("a.trew", "2 1\n1 0 2\n");
        Written.refusal(file).hasMessageContaining("no such transition");
    }

    @Test
    void readsStormsExplicitFilesAsStormDoes() {
        Mdp<String, String> mdp = Written.read("explicit.tra").mdp();
        Mdp<String, String> storms = Written.read("explicit.drn").mdp();
        for (String state : Written.NUMBERS) {
            assertThat(mdp.actions(state)).isEqualTo(storms.actions(state));
            mdp.actions(state)
                    .forEach(action ->
                            assertThat(mdp.outcomes(state, action)).isEqualTo(storms.outcomes(state, action)));
        }
        assertThat(List.of(mdp.select("init"), mdp.select("broken")))
                .containsExactly(storms.select("init"), storms.select("broken"));
        assertThat(List.of(mdp.reward("0", "0"), mdp.reward("1", "1"), mdp.reward("2", "0")))
                .containsExactly(10.0, 6.0, 20.0);
    }

    @Test
    void readsADrnThatIsTheOneMemberOfAnArchive() throws IOException {
        Path file = folder.resolve("a.drn.gz");
        try (TarArchiveOutputStream tar =
                new TarArchiveOutputStream(new GZIPOutputStream(Files.newOutputStream(file)))) {
            tar.putArchiveEntry(new TarArchiveEntry(Written.file("explicit.drn"), "a.drn"));
            Files.copy(Written.file("explicit.drn"), tar);
            tar.closeArchiveEntry();
        }
        assertThat(Models.read(file).mdp().reward("0", "0")).isEqualTo(10);
    }

    @ParameterizedTest
    @ValueSource(strings = {"hidden.tra", "hidden.drn", "hidden.umb"})
    void aPomdpMustBeAskedFor(String name) {
        Written.refusal(Written.file(name)).hasMessageContaining("--fully-observed");
        Mdp<String, String> mdp = Models.read(Written.file(name), ReadOptions.DEFAULT.observingFully())
                .mdp();
        assertThat(mdp.reward("0", "go")).isEqualTo(3);
        assertThat(mdp.starts()).containsExactly("0");
    }

    @Test
    void rewardsMayFollowLabelsAndNamesWithSpaces() throws IOException {
        Mdp<String, String> mdp = Models.read(write(
                        "a.drn",
                        "@type: MDP\n@nr_states\n1\n@model\nstate 0 init \"a b\" x:1 [3]\naction go: on [4]\n0 : 1"))
                .mdp();
        assertThat(mdp.labels()).containsExactly("init", "a b", "x:1");
        assertThat(mdp.reward("0", "go: on")).isEqualTo(7);
    }

    @Test
    void aDeadlockKeepsItsStateRewardAndStateZeroIsTheStart() throws IOException {
        write("a.srew", "2 1\n1 5\n");
        Mdp<String, String> mdp =
                Models.read(write("a.tra", "2 1 1\n0 0 1 1\n")).mdp();
        assertThat(mdp.reward("1", "0")).isEqualTo(5);
        assertThat(mdp.starts()).containsExactly("0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"tra", "drn", "umb", "csv"})
    void aModelWithoutRewardsIsNotWorthZeroEvenOnceConverted(String ending) throws IOException {
        Path bare = write("a.tra", "1 1 1\n0 0 0 1\n");
        Written.refusal(bare).hasMessageContaining("no rewards");
        Path copy = folder.resolve("copy." + ending);
        Models.write(Models.read(bare, REACH), copy);
        Written.refusal(copy).hasMessageContaining("reward");
        assertThat(Models.read(copy, REACH).rewards().read()).isFalse();
    }

    @Test
    void prismIsGivenIdentifiersAndStates() throws IOException {
        Model model = Models.read(
                write(
                        "a.csv",
                        "state_max,state_ok,action,next_max,next_ok,p,reward,done\n-1,true,min,-1,true,1,0\n-1,true,_min,,,1,0,yes\n-1,true,a b,-1,true,1,0"));
        assertThat(Models.write(model, folder.resolve("copy.tra")))
                .anyMatch(loss -> loss.contains("'min' is now _min_2"));
        assertThat(Models.read(folder.resolve("copy.tra")).mdp().actions("0")).containsExactly("_min_2", "_min", "a_b");
        assertThat(folder.resolve("copy.sta"))
                .hasContent("# States\n(_max,ok,ended)\n0:(-1,true,false)\n1:(-1,true,true)");
    }

    @Test
    void aRationalTooSmallForADoubleIsNotZero() {
        assertThatThrownBy(() -> Numerals.ratio(BigInteger.ONE, BigInteger.TEN.pow(400)))
                .isInstanceOf(ModelException.class)
                .hasMessageContaining("1e-400");
    }

    @Test
    void filesThatBelongTogetherAreWrittenAllOrNone() {
        Map<Path, Output.Writing<Path>> files = new LinkedHashMap<>();
        files.put(folder.resolve("a.lab"), draft -> Files.writeString(draft, "whole"));
        files.put(folder.resolve("a.tra"), draft -> {
            Files.writeString(draft, "half");
            throw new IOException("No space left on device");
        });
        assertThatThrownBy(() -> Output.files(files)).hasMessageContainingAll("a.tra", "No space");
        assertThat(folder).isEmptyDirectory();
    }
}
