#include "core/tasks/problem.hpp"

#include <fmt/format.h>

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

}  // namespace

std::string Problem::why_not_applicable() const {
    const std::string reason = task->why_not_applicable(*this);
    return reason.empty() ? why_samples_do_not_suit(*this) : reason;
}

std::shared_ptr<const GroundTruth> Problem::truth() const {
    return task->truth() != nullptr ? ground_truth(*task->truth()) : nullptr;
}

bool Problem::has_link() const {
    return task->truth() != nullptr && truth()->function_of_u();
}

}  // namespace descent
