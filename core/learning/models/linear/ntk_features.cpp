#include "core/learning/models/linear/ntk_features.hpp"

#include "core/base/errors.hpp"
#include "core/learning/models/relu/activation_masks.hpp"
#include "core/learning/models/relu/sectors.hpp"
#include "core/math/linear_algebra/products.hpp"

namespace descent {
namespace {

Matrix inner_products(const Points& x) {
    Matrix lower = Matrix::Zero(x.rows(), x.rows());
    add_outer_product(lower, x);
    return lower;
}

/// Any dimension: (H·Hᵀ)_ik is x_i·x_k times the number of neurons active on both, counted on bit masks. The
/// counts are extended along a sweep over p. A fit costs O(n·p·d + n²·p/64 + n³).
class MaskedFeatures : public NtkFeatures {
public:
    using NtkFeatures::NtkFeatures;

    void widen() override { train_masks_.extend(neurons_); }

    [[nodiscard]] Matrix block(Index first, Index count) const override {
        const Index d = train_.cols();
        const double unit = scale();
        Matrix out(rows(), count);
        for (Index k = 0; k < count; ++k) {
            const Index neuron = (first + k) / d;
            const Index coordinate = (first + k) % d;
            for (Index i = 0; i < rows(); ++i)
                out(i, k) = train_masks_.active(i, neuron) * unit * train_(i, coordinate);
        }
        return out;
    }

    [[nodiscard]] Matrix gram() const override {
        if (counted_ == 0) {
            inner_ = inner_products(train_);
            shared_ = Matrix::Zero(rows(), rows());
        }
        if (counted_ < neurons_.rows()) train_masks_.add_shared_counts(counted_, shared_);
        counted_ = neurons_.rows();
        Matrix lower(rows(), rows());
        for (Index k = 0; k < rows(); ++k) {
            const Index below = rows() - k;
            lower.col(k).head(k).setZero();
            lower.col(k).tail(below) = inner_.col(k).tail(below).cwiseProduct(shared_.col(k).tail(below)) *
                                       (1.0 / static_cast<double>(neurons_.rows()));
        }
        return lower;
    }

    [[nodiscard]] Vector times(const Vector& weights) const override {
        return scale() * row_dots(train_masks_.masked_sums(as_rows(weights)), train_);
    }

    [[nodiscard]] Vector transposed_times(const Vector& dual) const override {
        const Points sums = train_masks_.transposed_sums((scale() * dual).asDiagonal() * train_);
        return Vector::Map(sums.data(), sums.size());
    }

    Vector test_predictions(const Vector& weights) override {
        constexpr Index most_kept_bits = Index{1} << 30;
        if (test_.rows() * neurons_.rows() > most_kept_bits) {
            return scale() * row_dots(masked_sums(test_, neurons_, as_rows(weights), stop_), test_);
        }
        test_masks_.extend(neurons_);
        if (neurons_.rows() >= 1000) {
            // Single precision errs by about 2e-8 of the weights' norm, which leaves about seven digits. If the weights
            // are over 50 times the size of the predictions, they cancel too much, and double precision is used.
            const double norm = weights.norm();
            Vector single_precision =
                norm * scale() * row_dots(test_masks_.masked_sums_f32(as_rows(weights) / norm), test_);
            if (norm * test_.norm() < 50 * single_precision.norm()) return single_precision;
        }
        return scale() * row_dots(test_masks_.masked_sums(as_rows(weights)), test_);
    }

private:
    ActivationMasks train_masks_{train_, stop_};
    ActivationMasks test_masks_{test_, stop_};
    // Computed on first use, since an H with more rows than columns never needs them.
    mutable Matrix inner_;
    mutable Matrix shared_;
    mutable Index counted_ = 0;
};

/// The plane: neurons of one activation pattern merge into two columns of weight √count, so H has at most 4n columns
/// for any p. Neurons are counted in the finer sectors that the test points cut, which makes predictions prefix sums.
/// A fit costs O(p + n³).
class PlanarFeatures : public NtkFeatures {
public:
    PlanarFeatures(Points train, Points test, const Points& neurons, std::stop_token stop)
        : NtkFeatures(std::move(train), std::move(test), neurons, std::move(stop)) {
        for (Index s = 0; s < fine_.size(); ++s) pattern_of_.push_back(patterns_.locate(fine_.boundary(s)));
    }

    void widen() override {
        for (; counted_ < neurons_.rows(); ++counted_) {
            if (counted_ % 65536 == 0) throw_if_stopped(stop_);
            ++fine_counts_[fine_.locate(neuron(counted_))];
        }
        counts_ = Vector::Zero(patterns_.size());
        for (Index s = 0; s < fine_.size(); ++s) counts_[pattern_of_[s]] += fine_counts_[s];
        occupied_.clear();
        for (Index s = 0; s < patterns_.size(); ++s) {
            if (counts_[s] > 0) occupied_.push_back(s);
        }
    }

    [[nodiscard]] Index columns() const override { return 2 * std::ssize(occupied_); }

    [[nodiscard]] Matrix block(Index first, Index count) const override {
        throw_if_stopped(stop_);
        Matrix out(rows(), count);
        for (Index k = 0; k < count; ++k) {
            const Index pattern = occupied_[(first + k) / 2];
            const double weight = std::sqrt(counts_[pattern] / static_cast<double>(counted_));
            for (Index i = 0; i < rows(); ++i) {
                out(i, k) = patterns_.active(i, pattern) ? weight * train_(i, (first + k) % 2) : 0;
            }
        }
        return out;
    }

    [[nodiscard]] Points by_neuron(const Vector& weights) const override {
        const Points each = per_neuron_of_pattern(weights);
        Points out(counted_, 2);
        for (Index j = 0; j < counted_; ++j) out.row(j) = each.row(patterns_.locate(neuron(j)));
        return out;
    }

    Vector test_predictions(const Vector& weights) override {
        const Points each = per_neuron_of_pattern(weights) / std::sqrt(static_cast<double>(counted_));
        Points sums(fine_.size(), 2);
        for (Index s = 0; s < fine_.size(); ++s) {
            Planar::Map(&sums(s, 0)) = fine_counts_[s] * Planar::Map(&each(pattern_of_[s], 0));
        }
        return fine_.dots(all_, sums).tail(all_.rows() - rows());
    }

private:
    [[nodiscard]] Planar neuron(Index j) const { return {neurons_(j, 0), neurons_(j, 1)}; }

    [[nodiscard]] Points per_neuron_of_pattern(const Vector& weights) const {
        Points each = Points::Zero(patterns_.size(), 2);
        for (Index k = 0; k < std::ssize(occupied_); ++k) {
            each.row(occupied_[k]) = weights.segment(2 * k, 2).transpose() / std::sqrt(counts_[occupied_[k]]);
        }
        return each;
    }

    Points all_ = (Points(train_.rows() + test_.rows(), 2) << train_, test_).finished();
    Sectors patterns_{train_};
    Sectors fine_{all_};
    std::vector<Index> pattern_of_;
    Vector fine_counts_ = Vector::Zero(fine_.size());
    Vector counts_;
    std::vector<Index> occupied_;
    Index counted_ = 0;
};

}  // namespace

std::unique_ptr<NtkFeatures> NtkFeatures::make(const Activation& activation, Points train, Points test,
                                               const Points& neurons, std::stop_token stop) {
    if (!activation.rectifier)
        return slope_features(activation, std::move(train), std::move(test), neurons, std::move(stop));
    if (train.cols() == 2)
        return std::make_unique<PlanarFeatures>(std::move(train), std::move(test), neurons, std::move(stop));
    return std::make_unique<MaskedFeatures>(std::move(train), std::move(test), neurons, std::move(stop));
}

Matrix ntk_gram(const Points& x, const Points& neurons, const std::stop_token& stop) {
    MaskedFeatures features(x, Points(0, x.cols()), neurons, stop);
    features.widen();
    return features.gram();
}

}  // namespace descent
