package dev.howard.language;

import dev.howard.io.data.Model;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.store.IndexedMdp;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Selects states by an expression in PRISM's syntax, such as {@code stock < 5 & weather = rain}, in any model. */
public final class Conditions {
    private Conditions() {}

    /**
     * The model with a label for each of some texts that is an expression, and neither a label nor a state. The text is the label's name.
     *
     * @throws ModelException if such an expression has a fault
     */
    public static Model labelling(Model model, Collection<String> texts) {
        Mdp<String, String> mdp = model.mdp();
        Map<String, BitSet> labels = new LinkedHashMap<>(IndexedMdp.of(mdp).labels);
        for (String text : texts) {
            if (!labels.containsKey(text) && !mdp.states().contains(text) && isExpression(text, model)) {
                labels.put(text, DeepStack.run(() -> select(model, text)));
            }
        }
        return labels.size() == mdp.labels().size()
                ? model
                : model.with(IndexedMdp.of(mdp).labelled(labels));
    }

    /** Anything else is more likely a misspelt state, and gets the message for that. */
    private static boolean isExpression(String text, Model model) {
        return text.chars().anyMatch(each -> "=<>!&|\"".indexOf(each) >= 0)
                || model.variables().names().contains(text)
                || (model.variables().values() instanceof Labelling.Parts parts
                        && parts.source().scope().has(text));
    }

    private static BitSet select(Model model, String text) {
        if (model.variables().values() instanceof Labelling.Parts parts) {
            // Its scope works names out as they are needed.
            synchronized (parts.source().scope()) {
                return parts.space()
                        .where(List.of(parts.source().condition(text)))
                        .getFirst();
            }
        }
        TextValuations valuations = new TextValuations(model);
        return valuations.where(List.of(valuations.condition(text))).getFirst();
    }
}
