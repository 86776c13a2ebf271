#include "core/views/controls/truth_sketch.hpp"

#include <fmt/format.h>

#include <numbers>

#include "core/base/text/value.hpp"
#include "core/tasks/formula/ground_truth.hpp"

namespace descent {
namespace {

/// If the formula is a single call of pwl with plain numbers, returns its knots. Otherwise returns none.
std::vector<Point> written_knots(const TruthOptions& truth, const Formula& formula) {
    const std::string start = truth.space.circle() ? "pwl(theta," : "pwl(x1,";
    std::string text = formula.expression;
    if (truth.given_as_g || truth.normalize || truth.drop_below > 0 || !text.starts_with(start)) return {};
    text = text.substr(start.size()) + ",";
    std::erase_if(text, [](char letter) { return letter == '(' || letter == ')'; });
    std::vector<double> numbers;
    for (std::size_t first = 0; first < text.size(); first = text.find(',', first) + 1) {
        const auto number = read_number(text.substr(first, text.find(',', first) - first));
        if (!number) return {};
        numbers.push_back(*number);
    }
    std::vector<Point> knots;
    for (std::size_t k = 0; k + 1 < numbers.size(); k += 2) knots.push_back({numbers[k], numbers[k + 1]});
    return knots;
}

}  // namespace

TruthSketch TruthSketch::of(const TruthOptions& truth) {
    const auto function = ground_truth(truth);
    TruthSketch out{truth.space};
    const bool circle = truth.space.circle();
    if (!circle && !function->function_of_u()) return out;
    const double reach = circle ? std::numbers::pi : std::min(3.0, truth.space.law->reach(truth.space.d));
    const RealFunction f = function->line_function();
    const auto sampled = [&](int count) {
        std::vector<Point> points;
        for (int k = 0; k < count; ++k) {
            const double t = reach * (2.0 * k / (count - 1) - 1);
            const double value = f(t);
            points.push_back({t, std::isfinite(value) ? value : 0});
        }
        return points;
    };
    out.shape = sampled(241);
    out.knots = written_knots(truth, function->formula());
    if (out.knots.empty()) out.knots = sampled(13);
    if (!circle && truth.space.basis(0).function().empty()) return out;
    const std::vector<double> coefficients = function->coefficients(highest_degree);
    if (!circle) {
        out.bars = coefficients;
        return out;
    }
    out.bars = {coefficients[0]};
    out.phases = {0};
    for (std::size_t k = 1; k < coefficients.size(); k += 2) {
        out.bars.push_back(std::numbers::sqrt2 * std::hypot(coefficients[k], coefficients[k + 1]));
        out.phases.push_back(out.bars.back() > 1e-9 ? std::atan2(coefficients[k + 1], coefficients[k]) : 0);
    }
    return out;
}

void TruthSketch::move_knot(std::size_t knot, Point to) {
    const bool end = knot == 0 || knot + 1 == knots.size();
    knots[knot] = {
        end ? knots[knot].x : std::clamp(to.x, knots[knot - 1].x, std::max(knots[knot - 1].x, knots[knot + 1].x)),
        to.y};
    if (end && space.circle()) knots.front().y = knots.back().y = to.y;
}

std::string TruthSketch::knots_formula() const {
    std::string text = space.circle() ? "pwl(theta" : space.d == 1 ? "pwl(x" : "pwl(u";
    const auto tidy = [](double value) { return std::abs(value) < 1e-9 ? 0 : value; };
    for (const Point& knot : knots) text += fmt::format(", {:.3g},{:.3g}", tidy(knot.x), tidy(knot.y));
    return text + ")";
}

std::string TruthSketch::bars_formula() const {
    double largest = 0;
    for (const double bar : bars) largest = std::max(largest, std::abs(bar));
    std::string text;
    const auto add = [&](double coefficient, const std::string& wave) {
        if (std::abs(coefficient) <= 2e-3 * largest) return;
        const std::string size = fmt::format("{:.3g}", std::abs(coefficient));
        text += text.empty() ? (coefficient < 0 ? "-" : "") : (coefficient < 0 ? " - " : " + ");
        text += wave.empty() ? size : size == "1" ? wave : size + "*" + wave;
    };
    add(bars[0], "");
    for (std::size_t l = 1; l < bars.size(); ++l) {
        if (space.circle()) {
            const std::string angle = l == 1 ? "theta" : fmt::format("{}*theta", l);
            add(bars[l] * std::sin(phases[l]), "sin(" + angle + ")");
            add(bars[l] * std::cos(phases[l]), "cos(" + angle + ")");
        } else {
            add(bars[l], fmt::format("{}({}, u)", space.basis(0).function(), l));
        }
    }
    return text.empty() ? "0" : text;
}

}  // namespace descent
