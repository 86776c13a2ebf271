// The samples on a picture of a fit, and what they become when the user moves, adds or deletes one.
#pragma once

#include <optional>
#include <string>

#include "core/base/text/number_rows.hpp"
#include "core/plot/figure/figure.hpp"

namespace descent {

struct InspectedFit;

/// Points are in the units of the picture's axes.
class SampleHandles {
public:
    /// What the axes show: the input and y, the input's angle and y, or both inputs.
    enum class Axes { input, angle, plane };

    /// Beyond this, a picture does not show all samples.
    static constexpr int most_samples = 500;

    SampleHandles(const InspectedFit& run, Axes axes);
    /// Why that run's samples cannot be moved on any picture, as a sentence; empty if they can.
    static std::string why_not(const InspectedFit& run);

    [[nodiscard]] int size() const { return static_cast<int>(rows_.size()); }
    [[nodiscard]] Point place_of(int sample) const;
    /// Whether a sample's class is independent of its position. It is not if the y axis shows the label.
    [[nodiscard]] bool has_free_classes() const { return axes_ == Axes::plane; }
    /// The class, −1 or 1, of the sample nearest to that point.
    [[nodiscard]] double class_near(const Point& point) const;

    void move(int sample, const Point& to);
    /// `label` is read only if the classes are free. Throws InputError if there are too many samples.
    void add(const Point& at, double label);
    void remove(int sample);
    void switch_class(int sample) { rows_.at(sample).back() *= -1; }

    /// Outlines at the places of these samples that are gone from `later`.
    [[nodiscard]] Mark places_left(const SampleHandles& later) const;
    /// The value for the setting `samples`.
    [[nodiscard]] NumberRows rows() const { return NumberRows(rows_); }

private:
    Axes axes_;
    bool classes_;
    bool on_circle_;
    std::vector<NumberRows::Row> rows_;
};

/// The panel's fit as a faint line, which stays on the picture to show what an edit of the samples has changed.
Mark earlier_fit(const Panel& panel);

}  // namespace descent
