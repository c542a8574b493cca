package dev.howard.language;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Models of the tests' own. */
final class Texts {
    /** A message gets through with 0.5 by the cheap line and 0.9 by the dear one, in up to N tries. */
    static final String RETRY = """
            mdp
            const int N;
            const double good = 0.9;
            formula left = N - tries;
            module sender
              tries : [0..N];
              [cheap] !got & left > 0 -> (tries'=tries+1);
              [dear] !got & left > 0 -> (tries'=tries+1);
            endmodule
            module line
              got : bool init false;
              [cheap] true -> 0.5 : (got'=true) + 0.5 : true;
              [dear] true -> good : (got'=true) + 1-good : true;
            endmodule
            label "over" = got | left = 0;
            rewards "money" [cheap] true : 1; [dear] true : 3; endrewards
            rewards "tries" true : tries; endrewards
            """;

    /** A fair walk between 0 and 10, from 3. */
    static final String WALK = """
            dtmc
            module walk
              x : [0..10] init 3;
              [] x > 0 & x < 10 -> (x'=x+1);
              [] x > 0 & x < 10 -> (x'=x-1);
            endmodule
            """;

    /** Arrivals at the rate 1 and service at 2, with room for 3. */
    static final String QUEUE = """
            ctmc
            module queue
              n : [0..3];
              [come] n < 3 -> 1 : (n'=n+1);
              [go] n > 0 -> 4 : (n'=n-1);
            endmodule
            module server
              [go] true -> 0.5 : true;
            endmodule
            rewards "length" true : n; endrewards
            rewards "served" [go] true : 1; endrewards
            """;

    static final String DOUBT = """
            mdp
            module m
              s : [0..2];
              [bold] s=0 -> [0.2,0.9] : (s'=1) + [0.1,0.8] : (s'=2);
              [safe] s=0 -> [0.4,0.6] : (s'=1) + [0.4,0.6] : (s'=2);
            endmodule
            """;

    /** Each step, one automaton throws 1 or 2, and at a later level the other adds that up, until 3. */
    static final String RELAY = """
            {"jani-version": 1, "name": "relay", "type": "mdp", "actions": [{"name": "pass"}],
             "constants": [{"name": "N", "type": "int"}],
             "functions": [{"name": "capped", "type": "int", "parameters": [{"name": "v", "type": "int"}],
                            "body": {"op": "min", "left": "v", "right": "N"}}],
             "variables": [{"name": "sum", "type": {"kind": "bounded", "base": "int", "lower-bound": 0, "upper-bound": "N"}, "initial-value": 0},
                           {"name": "thrown", "type": "int", "transient": true, "initial-value": 0},
                           {"name": "done", "type": "bool", "transient": true, "initial-value": false}],
             "automata": [
               {"name": "die", "locations": [{"name": "l"}], "initial-locations": ["l"], "edges": [
                 {"location": "l", "action": "pass", "destinations": [
                   {"location": "l", "probability": {"exp": 0.5}, "assignments": [{"ref": "thrown", "value": 1}]},
                   {"location": "l", "probability": {"exp": 0.5}, "assignments": [{"ref": "thrown", "value": 2}]}]}]},
               {"name": "adder", "locations": [{"name": "on"}, {"name": "off", "transient-values": [{"ref": "done", "value": true}]}],
                "initial-locations": ["on"], "edges": [
                 {"location": "on", "action": "pass", "guard": {"exp": {"op": "<", "left": "sum", "right": "N"}}, "destinations": [
                   {"location": "on", "assignments": [{"ref": "sum", "index": 1,
                     "value": {"op": "call", "function": "capped", "args": [{"op": "+", "left": "sum", "right": "thrown"}]}}]}]},
                 {"location": "on", "guard": {"exp": {"op": "=", "left": "sum", "right": "N"}}, "destinations": [{"location": "off"}]}]}],
             "system": {"elements": [{"automaton": "die"}, {"automaton": "adder"}], "syncs": [{"synchronise": ["pass", "pass"], "result": "pass"}]},
             "properties": [
               {"name": "points", "expression": {"op": "filter", "fun": "values", "states": {"op": "initial"},
                 "values": {"op": "Emax", "exp": "thrown", "accumulate": ["steps"], "reach": "done"}}},
               {"name": "exactly", "expression": {"op": "Pmax", "exp": {"op": "F", "exp": "done",
                 "reward-bounds": [{"exp": "thrown", "accumulate": ["steps"], "bounds": {"upper": 3}}]}}}]}
            """;

    private Texts() {}

    static Specification named(String name, Path folder) {
        return switch (name) {
            case "retry" -> of(RETRY, folder).set("N", 3);
            case "walk" -> of(WALK, folder);
            case "queue" -> of(QUEUE, folder);
            case "doubt" -> of(DOUBT, folder);
            default -> of(RELAY, folder).set("N", 3);
        };
    }

    static Specification of(String text, Path folder) {
        try {
            return Specification.of(
                    Files.writeString(folder.resolve(text.startsWith("{") ? "m.jani" : "m.prism"), text));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
