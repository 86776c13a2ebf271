#include "core/learning/probes/metrics.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <mutex>

namespace descent {
namespace {

using Kind = Quantity::Kind;
using Better = Quantity::Better;

constexpr const char* linear_in_labels = "a least-ℓ2 fit, which is linear in the labels";

Quantity reported(const char* key, const char* name, const char* help, Kind kind, const char* needs = "",
                  Better better = Better::lower, std::optional<Work> work = std::nullopt) {
    return {.key = key, .name = name, .help = help, .kind = kind, .better = better, .work = work, .needs = needs};
}

}  // namespace

const Quantity& metric::test_mse() {
    static const Quantity it = reported(
        "test_mse", "Test error", "Mean squared error against the noise-free truth: the excess risk.", Kind::risk);
    return it;
}

const Quantity& metric::train_mse() {
    static const Quantity it =
        reported("train_mse", "Training error", "Mean squared error on the noisy training labels.", Kind::label_error);
    return it;
}

const Quantity& metric::correlation() {
    static const Quantity it =
        reported("correlation", "Correlation |m|",
                 "How well the learned direction agrees with the hidden one; of several, the one that agrees least.",
                 Kind::share, "a formula, and a model that seeks its direction", Better::higher);
    return it;
}

const Quantity& metric::weight_norm() {
    static const Quantity it = reported("weight_norm", "Weight norm",
                                        "The ℓ2 norm of the fitted weights; for a trained layer, of their movement.",
                                        Kind::size, "a model that fits weights");
    return it;
}

const Quantity& metric::rank() {
    static const Quantity it =
        reported("rank", "Rank", "How many singular values of the feature matrix pass the cutoff.", Kind::count,
                 "an exact least-squares fit without ridge", Better::neither);
    return it;
}

const Quantity& metric::min_eig() {
    static const Quantity it = reported(
        "min_eig", "Least eigenvalue", "The least eigenvalue of the features' Gram matrix; for the NTK, of HHᵀ/p.",
        Kind::size, "a model with fixed features or a kernel", Better::neither, work::least_eigenvalue);
    return it;
}

const Quantity& metric::bias_mse() {
    static const Quantity it =
        reported("bias_mse", "Error without noise", "The test error of the fit to the clean labels (Eq. 18).",
                 Kind::risk, linear_in_labels, Better::lower, work::error_parts);
    return it;
}

const Quantity& metric::noise_mse() {
    static const Quantity it =
        reported("noise_mse", "Error from noise", "The mean square of the fit to the noise alone (Eq. 18).", Kind::risk,
                 linear_in_labels, Better::lower, work::error_parts);
    return it;
}

const Quantity& metric::model_error() {
    static const Quantity it = reported("model_error", "Model error", "‖ΔV − ΔV*‖₂, for a pseudo truth.", Kind::size,
                                        "a curve with a pseudo_truth");
    return it;
}

const Quantity& metric::test_mse_before_refit() {
    static const Quantity it = reported("test_mse_before_refit", "Test error before refit",
                                        "The single-index network's test error after descent alone.", Kind::risk,
                                        "a model that is refitted after its descent");
    return it;
}

const Quantity& metric::correlation_of(int coordinate) {
    static const auto all = [] {
        std::array<Quantity, most_hidden_coordinates> out;
        for (int k = 0; k < most_hidden_coordinates; ++k) {
            const std::string number = std::to_string(k + 1);
            out.at(k) = {
                .key = "correlation_" + number,
                .name = "Correlation, direction " + number,
                .help = "The length of that hidden direction within the directions that the neurons have found.",
                .kind = Kind::share,
                .better = Better::higher,
                .needs = "the two-layer network, and a truth that varies along that many directions but not all",
                .together = "Correlation"};
        }
        return out;
    }();
    return all.at(coordinate);
}

const Quantity& metric::chosen(const std::string& setting) {
    static std::mutex mutex;
    static std::map<std::string, Quantity> made;
    const std::scoped_lock lock(mutex);
    const auto [place, fresh] = made.try_emplace(setting);
    if (fresh) place->second = {.key = "chosen_" + setting, .better = Better::neither, .source = Chosen{setting}};
    return place->second;
}

double Metrics::operator[](const Quantity& metric) const {
    const auto found = std::ranges::find(entries_, &metric, &Entry::first);
    return found != entries_.end() ? found->second : NAN;
}

void Metrics::set(const Quantity& metric, double value) {
    std::erase_if(entries_, [&](const Entry& entry) { return entry.first == &metric; });
    if (!std::isnan(value)) entries_.emplace_back(&metric, value);
}

Extras::Extras(std::initializer_list<Work> works) {
    for (const Work work : works) add(work);
}

void Extras::add(Work work) {
    if (!has(work)) sorted_.insert(std::ranges::lower_bound(sorted_, work), work);
}

bool Extras::has(Work work) const {
    return std::ranges::binary_search(sorted_, work);
}

bool Extras::covers(const Extras& wanted) const {
    return std::ranges::includes(sorted_, wanted.sorted_);
}

}  // namespace descent
