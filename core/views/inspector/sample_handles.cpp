#include "core/views/inspector/sample_handles.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/errors.hpp"
#include "core/views/inspector/refit.hpp"

namespace descent {
namespace {

/// A pointer gives no more than five digits, and the rest would only clutter the saved study.
constexpr int pointer_digits = 5;

}  // namespace

SampleHandles::SampleHandles(const InspectedFit& run, Axes axes)
    : axes_(axes), classes_(run.task().classes() > 0), on_circle_(run.problem().on_circle()) {
    const Sample& train = run.data.train();
    const Vector labels = train.labels();
    for (Index k = 0; k < labels.size(); ++k) {
        NumberRows::Row& row = rows_.emplace_back(train.x.row(k).begin(), train.x.row(k).end());
        // A label that the study gives keeps its own digits, which truth + noise may not.
        row.push_back(classes_ || run.problem().samples.empty() ? labels[k] : run.problem().samples.rows()[k].back());
    }
}

std::string SampleHandles::why_not(const InspectedFit& run) {
    if (!run.task().takes_own_samples()) return "Samples of " + run.task().name() + " cannot be moved.";
    if (!run.spec.values().reads("samples")) return "This model draws or labels its own samples, so none can be moved.";
    if (run.problem().n > most_samples)
        return fmt::format("Samples can be moved only if there are at most {}.", most_samples);
    return {};
}

Point SampleHandles::place_of(int sample) const {
    const NumberRows::Row& row = rows_.at(sample);
    return axes_ == Axes::angle ? Point{std::atan2(row[1], row[0]), row[2]} : Point{row[0], row[1]};
}

double SampleHandles::class_near(const Point& point) const {
    const auto distance = [&](const NumberRows::Row& row) { return std::hypot(row[0] - point.x, row[1] - point.y); };
    return std::ranges::min_element(rows_, {}, distance)->back();
}

void SampleHandles::move(int sample, const Point& to) {
    NumberRows::Row& row = rows_.at(sample);
    if (on_circle_) {
        const double angle = axes_ == Axes::angle ? to.x : std::atan2(to.y, to.x);
        row[0] = std::cos(angle);
        row[1] = std::sin(angle);
    } else {
        row[0] = rounded_to_digits(to.x, pointer_digits);
        if (axes_ == Axes::plane) row[1] = rounded_to_digits(to.y, pointer_digits);
    }
    if (axes_ != Axes::plane) row.back() = !classes_ ? rounded_to_digits(to.y, pointer_digits) : to.y > 0 ? 1 : -1;
}

void SampleHandles::add(const Point& at, double label) {
    if (size() >= most_samples)
        throw InputError(fmt::format("At most {} samples can be placed by hand.", most_samples));
    rows_.emplace_back(axes_ == Axes::input ? 2 : 3, label);
    move(size() - 1, at);
}

void SampleHandles::remove(int sample) {
    rows_.erase(rows_.begin() + sample);
}

Mark SampleHandles::places_left(const SampleHandles& later) const {
    Mark outlines{.kind = Mark::Kind::dots, .stroke = {muted, 0, 1.3, 1, Symbol::diamond}};
    for (int sample = 0; sample < size(); ++sample) {
        if (std::ranges::count(later.rows_, rows_[sample]) == 0) outlines.points.push_back(place_of(sample));
    }
    return outlines;
}

Mark earlier_fit(const Panel& panel) {
    Mark faint{.stroke = {muted, 0, 1.1, 0.7}, .label = "Before"};
    for (const Mark& mark : panel.marks) {
        if (!mark.learned) continue;
        faint.points.insert(faint.points.end(), mark.points.begin(), mark.points.end());
        faint.points.push_back({NAN, NAN});
    }
    return faint;
}

}  // namespace descent
