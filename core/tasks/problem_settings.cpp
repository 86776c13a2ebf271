#include "core/tasks/problem_settings.hpp"

#include "core/base/text/spelling.hpp"

namespace descent {

namespace {

/// In the order of the enumeration Redraw.
const std::vector<std::string>& redraw_words() {
    static const std::vector<std::string> words = {"all", "samples", "noise", "weights"};
    return words;
}

}  // namespace

std::vector<Setting> problem_settings() {
    using enum Setting::Kind;
    using Group = Setting::Group;
    constexpr Setting::Stated always = Setting::Stated::always;
    std::vector<std::string> laws;
    std::vector<std::string> descriptions;
    for (const TaskKind& kind : task_kinds()) {
        for (const Choice& choice : kind.inputs) {
            laws.push_back(choice.key);
            descriptions.push_back(choice.help);
        }
    }
    // clang-format off
    std::vector<Setting> out = {
        {.key = "truth", .name = "Formula", .symbol = "f",
         .help = "The function to learn, as a formula in x, or in x1 … xd for several inputs. u is the same as x1.",
         .kind = formula, .group = Group::truth, .fallback = "u^2", .stated = always},
        {.key = "truth_as", .name = "Formula gives", .symbol = "f or g",
         .help = "Whether the formula is the truth f, or the weights g from which Ju et al.'s Definition 1 builds it.",
         .kind = choice, .group = Group::truth, .fallback = "f", .words = {"f", "g"},
         .choices = {{"f", "the truth f"}, {"g", "the weights g"}}},
        {.key = "drop_below", .name = "Drop below", .symbol = "s",
         .help = "Removes the truth's Hermite (or harmonic) degrees below this one.",
         .kind = whole, .group = Group::truth, .fallback = 0.0, .range = {0, 40}, .usual = {0, 6}},
        {.key = "normalize", .name = "Normalize", .symbol = "‖f‖ = 1",
         .help = "Scales the truth to mean square 1, after drop_below.",
         .kind = flag, .group = Group::truth, .fallback = false},
        {.key = "inputs", .name = "Inputs", .symbol = "x",
         .help = "The inputs: " + joined(descriptions, "; ") + ".",
         .kind = choice, .group = Group::data, .fallback = laws.front(), .words = laws, .stated = always},
        {.key = "d", .name = "Dimension", .symbol = "d", .help = "The number of coordinates of an input.",
         .kind = whole, .group = Group::data, .fallback = 2.0, .range = {1, 1e4}, .usual = {2, 100},
         .logarithmic = true, .stated = always},
        {.key = "decay", .name = "Decay", .symbol = "α",
         .help = "Gives coordinate k of Gaussian inputs the variance k^−decay.",
         .kind = real, .group = Group::data, .fallback = 0.0, .range = {0, 20}, .usual = {0, 4}, .rare = true},
        {.key = "n", .name = "Samples", .symbol = "n", .help = "The number of training samples.",
         .kind = whole, .group = Group::data, .fallback = 50.0, .range = {1, 1e8}, .usual = {2, 5000},
         .logarithmic = true, .stated = always, .of_random_samples = true, .quick_sweep_end = 500},
        {.key = "samples", .name = "Own samples",
         .help = "Your own training set, as rows [x1, …, xd, y]. n and the noise are then not used.",
         .kind = rows, .group = Group::data, .fallback = NumberRows(), .range = {-1e12, 1e12}},
        {.key = "noise", .name = "Noise", .symbol = "σ",
         .help = "The size of the Gaussian noise on the training labels.",
         .kind = real, .group = Group::data, .fallback = 0.0, .range = {0, 1e6}, .usual = {1e-3, 3},
         .logarithmic = true, .stated = always, .of_random_samples = true, .aliases = {"sigma"},
         .symbol_for = [](const Problem& p) -> std::string { return p.noise_kind == NoiseKind::norm ? "‖ε‖" : "σ"; }},
        {.key = "noise_kind", .name = "Noise size", .symbol = "σ or ‖ε‖",
         .help = "Whether noise is each label's standard deviation (sd), or the length of the whole noise vector "
                 "(norm).",
         .kind = choice, .group = Group::data, .fallback = "sd", .words = {"sd", "norm"},
         .choices = {{"sd", "noise per label"}, {"norm", "noise in total"}}, .of_random_samples = true, .rare = true},
        {.key = "test_points", .name = "Test points", .help = "The size of the test set; of data, at most a fifth of the rows.",
         .kind = whole, .group = Group::data, .fallback = 4096.0, .range = {1, 1e7}, .usual = {100, 1e5},
         .logarithmic = true, .stated = always, .rare = true},
        {.key = "redraw", .name = "Runs differ in",
         .help = "What differs between runs. Everything else stays as in run 0, including the test set.",
         .kind = choice, .group = Group::data, .fallback = "all", .words = redraw_words(),
         .choices = {{"all", "everything"}, {"samples", "the samples only"}, {"noise", "the noise only"},
                     {"weights", "the weights only"}},
         .label_phrases = {{"all", "all redrawn"}, {"samples", "samples redrawn"}, {"noise", "noise redrawn"},
                           {"weights", "weights redrawn"}}, .rare = true},
    };
    // clang-format on
    for (const TaskKind& kind : task_kinds()) {
        for (const Setting& setting : kind.settings) out.emplace_back(setting).of_one_task = true;
    }
    return out;
}

const TaskKind& task_kind_of(const std::string& inputs) {
    return *std::ranges::find_if(
        task_kinds(), [&](const TaskKind& kind) { return std::ranges::count(kind.inputs, inputs, &Choice::key) > 0; });
}

Problem read_problem(const SettingReader& read, const Demands& demands) {
    const auto task = task_kind_of(read.word("inputs")).read(read, read.when(demands.truth));
    const NumberRows samples = read.when(demands.own_samples && task->takes_own_samples()).rows("samples");
    const SettingReader random = read.when(samples.empty());
    const SettingReader noise = random.when(task->takes_noise());
    const NoiseKind noise_kind = noise.word("noise_kind") == "norm" ? NoiseKind::norm : NoiseKind::sd;
    return {
        .task = task,
        // A norm is spread over n labels, so n then decides the noise too.
        .n = samples.empty() ? read.when(demands.sample_size || noise_kind == NoiseKind::norm).whole("n")
                             : samples.size(),
        .noise = noise.real("noise"),
        .noise_kind = noise_kind,
        .test_points = read.when(!task->tests_on_the_rest() && !task->has_own_test_set()).whole("test_points"),
        .label_noise = random.when(task->may_have_classes()).real("label_noise"),
        .plain_classes = demands.plain_classes,
        .validates = demands.validation,
        .redraw = static_cast<Redraw>(std::ranges::find(redraw_words(), read.word("redraw")) - redraw_words().begin()),
        .subsample = read.when(demands.subsample).real("subsample"),
        .samples = samples};
}

}  // namespace descent
