package dev.howard.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParseResult;

/**
 * Describes a command to picocli, and passes on what the user gave. picocli could read all this from annotations, but
 * that takes it longer than the JVM takes to start.
 */
final class Options {
    private final CommandSpec spec = CommandSpec.wrapWithoutInspection(this);
    private final Subcommand task;
    private final List<Runnable> deliveries = new ArrayList<>();

    private Options(Subcommand task) {
        this.task = task;
        spec.interpolateVariables(false).version("howard " + version());
        spec.usageMessage().sortOptions(false).abbreviateSynopsis(true);
        spec.addOption(OptionSpec.builder("-h", "--help")
                .usageHelp(true)
                .order(Integer.MAX_VALUE - 1)
                .description("Show this help message and exit.")
                .build());
        spec.addOption(OptionSpec.builder("-V", "--version")
                .versionHelp(true)
                .order(Integer.MAX_VALUE)
                .description("Print version information and exit.")
                .build());
    }

    static CommandLine of(Subcommand task) {
        Options options = new Options(task);
        task.declare(options);
        return new CommandLine(options.spec);
    }

    /** Runs the command that was parsed, with the values that were given. */
    static int run(ParseResult parsed) throws IOException {
        Options options = (Options) (parsed.hasSubcommand() ? parsed.subcommand() : parsed)
                .commandSpec()
                .userObject();
        options.deliveries.forEach(Runnable::run);
        return options.task.run();
    }

    /** Says what the command does, with some lines that show it in use. */
    void describe(String description, String... examples) {
        spec.usageMessage().description(description);
        if (examples.length > 0) {
            spec.usageMessage()
                    .footerHeading(examples.length == 1 ? "%nExample:%n" : "%nExamples:%n")
                    .footer("  " + String.join("%n  ", examples));
        }
    }

    /** The next argument that no option names. */
    void argument(String label, boolean required, String description, Consumer<String> taker) {
        add(
                PositionalParamSpec.builder()
                        .index(Integer.toString(spec.positionalParameters().size()))
                        .arity(required ? "1" : "0..1")
                        .required(required)
                        .paramLabel(label)
                        .type(String.class)
                        .description(description)
                        .build(),
                taker);
    }

    /** An option without a value, such as {@code --trace}. */
    void flag(String usage, String description, Consumer<Boolean> taker) {
        add(option(usage, description).type(boolean.class).build(), taker);
    }

    /** A flag that {@code --no-} in front turns round. */
    void negatable(String usage, String description, Consumer<Boolean> taker) {
        add(option(usage, description).type(Boolean.class).negatable(true).build(), taker);
    }

    /** An option with a value, whose usage reads like {@code --discount G} or {@code -o --output FILE}. */
    <T> void value(String usage, Class<T> type, String description, Consumer<T> taker) {
        add(option(usage, description).type(type).build(), taker);
    }

    void text(String usage, String description, Consumer<String> taker) {
        value(usage, String.class, description, taker);
    }

    /** An option whose value may be left out, and is then empty. */
    void optional(String usage, String description, Consumer<String> taker) {
        add(option(usage, description).type(String.class).arity("0..1").build(), taker);
    }

    void required(String usage, String description, Consumer<String> taker) {
        add(option(usage, description).type(String.class).required(true).build(), taker);
    }

    /** An option that may be repeated. */
    void list(String usage, String description, Consumer<List<String>> taker) {
        add(texts(usage, description).build(), taker);
    }

    /** An option that must be given, and whose values commas separate. */
    void requiredList(String usage, String description, Consumer<List<String>> taker) {
        add(texts(usage, description).splitRegex(",").required(true).build(), taker);
    }

    /** An option that may be repeated, with values such as {@code size=4}. */
    void map(String usage, String description, Consumer<Map<String, String>> taker) {
        add(
                option(usage, description)
                        .type(Map.class)
                        .auxiliaryTypes(String.class, String.class)
                        .build(),
                taker);
    }

    private OptionSpec.Builder texts(String usage, String description) {
        return option(usage, description).type(List.class).auxiliaryTypes(String.class);
    }

    private OptionSpec.Builder option(String usage, String description) {
        int label = usage.lastIndexOf(' ');
        OptionSpec.Builder option = label < 0
                ? OptionSpec.builder(usage)
                : OptionSpec.builder(usage.substring(0, label).split(" ")).paramLabel(usage.substring(label + 1));
        return option.description(description).order(deliveries.size());
    }

    private <T> void add(ArgSpec argument, Consumer<T> taker) {
        spec.add(argument);
        deliveries.add(() -> {
            T value = argument.getValue();
            if (value != null) {
                taker.accept(value);
            }
        });
    }

    /** A named module has its version in its descriptor, and the class path in the jar's manifest. */
    private static String version() {
        Module module = Options.class.getModule();
        return module.isNamed()
                ? module.getDescriptor().rawVersion().orElseThrow()
                : Options.class.getPackage().getImplementationVersion();
    }
}
