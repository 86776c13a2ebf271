#include "core/figure/theory_curves.hpp"

#include <algorithm>

#include "core/numerics/memo.hpp"
#include "core/study/memory.hpp"
#include "core/study/statistics.hpp"
#include "core/study/summary.hpp"
#include "core/study/trial.hpp"
#include "core/theory/spectrum.hpp"

namespace descent {
namespace {

struct Context {
    const Study& study;
    const Cell& cell;
    const FitOptions& options;
    const std::stop_token& stop;

    [[nodiscard]] bool sphere() const { return options.problem.space().law == InputLaw::sphere; }
    [[nodiscard]] bool own_truth() const { return options.pseudo_truth == PseudoTruth::off; }
    [[nodiscard]] bool ntk() const { return options.model == "ntk" || options.model == "ntk-infinite"; }
};

double null_risk(const Context& c) {
    return c.own_truth() ? ground_truth(c.options.problem.truth)->moments().null_risk : NAN;
}

double error_floor(const Context& c) {
    const bool relu = c.ntk() || c.options.model == "network" || c.options.model == "random-features";
    if (!relu || c.options.bias || !c.sphere() || !c.own_truth()) return NAN;
    return spectrum_of(c.options.problem.truth, c.stop)->unlearnable_power;
}

double gaussian_features(const Context& c) {
    return gaussian_feature_risk(c.options).value_or(NAN);
}

double eigenvalue_bound(const Context& c) {
    if (!c.ntk() || !c.sphere() || c.options.bias) return NAN;
    return least_eigenvalue_bound(c.options.problem.n, c.options.problem.space().d).value_or(NAN);
}

double chance(const Context& c) {
    return c.options.model == "single-index" ? 1 / std::sqrt(c.options.problem.space().d) : NAN;
}

/// The options of the infinitely wide NTK on this cell's problem.
Resolved infinite_twin(const Context& c) {
    Overrides point = point_of(c.study, c.cell.at);
    point["model"] = std::string("ntk-infinite");
    Resolved twin = c.study.resolved(c.cell.curve, point);
    twin.forget_unread();
    return twin;
}

double learning_curve(const Context& c) {
    if (!c.ntk() || !c.sphere() || !c.own_truth()) return NAN;
    static Memo<std::string, double> memo(256);
    return *memo.get(infinite_twin(c).signature(), [&] { return predicted_kernel_risk(c.options, c.stop); });
}

double infinite_limit(const Context& c) {
    if (c.options.model != "ntk" || !c.own_truth()) return NAN;
    const Resolved twin = infinite_twin(c);
    if (fit_memory(twin.options) > memory_budget() / 2) return NAN;
    static Memo<std::tuple<std::string, std::uint64_t, int>, std::vector<double>> memo(256);
    const auto errors = memo.get({twin.signature(), c.study.seed, c.study.runs}, [&] {
        std::vector<double> found;
        for (int run = 0; run < c.study.runs; ++run) {
            const Row row = Trial(c.study.seed, run, c.stop).fit(twin.options, {});
            found.push_back(row.status == Status::ok ? row.metrics[Metric::test_mse] : INFINITY);
        }
        return found;
    });
    const std::string& summary = summary_of(c.study, c.cell.curve);
    if (summary == "best") return std::ranges::min(*errors);
    return (summary == "mean" ? mean_and_deviation(*errors) : median_and_quartiles(*errors)).centre;
}

double approximation(const Context& c) {
    if (!has_landscape(c.options)) return NAN;
    std::vector<double> errors;
    for (int run = 0; run < std::min(c.study.runs, 9); ++run) {
        throw_if_stopped(c.stop);
        errors.push_back(approximation_error(c.options, c.study.seed, run));
    }
    return median_and_quartiles(errors).centre;
}

struct Recipe {
    std::string overlay;
    double (*value)(const Context&);
    std::string needs;
    bool slow = false;
};

const std::vector<Recipe>& recipes() {
    static const std::vector<Recipe> list = {
        {"null_risk", null_risk, ""},
        {"chance", chance, ""},
        {"lemma_40", eigenvalue_bound, "an NTK without bias on the sphere"},
        {"gaussian_features", gaussian_features,
         "the linear model with least ℓ2 norm, Gaussian inputs and a linear truth"},
        {"floor", error_floor, "ReLU neurons without bias, on the sphere", true},
        {"learning_curve", learning_curve, "an NTK on the sphere", true},
        {"limit", infinite_limit, "an ntk curve", true},
        {"approximation", approximation, "the single-index network, Gaussian inputs and a truth in u", true},
    };
    return list;
}

void add_guides(Theory& theory, const Recipe& recipe, const Study& study, const std::stop_token& stop) {
    const Plan& plan = *theory.plan;
    bool applies = false;
    std::vector<Guide> guides;
    for (int index = 0; index < std::ssize(plan.cells); ++index) {
        throw_if_stopped(stop);
        const Cell& cell = plan.cells[index];
        if (guides.empty() || guides.back().curve != cell.curve) guides.push_back({recipe.overlay, cell.curve});
        double value = NAN;
        try {
            if (plan.units[cell.unit].obstacle.empty())
                value = recipe.value({study, cell, plan.units[cell.unit].options, stop});
        } catch (const std::runtime_error& error) {
            if (std::ranges::count(theory.notes, error.what()) == 0) theory.notes.emplace_back(error.what());
        }
        guides.back().values.emplace_back(index, value);
        applies = applies || !std::isnan(value);
    }
    theory.guides.insert(theory.guides.end(), guides.begin(), guides.end());
    if (!applies && !recipe.needs.empty() && !plan.cells.empty()) {
        theory.notes.push_back(choice_named(overlays(), recipe.overlay, "").name + " does not apply: it needs " +
                               recipe.needs + ".");
    }
}

void add_landscapes(Theory& theory, const Study& study, const std::stop_token& stop) {
    std::vector<double> m;
    for (int k = -100; k <= 100; ++k) m.push_back(k / 100.0);
    for (int curve = 0; curve < std::ssize(study.curves); ++curve) {
        const FitOptions options = study.resolved(curve).options;
        try {
            if (!has_landscape(options) || options.index.ridges.empty()) continue;
        } catch (const InputError&) {
            continue;  // The plan has already said so, beside that curve.
        }
        CurveLandscape& landscape = theory.landscapes.emplace_back();
        landscape.curve = curve;
        landscape.m = m;
        landscape.values = population_landscape(options, study.seed, 0, m, stop);
    }
    if (theory.landscapes.empty()) {
        theory.notes.emplace_back(
            "The landscape needs the single-index network with p ≤ 2000, Gaussian inputs and a truth in u alone.");
    }
}

}  // namespace

Theory study_theory(const Study& study, const std::shared_ptr<const Plan>& plan, const std::stop_token& stop,
                    const std::function<void(const Theory&)>& publish) {
    Theory theory{plan};
    for (const Recipe& recipe : recipes()) {
        if (recipe.overlay != "null_risk" && (!study.view.overlays.contains(recipe.overlay) || study.sweeps.size() > 1))
            continue;
        if (recipe.slow && publish) publish(theory);
        add_guides(theory, recipe, study, stop);
    }
    if (study.view.shows("landscape")) {
        if (publish) publish(theory);
        add_landscapes(theory, study, stop);
    }
    return theory;
}

}  // namespace descent
