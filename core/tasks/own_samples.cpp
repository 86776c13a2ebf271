#include "core/tasks/own_samples.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/tasks/formula/ground_truth.hpp"

namespace descent {
namespace {

/// An input that was typed with two or three digits still counts as lying on the sphere.
constexpr double slack_on_sphere = 0.01;

std::string why_samples_do_not_suit(const Problem& problem) {
    if (problem.samples.empty()) return {};
    const int d = problem.d();
    if (const auto width = std::ssize(problem.samples.rows().front()); width != d + 1)
        return fmt::format("each row of samples needs {} numbers ({} for the input, then y), but has {}", d + 1, d,
                           width);
    std::set<double> labels;
    for (const NumberRows::Row& row : problem.samples.rows()) {
        labels.insert(row.back());
        const double length = Vector::Map(row.data(), d).norm();
        if (problem.on_sphere() && std::abs(length - 1) > slack_on_sphere)
            return fmt::format("inputs on the sphere must have length 1, but one in samples has length {:.3g}", length);
    }
    labels.erase(1);
    if (problem.task->classes() > 0 && !labels.empty() && labels != std::set{-1.0} && labels != std::set{0.0})
        return "the classes in samples must be −1 and 1, or 0 and 1";
    return {};
}

/// The truth at one input, or the input's label where the formula has no value there.
double truth_or_label(const GroundTruth& truth, const Points& input, double label) {
    try {
        return truth(input)[0];
    } catch (const SolveError&) {
        return label;
    }
}

}  // namespace

std::string Problem::why_not_applicable() const {
    const std::string reason = task->why_not_applicable(*this);
    return reason.empty() ? why_samples_do_not_suit(*this) : reason;
}

Sample own_samples(const Problem& problem) {
    const Index n = problem.samples.size();
    const bool classes = problem.task->classes() > 0;
    const auto as_label = [classes](double value) { return !classes ? value : value > 0 ? 1.0 : -1.0; };
    Points x(n, problem.d());
    Vector labels(n);
    for (Index k = 0; k < n; ++k) {
        const NumberRows::Row& row = problem.samples.rows()[k];
        x.row(k) = Eigen::RowVectorXd::Map(row.data(), x.cols());
        if (problem.on_sphere() && std::abs(x.row(k).norm() - 1) > 1e-14) x.row(k).normalize();
        labels[k] = as_label(row.back());
    }
    Vector truth = labels;
    if (problem.task->truth() != nullptr) {
        const auto formula = problem.truth();
        // Beyond this, truth + noise would lose the digits of the label, so the label is its own truth.
        const double largest = 1e4 * labels.cwiseAbs().maxCoeff();
        for (Index k = 0; k < n; ++k) {
            const double value = as_label(truth_or_label(*formula, x.row(k), labels[k]));
            if (std::abs(value) <= largest) truth[k] = value;
        }
    }
    return {std::move(x), truth, labels - truth};
}

}  // namespace descent
