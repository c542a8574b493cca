package dev.howard.io.table;

import java.util.List;
import java.util.Locale;

/** What a column can mean, and the names that it goes by: in lower case, with nothing but letters and digits. */
enum Column {
    STATE("state", "from", "s", "fromstate", "statefrom", "currentstate", "source", "idstatefrom"),
    ACTION("action", "a", "decision", "choice", "idaction"),
    NEXT_STATE(
            "nextstate",
            "to",
            "next",
            "tostate",
            "stateto",
            "statenext",
            "newstate",
            "successor",
            "destination",
            "s'",
            "s2",
            "snext",
            "sprime",
            "idstateto"),
    PROBABILITY("probability", "prob", "p", "pr", "chance", "transitionprobability", "probabilities"),
    REWARD("reward", "rewards", "r", "payoff", "profit"),
    COST("cost", "costs"),
    TERMINAL("terminal", "done", "terminated", "isterminal", "isdone", "terminates", "end", "ends"),
    VALUE("value", "v");

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    final List<String> names;

    Column(String... names) {
        this.names = List.of(names);
    }

    String title() {
        return name().toLowerCase(Locale.ROOT);
    }
}
