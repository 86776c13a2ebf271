#include "core/study/view.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/numerics/errors.hpp"
#include "core/problem/spelling.hpp"

namespace descent {

const std::vector<Choice>& quantities() {
    static const std::vector<Choice> list = {
        {"test_mse", "Test error", "Mean squared error against the noise-free truth: the excess risk."},
        {"train_mse", "Training error", "Mean squared error on the noisy training labels."},
        {"correlation", "Correlation |m|", "How well the learned direction agrees with the hidden one."},
        {"misalignment", "1 − |m|", "What is missing from a perfect direction."},
        {"recovery", "Share of runs that recover",
         "The share of runs that find the direction, with its 95% Wilson interval."},
        {"weight_norm", "Weight norm", "The ℓ2 norm of the fitted weights."},
        {"rank", "Rank", "How many singular values of the feature matrix pass the cutoff."},
        {"min_eig", "Least eigenvalue", "The least eigenvalue of HHᵀ/p."},
        {"bias_mse", "Error without noise", "The test error of the fit to the clean labels (Eq. 18)."},
        {"noise_mse", "Error from noise", "The mean square of the fit to the noise alone (Eq. 18)."},
        {"bias_squared", "Bias²", "The squared error of the runs' average prediction."},
        {"variance", "Variance", "How far the runs' predictions scatter around their average."},
        {"model_error", "Model error", "‖ΔV − ΔV*‖₂, for a pseudo truth."},
        {"test_mse_before_refit", "Test error before refit",
         "The single-index network's test error after descent alone."},
        {"landscape", "Population landscape",
         "L̄(m): the least population loss at each correlation. It has an x axis of its own."},
        {"risk_against_misalignment", "Test error against 1 − |m|",
         "Every run as a dot (Proposition 6.3). It has an x axis of its own."},
    };
    return list;
}

const std::vector<Choice>& summaries() {
    static const std::vector<Choice> list = {
        {"median", "Median and quartiles", "Robust to the heavy tails of these errors."},
        {"mean", "Mean and deviation", "What theory predicts; one wild run can dominate it."},
        {"best", "Best run", "The run with the least test error."},
        {"recovery", "Share that recover", "On the plot of |m|, the share of runs that recover; elsewhere the median."},
    };
    return list;
}

const std::vector<Choice>& overlays() {
    static const std::vector<Choice> list = {
        {"null_risk", "Null risk", "The error of predicting zero."},
        {"floor", "Error floor (Proposition 2)", "The power in degrees 3, 5, 7, …, which no bias-free network learns."},
        {"threshold", "Interpolation threshold", "Where the rank is seen to reach n in half of the runs."},
        {"limit", "Limit p → ∞", "The error of the infinitely wide NTK on the same data."},
        {"gaussian_features", "Gaussian features (Eq. 12)", "The exact mean error of the linear model."},
        {"learning_curve", "Predicted kernel learning curve", "An approximation from the kernel's eigenvalues."},
        {"theorem_1", "Rate of Theorem 1", "A slope of −1 in n or p; its height is arbitrary."},
        {"proposition_4", "Rate of Proposition 4",
         "How the bound on the noise part grows with n; its height is arbitrary."},
        {"proposition_5", "Rate of Proposition 5", "n^−½ in error, for a bounded g; its height is arbitrary."},
        {"proposition_54", "Rate of Proposition 54", "n^(−1/2(d−1)) in error, for g = δ; its height is arbitrary."},
        {"lemma_40", "Bound of Lemma 40", "An upper bound on the least eigenvalue."},
        {"chance", "Chance level 1/√d", "The correlation of a random direction."},
        {"approximation", "Approximation error (Section 4)",
         "What the frozen features miss with the right direction and endless data."},
        {"theorem_6_1", "Rate of Theorem 6.1", "1 − |m| falls like 1/n; its height is arbitrary."},
        {"corollary_6_2", "Rate of Corollary 6.2", "n^(−β/(β+5)), without a refit; its height is arbitrary."},
        {"corollary_6_4", "Rate of Corollary 6.4", "n^(−β/(β+1)), with a refit; its height is arbitrary."},
    };
    return list;
}

const std::vector<Choice>& x_measures() {
    static const std::vector<Choice> list = {
        {"value", "The swept value", "The setting as it is."},
        {"parameters_per_sample", "Parameters ÷ n", "Puts the classical threshold of every model at 1."},
        {"samples_per_dimension", "n ÷ dᵏ", "Curves for several d collapse if the samples needed grow like dᵏ."},
    };
    return list;
}

const std::vector<Choice>& scales() {
    static const std::vector<Choice> list = {
        {"auto", "Automatic", "As suits the quantity."}, {"log", "Logarithmic", ""}, {"linear", "Linear", ""}};
    return list;
}

const std::vector<Choice>& dot_modes() {
    static const std::vector<Choice> list = {
        {"auto", "For single-index", "Its runs split into two modes, which a summary hides."},
        {"on", "For every curve", ""},
        {"off", "Never", ""}};
    return list;
}

const std::vector<Choice>& legend_places() {
    static const std::vector<Choice> list = {{"below", "Below", ""},
                                             {"right", "Right", ""},
                                             {"top-left", "Inside, top left", ""},
                                             {"top-right", "Inside, top right", ""},
                                             {"bottom-left", "Inside, bottom left", ""},
                                             {"bottom-right", "Inside, bottom right", ""},
                                             {"none", "None", ""}};
    return list;
}

const Choice& choice_named(const std::vector<Choice>& choices, const std::string& key, const std::string& what) {
    const auto found = std::ranges::find(choices, key, &Choice::key);
    if (found != choices.end()) return *found;
    std::vector<std::string> keys;
    keys.reserve(choices.size());
    for (const Choice& choice : choices) keys.push_back(choice.key);
    throw InputError(fmt::format("{} must be one of {}, not {}.{}", what, fmt::join(keys, ", "), in_quotes(key),
                                 did_you_mean(key, keys)));
}

bool View::shows(const std::string& quantity) const {
    return std::ranges::any_of(plots,
                               [&](const PlotView& plot) { return std::ranges::count(plot.show, quantity) > 0; });
}

Extras View::extras() const {
    return {.min_eig = shows("min_eig"),
            .error_parts = shows("bias_mse") || shows("noise_mse"),
            .probes = shows("bias_squared") || shows("variance")};
}

}  // namespace descent
