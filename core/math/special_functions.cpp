#include "core/math/special_functions.hpp"

#include <boost/math/special_functions/erf.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>
#include <mutex>
#include <numbers>

namespace descent {
namespace {
using DoublePrecisionPolicy =
    boost::math::policies::policy<boost::math::policies::promote_double<false>, boost::math::policies::digits10<10>>;
}

double log_gamma(double x) {
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    return std::lgamma(x);
}

double normal_density(double z) {
    return std::exp(-z * z / 2) * std::numbers::inv_sqrtpi / std::numbers::sqrt2;
}

double normal_tail(double z) {
    return std::erfc(z / std::numbers::sqrt2) / 2;
}

double normal_quantile(double probability) {
    return -std::numbers::sqrt2 * boost::math::erfc_inv(2 * probability, DoublePrecisionPolicy{});
}

double chi_square_quantile(double probability, int degrees_of_freedom) {
    if (degrees_of_freedom <= 0) return 0;
    return 2 * boost::math::gamma_p_inv(degrees_of_freedom / 2.0, probability, DoublePrecisionPolicy{});
}

}  // namespace descent
