// The rows of the table. Defaults are part of the public contract, and saved results are keyed by the differences
// from them: never change one.
#include <algorithm>

#include "core/models/model.hpp"
#include "core/study/settings.hpp"

namespace descent {
namespace {

using Kind = Setting::Kind;
using Group = Setting::Group;
using Options = const FitOptions&;
using Given = const Value&;

double real(Given value) {
    const auto* number = std::get_if<double>(&value);
    return number != nullptr ? *number : 0;
}
int whole(Given value) {
    return static_cast<int>(real(value));
}
bool flag(Given value) {
    return std::get<bool>(value);
}
bool is(Given value, std::string_view word) {
    const auto* text = std::get_if<std::string>(&value);
    return text != nullptr && *text == word;
}
std::vector<double> list(Given value) {
    if (std::holds_alternative<std::string>(value)) return {};
    return std::holds_alternative<double>(value) ? std::vector{real(value)} : std::get<std::vector<double>>(value);
}

bool among(Options o, std::initializer_list<std::string_view> names) {
    return std::ranges::find(names, o.model) != names.end();
}
bool index(Options o) {
    return o.model == "single-index";
}
bool learns_link(Options o) {
    return index(o) && !o.index.known_link;
}
bool refits(Options o) {
    return learns_link(o) && o.index.refit != Refit::off;
}
bool refits_fresh(Options o) {
    return refits(o) && o.index.refit == Refit::fresh;
}
bool is_ntk(Options o) {
    return o.model == "ntk";
}
bool uses_truth(Options o) {
    return !is_ntk(o) || o.pseudo_truth == PseudoTruth::off;
}
bool descends(Options o) {
    return index(o) || o.model == "network" || (is_ntk(o) && o.solver != Method::exact);
}
bool has_norm(Options o) {
    return among(o, {"fourier", "linear"});
}
bool has_ridge(Options o) {
    return o.model != "network" && !(has_norm(o) && o.norm == Norm::l1) && (!index(o) || learns_link(o));
}

std::vector<std::string> model_names() {
    std::vector<std::string> names;
    for (const Model& model : models()) names.push_back(model.name);
    return names;
}

// clang-format off
std::vector<Setting> problem_rows() {
    return {
        {.key = "truth", .name = "Formula", .symbol = "f",
         .help = "The function to learn, in u (the hidden direction, x1), x1 … xd, and theta on the circle.",
         .kind = Kind::formula, .group = Group::truth, .fallback = "u^2", .read_by = uses_truth,
         .apply = [](FitOptions& o, Given v) { o.problem.truth.formula = std::get<std::string>(v); }},
        {.key = "truth_as", .name = "Formula gives", .symbol = "f or g",
         .help = "Whether the formula is the truth f, or the g from which paper A's Definition 1 builds it. In g, delta is a point mass at u = 1.",
         .kind = Kind::choice, .group = Group::truth, .fallback = "f", .words = {"f", "g"}, .read_by = uses_truth,
         .apply = [](FitOptions& o, Given v) { o.problem.truth.given_as_g = is(v, "g"); }},
        {.key = "drop_below", .name = "Drop below", .symbol = "s",
         .help = "Removes the Hermite (or harmonic) degrees below this one from the truth.",
         .kind = Kind::whole, .group = Group::truth, .fallback = 0.0, .range = {0, 40}, .usual = {0, 6},
         .read_by = uses_truth, .apply = [](FitOptions& o, Given v) { o.problem.truth.drop_below = whole(v); }},
        {.key = "normalize", .name = "Normalize", .symbol = "‖f‖ = 1",
         .help = "Scales the truth to null risk 1, after drop_below.",
         .kind = Kind::flag, .group = Group::truth, .fallback = false, .read_by = uses_truth,
         .apply = [](FitOptions& o, Given v) { o.problem.truth.normalize = flag(v); }},
        {.key = "inputs", .name = "Inputs", .symbol = "x",
         .help = "The law of the inputs: uniform on the unit sphere, or standard Gaussian.",
         .kind = Kind::choice, .group = Group::data, .fallback = "sphere", .words = {"sphere", "gaussian"},
         .apply = [](FitOptions& o, Given v) { o.problem.truth.space.law = is(v, "sphere") ? InputLaw::sphere : InputLaw::gaussian; }},
        {.key = "d", .name = "Dimension", .symbol = "d", .help = "The number of coordinates of an input.",
         .kind = Kind::whole, .group = Group::data, .fallback = 2.0, .range = {2, 1e4}, .usual = {2, 100},
         .logarithmic = true, .apply = [](FitOptions& o, Given v) { o.problem.truth.space.d = whole(v); }},
        {.key = "n", .name = "Samples", .symbol = "n", .help = "The number of training samples.",
         .kind = Kind::whole, .group = Group::data, .fallback = 50.0, .range = {1, 1e8}, .usual = {2, 5000},
         .logarithmic = true,
         .read_by = [](Options o) { return !index(o) || !o.index.population || refits_fresh(o) || o.problem.noise_kind == NoiseKind::norm; },
         .apply = [](FitOptions& o, Given v) { o.problem.n = whole(v); }},
        {.key = "noise", .name = "Noise", .symbol = "σ", .help = "The size of the Gaussian noise on the training labels.",
         .kind = Kind::real, .group = Group::data, .fallback = 0.0, .range = {0, 1e6}, .usual = {1e-3, 3},
         .logarithmic = true, .apply = [](FitOptions& o, Given v) { o.problem.noise = real(v); }},
        {.key = "noise_kind", .name = "Noise is", .symbol = "σ or ‖ε‖",
         .help = "sd: the deviation of each label. norm: the noise vector is rescaled to exactly this length.",
         .kind = Kind::choice, .group = Group::data, .fallback = "sd", .words = {"sd", "norm"},
         .apply = [](FitOptions& o, Given v) { o.problem.noise_kind = is(v, "sd") ? NoiseKind::sd : NoiseKind::norm; }},
        {.key = "test_points", .name = "Test points", .symbol = "", .help = "The size of the test set.",
         .kind = Kind::whole, .group = Group::data, .fallback = 4096.0, .range = {1, 1e7}, .usual = {100, 1e5},
         .logarithmic = true, .apply = [](FitOptions& o, Given v) { o.problem.test_points = whole(v); }},
    };
}

std::vector<Setting> model_rows() {
    return {
        {.key = "model", .name = "Model", .symbol = "", .help = "What is fitted to the data.",
         .kind = Kind::choice, .group = Group::curve, .fallback = "ntk", .words = model_names(),
         .apply = [](FitOptions& o, Given v) { o.model = std::get<std::string>(v); }},
        {.key = "p", .name = "Width", .symbol = "p", .help = "The number of neurons or features (paper B's N).",
         .kind = Kind::whole, .group = Group::curve, .fallback = 100.0, .range = {1, 1e8}, .usual = {1, 1e5},
         .logarithmic = true, .read_by = [](Options o) { return o.model != "ntk-infinite" && (!index(o) || learns_link(o)); },
         .apply = [](FitOptions& o, Given v) { o.p = whole(v); }},
        {.key = "ridge", .name = "Ridge", .symbol = "λ", .help = "The weight of ‖w‖² beside the mean squared error.",
         .kind = Kind::real, .group = Group::curve, .fallback = 0.0, .range = {0, 1e12}, .usual = {1e-10, 1},
         .logarithmic = true, .tunable = true, .single_index_fallback = 1e-4, .read_by = has_ridge,
         .apply = [](FitOptions& o, Given v) { o.ridge = real(v); o.index.ridges = list(v); }},
        {.key = "norm", .name = "Least norm", .symbol = "ℓ2 or ℓ1",
         .help = "Which norm is least among the weights that fit the data exactly.",
         .kind = Kind::choice, .group = Group::curve, .fallback = "l2", .words = {"l2", "l1"}, .read_by = has_norm,
         .apply = [](FitOptions& o, Given v) { o.norm = is(v, "l1") ? Norm::l1 : Norm::l2; }},
        {.key = "bias", .name = "Bias", .symbol = "b",
         .help = "Gives the neurons a bias (paper A's Remark 2), with which odd degrees can be learned.",
         .kind = Kind::flag, .group = Group::curve, .fallback = false,
         .read_by = [](Options o) { return among(o, {"ntk", "ntk-infinite", "network", "random-features"}); },
         .apply = [](FitOptions& o, Given v) { o.bias = flag(v); }},
        {.key = "solver", .name = "Solver", .symbol = "",
         .help = "The exact least-norm fit, or gradient descent or SGD towards it (paper A's Lemma 6).",
         .kind = Kind::choice, .group = Group::advanced, .fallback = "exact", .words = {"exact", "gd", "sgd"},
         .read_by = is_ntk,
         .apply = [](FitOptions& o, Given v) { o.solver = is(v, "gd") ? Method::gd : is(v, "sgd") ? Method::sgd : Method::exact; }},
        {.key = "steps", .name = "Steps", .symbol = "T", .help = "The number of gradient steps.",
         .kind = Kind::whole, .group = Group::curve, .fallback = 2000.0, .range = {0, 1e9}, .usual = {1, 1e5},
         .logarithmic = true, .single_index_fallback = 10000.0, .read_by = descends,
         .apply = [](FitOptions& o, Given v) { o.steps = whole(v); }},
        {.key = "step_size", .name = "Step size", .symbol = "η",
         .help = "The length of a gradient step. auto is 1 over the largest curvature (0.25 for single-index); paper is 1/√p.",
         .kind = Kind::real, .group = Group::curve, .fallback = "auto", .range = {1e-12, 1e12}, .usual = {1e-3, 10},
         .logarithmic = true, .words = {"auto", "paper"}, .tunable = true, .single_index_fallback = 0.25,
         .read_by = descends,
         .apply = [](FitOptions& o, Given v) {
             o.step_rule = is(v, "auto") ? StepRule::automatic : is(v, "paper") ? StepRule::paper : StepRule::given;
             o.step_size = real(v);
             o.index.step_sizes = o.step_rule == StepRule::given ? list(v) : IndexOptions{}.step_sizes;
         }},
        {.key = "cutoff", .name = "Cutoff", .symbol = "",
         .help = "Without ridge, singular values below this share of the largest count as zero.",
         .kind = Kind::real, .group = Group::advanced, .fallback = 1e-12, .range = {0, 1}, .usual = {1e-15, 0.1},
         .logarithmic = true,
         .read_by = [](Options o) { return !descends(o) && o.model != "ntk-infinite" && (!has_ridge(o) || o.ridge == 0); },
         .apply = [](FitOptions& o, Given v) { o.cutoff = real(v); }},
        {.key = "pseudo_truth", .name = "Pseudo truth", .symbol = "g",
         .help = "Replaces the truth by one that this very network can express (paper A's Definition 2), from g = δ or g = 1.",
         .kind = Kind::choice, .group = Group::advanced, .fallback = "off", .words = {"off", "delta", "constant"},
         .read_by = is_ntk,
         .apply = [](FitOptions& o, Given v) { o.pseudo_truth = is(v, "off") ? PseudoTruth::off : is(v, "delta") ? PseudoTruth::delta : PseudoTruth::constant; }},
    };
}

std::vector<Setting> single_index_rows() {
    return {
        {.key = "step_ratio", .name = "Step ratio", .symbol = "η/η_c", .help = "The direction's step divided by the top layer's.",
         .kind = Kind::real, .group = Group::advanced, .fallback = 100.0, .range = {1e-6, 1e12}, .usual = {0.1, 1e4},
         .logarithmic = true, .read_by = learns_link, .apply = [](FitOptions& o, Given v) { o.index.step_ratio = real(v); }},
        {.key = "warmup", .name = "Warm-up", .symbol = "T₀", .help = "The steps in which only the direction moves.",
         .kind = Kind::whole, .group = Group::advanced, .fallback = 500.0, .range = {0, 1e9}, .usual = {1, 1e4},
         .logarithmic = true, .read_by = learns_link, .apply = [](FitOptions& o, Given v) { o.index.warmup = whole(v); }},
        {.key = "tau", .name = "Bias spread", .symbol = "τ", .help = "The deviation of the frozen random biases.",
         .kind = Kind::real, .group = Group::advanced, .fallback = 2.0, .range = {0, 1e4}, .usual = {0.1, 20},
         .logarithmic = true, .read_by = learns_link, .apply = [](FitOptions& o, Given v) { o.index.tau = real(v); }},
        {.key = "refit", .name = "Refit", .symbol = "",
         .help = "The final ridge fit of the top layer (Procedure 2): on the same data, on fresh data, or off.",
         .kind = Kind::choice, .group = Group::advanced, .fallback = "same", .words = {"same", "fresh", "off"},
         .read_by = learns_link,
         .apply = [](FitOptions& o, Given v) { o.index.refit = is(v, "same") ? Refit::same : is(v, "fresh") ? Refit::fresh : Refit::off; }},
        {.key = "refit_ridge", .name = "Refit ridge", .symbol = "λ′",
         .help = "The ridge of the refit. schedule is the value that paper B's Proposition 6.3 prescribes.",
         .kind = Kind::real, .group = Group::advanced, .fallback = 1e-7, .range = {0, 1e12}, .usual = {1e-10, 1},
         .logarithmic = true, .words = {"schedule"}, .tunable = true, .read_by = refits,
         .apply = [](FitOptions& o, Given v) { o.index.refit_ridges = list(v); }},
        {.key = "refit_n", .name = "Refit samples", .symbol = "n′", .help = "The number of samples in a fresh refit.",
         .kind = Kind::whole, .group = Group::advanced, .fallback = "n", .range = {1, 1e8}, .usual = {10, 1e5},
         .logarithmic = true, .words = {"n"}, .read_by = refits_fresh,
         .apply = [](FitOptions& o, Given v) { o.index.refit_n = whole(v); }},
        {.key = "refit_p", .name = "Refit width", .symbol = "p′", .help = "The number of neurons in a fresh refit.",
         .kind = Kind::whole, .group = Group::advanced, .fallback = "p", .range = {1, 1e8}, .usual = {1, 1000},
         .logarithmic = true, .words = {"p"}, .read_by = refits_fresh,
         .apply = [](FitOptions& o, Given v) { o.index.refit_p = whole(v); }},
        {.key = "start_nonzeros", .name = "Sparse start", .symbol = "N₀",
         .help = "How many top weights start away from zero (Procedure 1); 0 gives the dense Gaussian start.",
         .kind = Kind::whole, .group = Group::advanced, .fallback = 0.0, .range = {0, 1e8}, .usual = {0, 100},
         .read_by = learns_link, .apply = [](FitOptions& o, Given v) { o.index.start_nonzeros = whole(v); }},
        {.key = "start_norm", .name = "Start norm", .symbol = "ρ", .help = "The length of the sparse start's top weights.",
         .kind = Kind::real, .group = Group::advanced, .fallback = 1.0, .range = {0, 1e6}, .usual = {0.01, 100},
         .logarithmic = true, .read_by = [](Options o) { return learns_link(o) && o.index.start_nonzeros > 0; },
         .apply = [](FitOptions& o, Given v) { o.index.start_norm = real(v); }},
        {.key = "smoothing", .name = "Smoothing", .symbol = "ρ",
         .help = "Below 1, the smoothed ReLU of paper B's Appendix F, which trains far more slowly.",
         .kind = Kind::real, .group = Group::advanced, .fallback = 1.0, .range = {0, 1}, .usual = {0.1, 1},
         .read_by = learns_link, .apply = [](FitOptions& o, Given v) { o.index.smoothing = real(v); }},
        {.key = "population", .name = "Population loss", .symbol = "n = ∞", .help = "Trains on infinitely many samples.",
         .kind = Kind::flag, .group = Group::advanced, .fallback = false, .read_by = index,
         .apply = [](FitOptions& o, Given v) { o.index.population = flag(v); }},
        {.key = "train_biases", .name = "Train biases", .symbol = "b",
         .help = "A control: the biases move with the top layer instead of staying frozen.",
         .kind = Kind::flag, .group = Group::advanced, .fallback = false, .read_by = learns_link,
         .apply = [](FitOptions& o, Given v) { o.index.train_biases = flag(v); }},
        {.key = "known_link", .name = "Known link", .symbol = "f",
         .help = "A control: the true link is given, and only the direction is learned.",
         .kind = Kind::flag, .group = Group::advanced, .fallback = false, .read_by = index,
         .apply = [](FitOptions& o, Given v) { o.index.known_link = flag(v); }},
        {.key = "aligned_start", .name = "Aligned start", .symbol = "m > 0",
         .help = "Flips the starting signs to agree with the truth. It uses knowledge that a learner lacks.",
         .kind = Kind::flag, .group = Group::advanced, .fallback = false, .read_by = index,
         .apply = [](FitOptions& o, Given v) { o.index.aligned_start = flag(v); }},
        {.key = "tune_on", .name = "Tune on", .symbol = "",
         .help = "The data on which the best of listed values is chosen. The test set flatters the result.",
         .kind = Kind::choice, .group = Group::advanced, .fallback = "validation", .words = {"validation", "test"},
         .read_by = index,
         .apply = [](FitOptions& o, Given v) { o.index.tune_on = is(v, "test") ? TuneOn::test : TuneOn::validation; }},
    };
}
// clang-format on

}  // namespace

const std::vector<Setting>& settings() {
    static const std::vector<Setting> table = [] {
        std::vector<Setting> rows;
        for (const auto& part : {problem_rows(), model_rows(), single_index_rows()}) {
            rows.insert(rows.end(), part.begin(), part.end());
        }
        return rows;
    }();
    return table;
}

}  // namespace descent
