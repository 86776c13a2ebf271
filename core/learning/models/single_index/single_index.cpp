// Bietti et al.'s model: its settings, and what it needs and costs.
#include "core/learning/models/single_index/single_index.hpp"

#include <fmt/format.h>

#include "core/learning/losses/loss.hpp"
#include "core/learning/models/single_index/population.hpp"
#include "core/tasks/formula/ground_truth.hpp"

namespace descent {
namespace {

std::vector<Setting> index_settings() {
    using enum Setting::Kind;
    constexpr Setting::Group advanced = Setting::Group::advanced;
    // clang-format off
    return {
        {.key = "step_ratio", .name = "Step ratio", .symbol = "η/η_c",
         .help = "The direction's step size divided by the top layer's.",
         .kind = real, .group = advanced, .fallback = SingleIndexModel::usual_step_ratio, .range = {1e-6, 1e12},
         .usual = {0.1, 1e4}, .logarithmic = true},
        {.key = "warmup", .name = "Warm-up", .symbol = "T₀",
         .help = "The number of first steps in which only the direction moves.",
         .kind = whole, .group = advanced, .fallback = 500.0, .range = {0, 1e9}, .usual = {1, 1e4},
         .logarithmic = true},
        {.key = "tau", .name = "Bias spread", .symbol = "τ", .help = "The standard deviation of the frozen biases.",
         .kind = real, .group = advanced, .fallback = 2.0, .range = {0, 1e4}, .usual = {0.1, 20}, .logarithmic = true},
        {.key = "refit", .name = "Refit",
         .help = "The final ridge fit of the top layer: on the same samples, on new ones, or none.",
         .kind = choice, .group = advanced, .fallback = "same", .words = {"same", "fresh", "off"},
         .choices = {{"same", "refit on the same data"}, {"fresh", "refit on fresh data"}, {"off", "no refit"}}},
        {.key = "refit_ridge", .name = "Refit ridge", .symbol = "λ′",
         .help = "The refit's ridge. schedule follows Bietti et al.'s Proposition 6.3.",
         .kind = real, .group = advanced, .fallback = 1e-7, .range = {0, 1e12}, .usual = {1e-10, 1},
         .logarithmic = true, .words = {"schedule"}, .stated = Setting::Stated::unless_zero},
        {.key = "refit_n", .name = "Refit samples", .symbol = "n′", .help = "The number of samples in a fresh refit.",
         .kind = whole, .group = advanced, .fallback = "n", .range = {1, 1e8}, .usual = {10, 1e5},
         .logarithmic = true, .words = {"n"}, .words_are_keys = true},
        {.key = "refit_p", .name = "Refit width", .symbol = "p′", .help = "The number of neurons in a fresh refit.",
         .kind = whole, .group = advanced, .fallback = "p", .range = {1, 1e8}, .usual = {1, 1000},
         .logarithmic = true, .words = {"p"}, .words_are_keys = true},
        {.key = "start_nonzeros", .name = "Sparse start", .symbol = "N₀",
         .help = "How many top weights start away from zero. 0 means all.",
         .kind = whole, .group = advanced, .fallback = 0.0, .range = {0, 1e8}, .usual = {0, 100}},
        {.key = "start_norm", .name = "Start norm", .symbol = "ρ",
         .help = "The length of the top weights at the start, if start_nonzeros is above 0.",
         .kind = real, .group = advanced, .fallback = 1.0, .range = {0, 1e6}, .usual = {0.01, 100},
         .logarithmic = true},
        {.key = "smoothing", .name = "Smoothing", .symbol = "ρ",
         .help = "Below 1, uses the smoothed ReLU of Bietti et al.'s Appendix F.",
         .kind = real, .group = advanced, .fallback = 1.0, .range = {0, 1}, .usual = {0.1, 1}},
        {.key = "population", .name = "Population loss", .symbol = "n = ∞",
         .help = "Trains on infinitely many samples.", .kind = flag, .group = advanced, .fallback = false},
        {.key = "train_biases", .name = "Train biases", .symbol = "b",
         .help = "Trains the biases too, instead of keeping them frozen.",
         .kind = flag, .group = advanced, .fallback = false},
        {.key = "known_link", .name = "Known link", .symbol = "f",
         .help = "Gives the model the true link function, so that it learns only the direction.",
         .kind = flag, .group = advanced, .fallback = false},
        {.key = "aligned_start", .name = "Aligned start", .symbol = "m > 0",
         .help = "Flips the starting signs to agree with the truth, which a real learner could not do.",
         .kind = flag, .group = advanced, .fallback = false,
         .caveat = "The starting signs are aligned with the truth (aligned_start)."},
    };
    // clang-format on
}

}  // namespace

SingleIndexModel::SingleIndexModel(const SettingReader& read)
    : known_link(read.flag("known_link")),
      population(read.flag("population")),
      aligned_start(read.flag("aligned_start")),
      sampling(Sampling::from(read.when(!population))),
      step_size(read.when(read.number("step_size").has_value()).real("step_size")) {  // auto is the default.
    if (read.word("step_size") == "paper")
        read.refuse("step_size = paper is the step of the NTK paper, and does not apply to single-index: use a number");
    read_training(read);
    stable_below.reset();  // Its layers take steps of different sizes.
    scale_labels = read_scale_labels(read);

    const SettingReader link = read.when(!known_link);
    p = link.whole("p");
    // There is no leave-one-out formula for this model, so `best` stands for a list of ridges to tune.
    if (link.word("ridge") == "best") implied_lists["ridge"] = {1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 1e-1};
    const std::vector<double> ridges = implied_lists.empty() ? link.list("ridge") : implied_lists.at("ridge");
    ridge = ridges.front();
    step_ratio = link.real("step_ratio");
    warmup = link.whole("warmup");
    tau = link.real("tau");
    smoothing = link.real("smoothing");
    train_biases = link.flag("train_biases");
    start_nonzeros = link.whole("start_nonzeros");
    start_norm = link.when(start_nonzeros > 0).real("start_norm");

    refit = link.word("refit") == "same" ? Refit::same : link.word("refit") == "fresh" ? Refit::fresh : Refit::off;
    refit_ridges = link.when(refits()).list("refit_ridge");
    const SettingReader fresh = link.when(refit == Refit::fresh);
    if (const auto samples = fresh.number("refit_n")) refit_n = static_cast<int>(*samples);
    refit_p = static_cast<int>(fresh.number("refit_p").value_or(p));
    step_sizes = read.list("step_size");
    if (step_sizes.empty()) step_sizes = {step_size};
    descents = static_cast<double>(step_sizes.size() * ridges.size());
    reads_tuning = true;

    if (!known_link && warmup > 0) milestones = {{warmup, "End of warm-up"}};
    while_training = {{"refit", std::string("off")}};
    trains_on_samples = !population && !sampling.online;
    reads_sample_size = trains_on_samples || refit == Refit::fresh;
    if (refit_ridges.empty()) chooses = {"refit_ridge"};
    input_copies = 1;
    shared_direction = for_theory();
}

std::string SingleIndexModel::why_not_applicable(const Problem& problem) const {
    const bool gaussian_link = problem.standard_normal() && problem.has_link();
    if (problem.task->classes() > 0 && (population || known_link || refit_ridges.empty()))
        return "population, known_link and refit_ridge = schedule work only for regression, not for classes";
    if (refits() && !loss->quadratic && loss->exact_path == nullptr)
        return "this loss has no exact fit: set refit to off";
    if (start_nonzeros > p)
        return fmt::format("start_nonzeros = {} is more than the number of neurons: lower it, or raise p",
                           start_nonzeros);
    if ((population || known_link) && !loss->quadratic) return "population and known_link need the squared loss";
    if (population && !gaussian_link)
        return "the population loss needs Gaussian inputs and a truth that depends only on u";
    if (population && train_biases)
        return "the population loss needs frozen biases: turn off train_biases or population";
    if (aligned_start && problem.space() == nullptr)
        return "aligned_start needs a true direction, and this task has none: turn it off";
    if (known_link && !problem.has_link()) return "known_link needs a truth that depends only on u";
    if (refit_ridges.empty() && (!gaussian_link || !shared_direction->approximation_exponent)) {
        return "refit_ridge = schedule needs Gaussian inputs, a truth that depends only on u, and tau above 1";
    }
    return sampling.why_not_applicable(problem);
}

// After online training, a refit on "the same data" uses the samples of the last steps.
int SingleIndexModel::refit_samples(const Problem& problem) const {
    if (!sampling.online || refit == Refit::fresh) return refit_n.value_or(problem.n);
    const int size = sampling.size(problem);
    return size * std::clamp(steps.value_or(0), 1, std::max(1, 4096 / size));
}

double SingleIndexModel::refit_rows(const Problem& problem) const {
    const double samples = std::max(problem.n, refit_samples(problem));
    return smoothing < 1 || !loss->quadratic ? samples : std::min(samples, 2.0 * std::max(p, refit_p) + 2);
}

double SingleIndexModel::cost(const Problem& problem, int steps_left) const {
    const double n = sampling.size(problem);
    const double step = population                          ? 2e-7 * p + 2e-10 * p * p
                        : smoothing < 1 || !loss->quadratic ? 2e-8 * n * p
                                                            : n * (2e-9 + 8e-11 * problem.d()) + 8e-9 * p;
    return descents * (steps_left * (2e-7 + step + sampling.cost(problem)) + solve_cost(refit_rows(problem), p));
}

double SingleIndexModel::memory(const Problem& problem) const {
    const double width = std::max(p, refit_p);
    const double fresh = refit == Refit::fresh || sampling.online ? refit_samples(problem) : 0;
    const double inputs = (problem.d() + 4.0) * (4.0 * problem.n + 8 * (fresh + problem.test_points));
    const double series = population || aligned_start ? 40 * width * (width + population_degree) : 0;
    const double rows = refit_rows(problem);
    const double system = refit == Refit::off ? 0 : 8 * width * rows + LeastSquares::memory(rows, width);
    const double states = descents * static_cast<double>(refit_ridges.size() + 2);
    return sampling.memory(problem) + inputs + series + system + states * 8 * (3 * width + problem.d());
}

double SingleIndexModel::parameters(const Problem& problem) const {
    return (known_link ? 0 : p * (train_biases ? 2.0 : 1.0)) + problem.d() - 1;
}

Model single_index_model() {
    return {.key = "single-index",
            .name = "Single-index",
            .help = "All neurons share one trained direction and keep their random biases (Bietti et al.).",
            .group = Model::special_networks,
            .called = "the single-index network",
            .read = read_as<SingleIndexModel>,
            .settings = index_settings(),
            .main_settings = {"p", "steps", "step_size"},
            .defaults = {{"ridge", 1e-4}, {"steps", 10000.0}, {"step_size", SingleIndexModel::usual_step}},
            .shared_settings = {"steps"},
            .tunes = {"steps", "step_size", "ridge", "refit_ridge"},
            .one_solver_tunes = true,
            .reports = {&metric::correlation, &metric::weight_norm, &metric::test_mse_before_refit},
            .arrays = {"neurons", "trained", "direction"},
            .when_trained = "the single-index network"};
}

}  // namespace descent
