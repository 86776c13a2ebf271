#include "core/data/run_data.hpp"

namespace descent {

RunData::RunData(const Problem& problem, std::uint64_t seed, int run, std::stop_token stop)
    : problem_(problem),

      id_{seed, run},
      stop_(std::move(stop)),
      train_(noisy(Purpose::inputs, Purpose::noise, problem.n)),
      test_(problem.source->draw(stream(Purpose::test_inputs), DataSource::Use::testing, problem.test_points, stop_)) {}

Sample RunData::noisy(Purpose inputs, Purpose noise, Index count) const {
    Sample out = problem_.source->draw(stream(inputs), DataSource::Use::training, count, stop_);
    if (problem_.noise == 0) return out;
    out.noise = stream(noise).normals(count);
    // With a fixed norm, a sample of another size keeps the training set's noise for each label.
    const double unit_variance = problem_.noise_kind == NoiseKind::norm ? mean_square(out.noise) : 1;
    out.noise *= std::sqrt(problem_.noise_variance() / unit_variance);
    return out;
}

Sample RunData::fresh(Index count) const {
    return noisy(Purpose::fresh_inputs, Purpose::fresh_noise, count);
}

Sample RunData::validation() const {
    return noisy(Purpose::validation_inputs, Purpose::validation_noise, problem_.test_points);
}

Sample RunData::probes() const {
    return problem_.source->draw({id_.seed, 0, Purpose::probe_inputs}, DataSource::Use::testing, probe_points, stop_);
}

Points RunData::embedded(const Points& x, bool bias) const {
    const auto d = static_cast<double>(x.cols());
    const double to_unit = 1 / std::sqrt(problem_.source->mean_square_length());
    if (!bias) return x * to_unit;
    Points out(x.rows(), x.cols() + 1);
    out.leftCols(x.cols()) = x * (to_unit * std::sqrt(d / (d + 1)));
    out.col(x.cols()).setConstant(1 / std::sqrt(d + 1));
    return out;
}

}  // namespace descent
