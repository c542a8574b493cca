package dev.howard.io.table;

import java.util.List;
import java.util.Locale;

/** What a column can mean, and the names that it goes by: in lower case, with nothing but letters and digits. */
enum Column {
    STATE("state from s fromstate statefrom currentstate source idstatefrom", "states obs observation observations"),
    ACTION("action a decision choice idaction", "actions act"),
    NEXT_STATE(
            "nextstate to next tostate stateto statenext newstate successor destination s' s2 snext sprime idstateto",
            "sp nexts nextstates nextobs obsnext newobs nextobservation nextobservations"),
    PROBABILITY(
            "probability prob p pr chance transitionprobability probabilities",
            "probabilitypercent probabilitypct probabilityin probpct"),
    REWARD("reward rewards r payoff profit", "rew"),
    COST("cost costs", ""),
    TERMINAL("terminal done terminated isterminal isdone terminates end ends", "terminals dones terminations"),
    VALUE("value v", ""),
    // These give a model another form.
    DURATION("duration", ""),
    RATE("rate", ""),
    REWARD_RATE("rewardrate", ""),
    COST_RATE("costrate", ""),
    DISCOUNT("discount discountfactor", ""),
    STEP("step", ""),
    PROBABILITY_LOW("probabilitylow probabilitylower probabilitymin problow plow", ""),
    PROBABILITY_HIGH("probabilityhigh probabilityupper probabilitymax probhigh phigh", ""),

    // The rest are for logs with a row for each visit.
    ID("id", "episode trajectory run patient subject user customer session unit"),
    TIME("time", "t step timestep timestamp date datetime period visit day week month year"),
    TRUNCATED("truncated", "truncation truncations timeout timeouts");

    /** Best first: its own name, its usual other names, and those that count only if the table has none of these. */
    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    final List<List<String>> names;

    Column(String usual, String rare) {
        List<String> first = List.of(usual.split(" "));
        names = List.of(first.subList(0, 1), first, rare.isEmpty() ? List.of() : List.of(rare.split(" ")));
    }

    String title() {
        return name().toLowerCase(Locale.ROOT);
    }
}
