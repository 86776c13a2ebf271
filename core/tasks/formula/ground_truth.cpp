#include "core/tasks/formula/ground_truth.hpp"

#include <fmt/format.h>

#include <numeric>

#include "core/base/memo.hpp"
#include "core/base/text/spelling.hpp"
#include "core/kernels/kernel.hpp"
#include "core/tasks/formula/integration_points.hpp"

namespace descent {
namespace {

/// A limit on the truth's mean square. It is far above real use, and small enough that squares and sums stay finite, in
/// single precision too.
constexpr double largest_null_risk = 1e40;

int series_degree(const InputSpace& space) {
    return space.circle() ? 512 : 96;
}

TruthOptions checked(const TruthOptions& options) {
    const InputSpace& space = options.space;
    if (space.d >= space.law->least_d) return options;
    throw InputError(fmt::format("d must be at least {} for {}: raise it, or choose other inputs", space.law->least_d,
                                 space.name()));
}

/// Whether the formula has a pole near `x`. Moves `x` uphill on |f| in ever smaller steps, and checks whether |f| still
/// rises steeply when the steps are tiny. Sampling alone never hits a pole such as that of x1/x2, although it makes the
/// mean square infinite.
bool climbs_to_pole(Evaluator& evaluate, const InputSpace& space, Vector& x) {
    constexpr Index most_coordinates = 16;
    constexpr int halvings = 44;

    double height = std::abs(evaluate_at(evaluate, x));
    double height_halfway = 0;
    double step = 0.1 / std::sqrt(space.d / space.law->mean_square_length(space.d));
    const auto try_move = [&](Index k, double length) {
        Vector next = x;
        next[k] += length;
        if (space.law->confine != nullptr) space.law->confine(space.d, next);
        const double there = std::abs(evaluate_at(evaluate, next));
        if (!std::isfinite(there) || there <= height) return false;
        x = next;
        height = there;
        return true;
    };
    for (int level = 0; level < halvings; ++level, step /= 2) {
        if (level == halvings / 2) height_halfway = height;
        for (Index k = 0; k < std::min(x.size(), most_coordinates); ++k) {
            for (int moves = 0; moves < 4 && (try_move(k, step) || try_move(k, -step));) ++moves;
        }
    }
    return height > 100 * height_halfway;
}

void require_finite_samples(const Formula& formula, const InputSpace& space) {
    const auto fail = [&](const char* fault, const Vector& at) {
        std::vector<std::string> place;
        for (Index k = 0; k < std::min<Index>(at.size(), 4); ++k) {
            place.push_back(
                fmt::format("x{} = {:.3g}", formula.coordinates[k] + 1, std::abs(at[k]) < 1e-9 ? 0 : at[k]));
        }
        throw InputError(fmt::format("truth is {} {}", fault, joined(place, ", ")));
    };
    Evaluator evaluate(formula);
    const Points x = integration_points(space, formula.coordinates, 1024).x;
    const Vector heights = values_on(formula, x).cwiseAbs();
    for (Index row = 0; row < x.rows(); ++row) {
        if (!std::isfinite(heights[row])) fail("not finite at", x.row(row));
        if (heights[row] * heights[row] >= largest_null_risk) fail("too large at", x.row(row));
    }
    Vector top = x.row(std::max_element(heights.begin(), heights.end()) - heights.begin());
    if (climbs_to_pole(evaluate, space, top)) fail("not finite near", top);
}

}  // namespace

GroundTruth::GroundTruth(const TruthOptions& options)
    : options_(checked(options)),
      formula_(read_formula(options.formula, options.space, options.given_as_g)),
      basis_(options.space.basis(series_degree(options.space))) {
    find_line();
    if (options.given_as_g && !options.space.law->on_sphere) {
        throw InputError("truth_as = g needs sphere inputs: Ju et al.'s Definition 1 is an integral over the sphere");
    }
    if (on_line()) {
        integrate_on_line();
    } else if (options.given_as_g || options.drop_below > 0) {
        throw InputError(fmt::format("{} needs a truth that depends only on u, or inputs on the circle",
                                     options.given_as_g ? "truth_as = g" : "drop_below"));
    } else {
        require_finite_samples(formula_, options.space);
    }
    if (options.given_as_g) convolve_with_kernel();
    if (options.drop_below > 0) drop_low_degrees();
    if (!options.normalize) return;

    if (!(moments().null_risk > 0)) throw InputError("normalize cannot scale a truth that is zero");
    scale_ = 1 / std::sqrt(moments_.null_risk);
    const double square = scale_ * scale_;
    moments_ = {1, moments_.mean * scale_, moments_.odd_power * square, moments_.linear_power * square,
                moments_.affine};
    for (QuadratureNode& node : nodes_) node.value *= scale_;
    if (source_norms_) source_norms_ = {source_norms_->sup * scale_, source_norms_->l1 * scale_};
}

double GroundTruth::formula_on_line(Evaluator& evaluate, double t, double delta) const {
    if (const double x = t * line_stretch_; !options_.space.circle()) return evaluate({&x, 1}, delta);
    const std::array<double, 2> x = {std::cos(t), std::sin(t)};
    const bool second_only = formula_.coordinates == std::vector{1};
    return evaluate(std::span(x).subspan(second_only ? 1 : 0), delta);
}

double GroundTruth::on_line_at(Evaluator& evaluate, double t, std::vector<double>& scratch) const {
    double value = includes_formula_ ? formula_on_line(evaluate, t) : 0;
    if (point_mass_ != 0) {
        const double angle = options_.space.circle() ? std::abs(t) : std::acos(std::clamp(t, -1.0, 1.0));
        static const RealFunction kernel = relu_ntk(false).by_angle();
        value += point_mass_ * kernel(angle);
    }
    if (!series_.empty()) {
        scratch.resize(series_.size());
        basis_.evaluate(t, scratch);
        value += std::inner_product(series_.begin(), series_.end(), scratch.begin(), 0.0);
    }
    return scale_ * value;
}

void GroundTruth::integrate_on_line() {
    Quadrature rule = line_rule();
    const auto place = [&](double t) {
        const std::string name = options_.space.circle()  ? "theta"
                                 : function_of_u()        ? "u"
                                 : sum_slopes_.size() > 0 ? "the varying part of its sum"
                                                          : fmt::format("x{}", formula_.coordinates[0] + 1);
        return fmt::format("{} = {:.3g}", name, std::abs(t) < 1e-9 ? 0 : t * line_stretch_);
    };
    if (rule.not_finite_at) throw InputError("truth is not finite at " + place(*rule.not_finite_at));
    if (rule.unbounded_at) {
        throw InputError(std::isinf(*rule.unbounded_at)
                             ? "truth grows too fast: its mean square is not finite for " + options_.space.law->name
                             : "truth is not finite near " + place(*rule.unbounded_at));
    }
    nodes_ = std::move(rule.nodes);
    moments_ = {};
    for (const QuadratureNode& node : nodes_) {
        moments_.mean += node.weight * node.value;
        moments_.null_risk += node.weight * node.value * node.value;
    }
    if (!(moments_.null_risk < largest_null_risk)) {
        throw InputError(fmt::format("truth is too large: its mean square must stay below {:g}", largest_null_risk));
    }
}

// Ju et al.'s Definition 1 makes f the convolution of g with the kernel. So in each degree l, f_l = λ_l·g_l, where λ_l
// is the kernel's eigenvalue. A point mass of g at e₁ gives the kernel itself.
void GroundTruth::convolve_with_kernel() {
    SourceNorms norms;
    for (const QuadratureNode& node : nodes_) {
        norms.sup = std::max(norms.sup, std::abs(node.value));
        norms.l1 += node.weight * std::abs(node.value);
    }
    if (formula_.uses_delta) {
        if (!options_.space.circle() && !function_of_u()) throw InputError("with delta, g must be a function of u");
        Evaluator evaluate(line_formula_);
        const auto at_pole = [&](double delta) {
            return formula_on_line(evaluate, options_.space.circle() ? 0 : 1, delta);
        };
        point_mass_ = at_pole(1) - at_pole(0);
        const double bend = std::abs(at_pole(-2) - at_pole(0) + 2 * point_mass_);
        if (!(bend <= 1e-9 * (std::abs(point_mass_) + std::abs(at_pole(0))))) {
            throw InputError("delta can only be scaled and added, as in 1 + 2*delta");
        }
        if (point_mass_ != 0) norms = {INFINITY, norms.l1 + std::abs(point_mass_)};
    }
    const auto eigenvalues = relu_ntk(false).eigenvalues(options_.space.d, series_degree(options_.space));
    series_ = basis_.coefficients(nodes_);
    const double rounding = 1e-13 * std::sqrt(moments_.null_risk);
    for (int k = 0; k < basis_.size(); ++k) {
        series_[k] = std::abs(series_[k]) > rounding ? series_[k] * (*eigenvalues)[basis_.degree_of(k)] : 0;
    }
    while (series_.size() > 2 && series_.back() == 0 && series_[series_.size() - 2] == 0) {
        series_.resize(series_.size() - 2);
    }
    includes_formula_ = false;
    source_norms_ = norms;
    integrate_on_line();
}

void GroundTruth::drop_low_degrees() {
    const std::vector<double> low = coefficients(options_.drop_below - 1);
    series_.resize(std::max(series_.size(), low.size()));
    for (std::size_t k = 0; k < low.size(); ++k) series_[k] -= low[k];
    const LineBasis basis = options_.space.basis(options_.drop_below - 1);
    std::vector<double> values(low.size());
    double left = 0;
    for (QuadratureNode& node : nodes_) {
        basis.evaluate(node.position, values);
        node.value -= std::inner_product(low.begin(), low.end(), values.begin(), 0.0);
        left += node.weight * node.value * node.value;
    }
    if (left <= 1e-22 * moments_.null_risk) {  // Only rounding is left, which normalize must not blow up.
        left = scale_ = 0;
        for (QuadratureNode& node : nodes_) node.value = 0;
    }
    moments_ = {.null_risk = left};
    source_norms_.reset();
}

bool GroundTruth::constant() const {
    return moments().mean * moments().mean >= (1 - 1e-12) * moments().null_risk;
}

RealFunction GroundTruth::line_function() const {
    return [this, evaluate = std::make_shared<Evaluator>(line_formula_),
            scratch = std::vector<double>{}](double t) mutable { return on_line_at(*evaluate, t, scratch); };
}

Vector GroundTruth::along_line(const Vector& positions) const {
    return positions.unaryExpr(line_function());
}

Vector GroundTruth::along_u(const Vector& u) const {
    if (!options_.space.law->on_sphere) return along_line(u);
    const Vector cosines = u.cwiseMax(-1).cwiseMin(1);
    return along_line(options_.space.circle() ? Vector(cosines.array().acos()) : cosines);
}

Vector GroundTruth::operator()(const Points& x) const {
    Vector out(x.rows());
    if (includes_formula_ && series_.empty() && (!on_line_ || sum_slopes_.size() == 0)) {
        out = scale_ * values_on(formula_, x(Eigen::indexing::all, formula_.coordinates));
    } else {
        out = along_line(line_positions(x));
    }
    if (!out.allFinite()) throw SolveError("the truth is not finite at one of the drawn inputs");
    return out;
}

std::vector<double> GroundTruth::coefficients(int highest_degree) const {
    return options_.space.basis(highest_degree).coefficients(nodes_);
}

std::shared_ptr<const GroundTruth> ground_truth(const TruthOptions& options) {
    static Memo<TruthOptions, GroundTruth> memo(64);
    return memo.get(options, [&] { return GroundTruth(options); });
}

}  // namespace descent
