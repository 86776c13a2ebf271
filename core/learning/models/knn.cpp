// Nearest neighbours: the mean label of the nearest training samples, which for classes is their vote.
#include <algorithm>
#include <numeric>

#include "core/base/system/cores.hpp"
#include "core/learning/solver.hpp"

namespace descent {
namespace {

struct NeighborModel : Learner {
    explicit NeighborModel(const SettingReader& read) : neighbors(read.whole("neighbors")) {
        for (const double listed : read.list("neighbors")) neighbors = std::min(neighbors, static_cast<int>(listed));
        many_outputs = averages_nearby = true;
        draws_weights = false;
    }

    [[nodiscard]] std::unique_ptr<Solver> start(const RunData& data) const override;
    [[nodiscard]] double parameters(const Problem& /*problem*/) const override { return INFINITY; }
    [[nodiscard]] double cost(const Problem& problem, int /*steps_left*/) const override {
        return (5e-10 + 5e-11 * problem.d()) * problem.n * (problem.n + problem.test_size());
    }
    [[nodiscard]] double memory(const Problem& problem) const override {
        return 8.0 * problem.n * (problem.d() + 4 + 2.0 * problem.outputs()) + 16.0 * block_rows * neighbors;
    }
    [[nodiscard]] std::string why_not_applicable(const Problem& problem) const override {
        return neighbors <= problem.n ? "" : "there are fewer samples than neighbours: lower neighbors, or raise n";
    }

    /// The neighbours of this many points are searched at once.
    static constexpr Index block_rows = 128;
    int neighbors;  ///< Of a list, the least.
};

/// The fit is a weighted sum of the nearest sample's label, the second nearest's, and so on. These functions are its
/// basis, so one search serves every number of neighbours. Matrix products give all distances, in O(n·d) a point.
class NeighborSolver : public SolverOf<NeighborModel> {
public:
    using SolverOf::SolverOf;

protected:
    Fit solve(const NeighborModel& model, const Extras& /*extras*/) override {
        // Tuning passes over a listed value that is too large.
        if (const std::string reason = model.why_not_applicable(data_.problem()); !reason.empty())
            throw SolveError(reason);
        Fit fit;
        fit.expand_in(basis_, Vector::Constant(model.neighbors, 1.0 / model.neighbors));
        fit.leave_one_out = [this, weights = fit.weights] {
            if (weights->rows() == labels_.rows()) return double{NAN};
            const Matrix others = means(data_.train().x, {weights.get()}, true).front();
            return data_.square_error((others - labels_).reshaped());
        };
        return fit;
    }

private:
    /// Pairs of a sample's distance from a point and the sample's number. The distance is squared, and lacks the
    /// point's own squared length, which is the same for all samples.
    using Neighbors = std::vector<std::pair<double, Index>>;

    /// With `skips_own`, x is the training set, and no sample is its own neighbour.
    [[nodiscard]] std::vector<Matrix> means(const Points& x, const WeightList& weights, bool skips_own = false) const {
        std::vector<Matrix> out(weights.size(), Matrix(x.rows(), labels_.cols()));
        Index most = 0;
        for (const Matrix* one : weights) most = std::max(most, one->rows());
        in_parallel((x.rows() + NeighborModel::block_rows - 1) / NeighborModel::block_rows, [&](Index block) {
            const Index first = block * NeighborModel::block_rows;
            const Points some =
                x.middleRows(first, std::min(NeighborModel::block_rows, x.rows() - first)).rowwise() - origin_;
            const std::vector<Neighbors> nearest = nearest_to(some, most, skips_own ? first : samples_.rows());
            for (Index row = 0; row < some.rows(); ++row) {
                for (std::size_t k = 0; k < out.size(); ++k)
                    out[k].row(first + row) = mean_of(std::span(nearest[row]).first(weights[k]->rows()));
            }
        });
        return out;
    }

    /// For each point, the `count` nearest samples, nearest first. Of equally near samples the earlier wins. Point i
    /// skips sample `own` + i. The samples are searched in parts, so that their distances stay in the cache.
    [[nodiscard]] std::vector<Neighbors> nearest_to(const Points& points, Index count, Index own) const {
        constexpr Index part = 512;
        // Each is a heap, with the farthest sample on top.
        std::vector<Neighbors> nearest(points.rows(), Neighbors(count, {INFINITY, 0}));
        for (Index first = 0; first < samples_.rows(); first += part) {
            throw_if_stopped(data_.stop());
            const Matrix overlaps =
                product(samples_.middleRows(first, std::min(part, samples_.rows() - first)), points.transpose());
            for (Index row = 0; row < points.rows(); ++row) {
                Neighbors& heap = nearest[row];
                const auto distances = lengths_.segment(first, overlaps.rows()) - 2 * overlaps.col(row);
                if (distances.minCoeff() >= heap.front().first) continue;
                for (Index k = 0; k < distances.size(); ++k) {
                    if (distances[k] >= heap.front().first || first + k == own + row) continue;
                    std::ranges::pop_heap(heap);
                    heap.back() = {distances[k], first + k};
                    std::ranges::push_heap(heap);
                }
            }
        }
        for (Neighbors& heap : nearest) std::ranges::sort_heap(heap);
        return nearest;
    }

    [[nodiscard]] Eigen::RowVectorXd mean_of(std::span<const std::pair<double, Index>> neighbors) const {
        Eigen::RowVectorXd mean = Eigen::RowVectorXd::Zero(labels_.cols());
        for (const auto& neighbor : neighbors) mean += labels_.row(neighbor.second);
        mean /= static_cast<double>(neighbors.size());
        const int classes = data_.problem().task->classes();
        if (classes == 0) return mean;

        // An equal vote goes to the nearest of the tied classes, whose output is raised by a billionth.
        std::vector<int> votes(classes);
        const auto votes_of = [&](const std::pair<double, Index>& neighbor) -> int& {
            return votes[static_cast<std::size_t>(classes_[neighbor.second])];
        };
        for (const auto& neighbor : neighbors) ++votes_of(neighbor);
        const auto& winner = *std::ranges::max_element(neighbors, {}, votes_of);
        if (std::ranges::count(votes, votes_of(winner)) > 1)
            mean += 1e-9 * to_outputs({classes_[winner.second]}, classes).transpose();
        return mean;
    }

    /// Inputs are measured from the first sample. A large mean then costs no digits, and whole numbers stay whole, so
    /// that equal distances stay equal.
    Eigen::RowVectorXd origin_ = data_.train().x.row(0);
    Points samples_ = data_.train().x.rowwise() - origin_;
    Vector lengths_ = samples_.rowwise().squaredNorm();
    Matrix labels_ = data_.train().labels().reshaped(samples_.rows(), Eigen::AutoSize);
    std::vector<double> classes_ = data_.values_of(data_.train().labels());
    std::shared_ptr<const Basis> basis_ =
        std::make_shared<Basis>([this](const Points& x, const WeightList& weights) { return means(x, weights); });
};

std::unique_ptr<Solver> NeighborModel::start(const RunData& data) const {
    return std::make_unique<NeighborSolver>(data);
}

}  // namespace

Model knn_model() {
    return {.key = "knn",
            .name = "Nearest neighbours",
            .help = "The mean label of the nearest training samples, or their vote.",
            .group = usual_group,
            .called = "nearest neighbours",
            .read = read_as<NeighborModel>,
            .settings = {{.key = "neighbors",
                          .name = "Neighbours",
                          .symbol = "k",
                          .help = "The number of nearest samples that decide a prediction.",
                          .kind = Setting::Kind::whole,
                          .group = Setting::Group::curve,
                          .fallback = 1.0,
                          .range = {1, 1e8},
                          .usual = {1, 50},
                          .logarithmic = true,
                          .stated = Setting::Stated::always,
                          .aliases = {"neighbours", "n_neighbors"}}},
            .main_settings = {"neighbors", "ensemble", "subsample"},
            .shared_settings = {"neighbors"},
            .tunes = {"neighbors"},
            .one_solver_tunes = true};
}

}  // namespace descent
