#include "core/tasks/run_data.hpp"

#include <utility>

#include "core/tasks/data/encoding.hpp"

namespace descent {

RunData::RunData(const Problem& problem, std::uint64_t seed, int run, std::stop_token stop, SweepContext sweep_context)
    : problem_(problem),
      sweep_context_(std::move(sweep_context)),
      id_{seed, run},
      stop_(std::move(stop)),
      train_(noisy(id_, Purpose::inputs, Purpose::noise, problem.n)),
      test_(problem.task->draw(problem, id_, Purpose::test_inputs, problem.test_size(), {}, stop_)) {
    encoding_ = problem.task->fit_encoding(train_, stop_);
    if (!encoding_) return;
    for (Sample* sample : {&train_, &test_}) encoding_->apply(*sample);
}

Sample RunData::encoded(Sample sample) const {
    if (encoding_) encoding_->apply(sample);
    return sample;
}

void RunData::resample(int n) {
    problem_.n = n;
    train_ = noisy(id_, Purpose::inputs, Purpose::noise, n, std::exchange(train_.x, {}));
}

Sample RunData::noisy(const RunId& id, Purpose inputs, Purpose noise, Index count, Points known) const {
    Sample out = problem_.task->draw(problem_, id, inputs, count, std::move(known), stop_);
    if (problem_.noise == 0) return out;
    const Index outputs = problem_.outputs();
    const Vector normals = Matrix(id.stream(noise).normal_rows(0, out.truth.size() / outputs, outputs)).reshaped();
    // With a fixed norm, a sample of another size keeps the training set's noise for each label.
    const double unit_variance = problem_.noise_kind == NoiseKind::norm ? square_error(normals) : 1;
    out.noise += normals * std::sqrt(problem_.noise_variance() / unit_variance);
    return out;
}

Sample RunData::fresh(Index count) const {
    return encoded(noisy(id_, Purpose::fresh_inputs, Purpose::fresh_noise, count));
}

// Each pool of online samples has a seed of its own, since a stream's row numbers have only 32 bits.
Sample RunData::online(Index number, Index count) const {
    return noisy({stream(Purpose::online).bits(number)[0], id_.run}, Purpose::inputs, Purpose::noise, count);
}

Sample RunData::validation() const {
    return encoded(noisy(id_, Purpose::validation_inputs, Purpose::validation_noise, problem_.validation_size()));
}

Sample RunData::shared_points() const {
    const RunId block{id_.seed, id_.run / runs_per_shared_set};
    return problem_.task->draw(problem_, block, Purpose::shared_inputs, shared_point_count, {}, stop_);
}

std::vector<double> RunData::values_of(const Vector& outputs) const {
    return encoding_ ? encoding_->values_of(outputs) : from_outputs(outputs, problem_.task->classes());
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
