#include "core/tasks/run_data.hpp"

#include <utility>

#include <numeric>
#include "core/tasks/data/encoding.hpp"
#include "core/tasks/own_samples.hpp"

namespace descent {

namespace {

/// 0 counts as negative.
Vector signs_of(const Vector& values) {
    return to_outputs(from_outputs(values, 2), 2);
}

/// `count` different row numbers below `rows`, in the stream's random order.
std::vector<Index> random_rows(const RandomStream& stream, Index rows, Index count) {
    std::vector<Index> chosen(count);
    for (Index place = 0; place < count; ++place) chosen[place] = stream.shuffled(rows, place);
    return chosen;
}

/// The inputs and labels of these samples. They must have no weights.
Sample part_of(const Sample& all, const std::vector<Index>& chosen) {
    const auto of_chosen = [&](const Vector& outputs) -> Vector {
        return Matrix(outputs.reshaped(all.x.rows(), Eigen::AutoSize)(chosen, Eigen::indexing::all)).reshaped();
    };
    return {all.x(chosen, Eigen::indexing::all), of_chosen(all.truth), of_chosen(all.noise)};
}

}  // namespace

RunData::RunData(const Problem& problem, std::uint64_t seed, int run, std::stop_token stop, SweepContext sweep_context)
    : problem_(problem),
      sweep_context_(std::move(sweep_context)),
      id_{seed, run, problem.redraw},
      stop_(std::move(stop)),
      train_(problem.samples.empty() ? noisy(id_, Purpose::inputs, Purpose::noise, problem.n) : own_samples(problem)),
      test_(clean(id_, Purpose::test_inputs, problem.test_size())),
      raw_test_truth_(test_.truth) {
    fit_encoding();
}

RunData::RunData(const RunData& whole, int member)
    : problem_(whole.problem_.of_one_member()),
      sweep_context_(whole.sweep_context_),
      id_{whole.id_.seed, whole.id_.run, whole.id_.redraw, member},
      stop_(whole.stop_),
      encoding_(whole.encoding_),
      whole_(&whole) {
    const Sample& all = whole.train_;
    std::vector<Index> chosen = random_rows(stream(Purpose::subsample), all.x.rows(), problem_.n);
    std::ranges::sort(chosen);
    train_ = part_of(all, chosen);
}

void RunData::fit_encoding() {
    encoding_ = problem_.task->fit_encoding(problem_, train_, stop_);
    if (!encoding_) return;
    train_ = encoded(std::move(train_));
    test_.x = {};
    test_.truth = encoding_->centred(raw_test_truth_);
}

Sample RunData::encoded(Sample sample) const {
    if (!encoding_) return sample;
    sample.x = encoding_->inputs_of(sample.rows);
    sample.truth = encoding_->centred(sample.truth);
    return sample;
}

const Sample& RunData::test() const {
    if (whole_ != nullptr) return whole_->test();
    const std::scoped_lock lock(test_mutex_);
    if (encoding_ && test_.x.size() == 0) test_.x = encoding_->inputs_of(test_.rows);
    return test_;
}

void RunData::resample(int n) {
    problem_.n = n;
    train_ = noisy(id_, Purpose::inputs, Purpose::noise, n, std::exchange(train_.x, {}));
    fit_encoding();
}

Sample RunData::clean(const RunId& id, Purpose inputs, Index count) const {
    Sample out = problem_.task->draw(problem_, id, inputs, count, {}, stop_);
    if (problem_.task->labels_by_sign()) out.truth = signs_of(out.truth);
    return out;
}

Vector RunData::gaussian_noise(const RunId& id, Purpose noise, Index count) const {
    const Vector normals = Matrix(id.stream(noise).normal_rows(0, count, problem_.outputs())).reshaped();
    // With a fixed norm, a sample of another size keeps the training set's noise for each label.
    const double unit_variance = problem_.noise_kind == NoiseKind::norm ? square_error(normals) : 1;
    return normals * std::sqrt(problem_.noise_variance() / unit_variance);
}

// A row of a file has the same wrong label wherever it stands in a run's samples.
Vector RunData::with_wrong_labels(const Sample& sample, const RunId& id, Purpose inputs) const {
    Matrix labels = sample.labels().reshaped(Eigen::AutoSize, problem_.outputs());
    const RandomStream stream = id.stream(Purpose::label_noise);
    for (Index k = 0; k < labels.rows(); ++k) {
        const auto [chance, choice] =
            sample.rows.empty() ? stream.bits(k, static_cast<Index>(inputs)) : stream.bits(sample.rows[k]);
        if (unit_interval(chance) >= problem_.label_noise) continue;
        if (labels.cols() == 1) {
            labels(k, 0) *= -1;
            continue;
        }
        Index own = 0;
        labels.row(k).maxCoeff(&own);
        const auto ahead = 1 + static_cast<Index>(unit_interval(choice) * static_cast<double>(labels.cols() - 1));
        std::swap(labels(k, own), labels(k, (own + ahead) % labels.cols()));
    }
    return labels.reshaped();
}

Sample RunData::noisy(const RunId& id, Purpose inputs, Purpose noise, Index count, Points known) const {
    Sample out = problem_.task->draw(problem_, id, inputs, count, std::move(known), stop_);
    const auto add_gaussian_noise = [&] {
        if (problem_.noise > 0) out.noise += gaussian_noise(id, noise, out.truth.size() / problem_.outputs());
    };
    const bool by_sign = problem_.task->labels_by_sign();
    if (by_sign) {
        add_gaussian_noise();
        out.noise = signs_of(out.labels()) - signs_of(out.truth);
        out.truth = signs_of(out.truth);
    }
    if (problem_.label_noise > 0) out.noise = with_wrong_labels(out, id, inputs) - out.truth;
    if (!by_sign) add_gaussian_noise();
    return out;
}

Sample RunData::fresh(Index count) const {
    if (whole_ != nullptr) return whole_->fresh(count);
    if (!problem_.samples.empty())
        throw SolveError("a fresh refit needs new samples, but yours are fixed: set samples to none");
    return encoded(noisy(id_, Purpose::fresh_inputs, Purpose::fresh_noise, count));
}

// Each pool of online samples has a seed of its own, since a stream's row numbers have only 32 bits.
Sample RunData::online(Index number, Index count) const {
    if (!problem_.samples.empty())
        throw SolveError("online training needs new samples, but yours are fixed: set samples to none");
    return noisy({stream(Purpose::online).bits(number)[0], id_.run, id_.redraw}, Purpose::inputs, Purpose::noise,
                 count);
}

Sample RunData::validation() const {
    if (whole_ != nullptr) return whole_->validation();
    return encoded(noisy(id_, Purpose::validation_inputs, Purpose::validation_noise, problem_.validation_size()));
}

Sample RunData::shared_points() const {
    const RunId block{id_.seed, id_.run / runs_per_shared_set};
    if (problem_.task->endless()) return clean(block, Purpose::shared_inputs, shared_point_count);
    const Index rows = test().x.rows();
    const Index count = std::min<Index>(rows, shared_point_count);
    return part_of(test(), random_rows(block.stream(Purpose::shared_inputs), rows, count));
}

std::vector<double> RunData::values_of(const Vector& outputs) const {
    return from_outputs(class_scores(outputs).reshaped(), problem_.task->classes());
}

Matrix RunData::class_scores(const Vector& outputs) const {
    return (encoding_ ? encoding_->uncentred(outputs) : outputs).reshaped(Eigen::AutoSize, problem_.outputs());
}

double RunData::share_misclassified(const Vector& outputs, const Vector& labels) const {
    const std::vector<double> found = values_of(outputs);
    const std::vector<double> wanted = values_of(labels);
    return std::inner_product(found.begin(), found.end(), wanted.begin(), 0.0, std::plus{}, std::not_equal_to{}) /
           static_cast<double>(found.size());
}

Points embedded(const Problem& problem, const Points& x, bool bias) {
    const auto d = static_cast<double>(x.cols());
    const double to_unit = 1 / std::sqrt(problem.task->mean_square_length());
    if (!bias) return x * to_unit;
    Points out(x.rows(), x.cols() + 1);
    out.leftCols(x.cols()) = x * (to_unit * std::sqrt(d / (d + 1)));
    out.col(x.cols()).setConstant(1 / std::sqrt(d + 1));
    return out;
}

}  // namespace descent
