#include "core/problem/data.hpp"

#include <numbers>

namespace descent {

RunData::RunData(const Problem& problem, std::uint64_t seed, int run, std::stop_token stop)
    : problem_(problem),
      truth_(ground_truth(problem.truth)),
      seed_(seed),
      run_(run),
      stop_(std::move(stop)),
      train_(noisy(Purpose::inputs, Purpose::noise, problem.n)),
      test_(draw(stream(Purpose::test_inputs), problem.test_points, true)) {}

Sample RunData::draw(const RandomStream& inputs, Index count, bool stratified) const {
    Sample out{Points(count, space().d), Vector(count), Vector::Zero(count)};
    const Index stride = std::max(1, (1 << 18) / space().d);
    for (Index first = 0; first < count; first += stride) {
        throw_if_stopped(stop_);
        const Index rows = std::min(stride, count - first);
        Points x(rows, space().d);
        if (stratified && space().circle()) {
            // One point from each of equal arcs: a regular grid would alias with Fourier features.
            for (Index row = 0; row < rows; ++row) {
                const double turn = (static_cast<double>(first + row) + inputs.uniform(first + row)) / count;
                const double angle = (2 * turn - 1) * std::numbers::pi;
                x.row(row) << std::cos(angle), std::sin(angle);
            }
        } else {
            x = inputs.normal_rows(first, rows, space().d);
            if (space().law == InputLaw::sphere) x.rowwise().normalize();
        }
        out.truth.segment(first, rows) = (*truth_)(x);
        out.x.middleRows(first, rows) = x;
    }
    return out;
}

Sample RunData::noisy(Purpose inputs, Purpose noise, Index count) const {
    Sample out = draw(stream(inputs), count, false);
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
    return draw({seed_, 0, Purpose::probe_inputs}, 256, true);
}

}  // namespace descent
