#include "core/tasks/formula/truth_signs.hpp"

#include "core/base/memo.hpp"
#include "core/math/matrix.hpp"
#include "core/math/random.hpp"
#include "core/tasks/formula/ground_truth.hpp"

namespace descent {

TruthSigns truth_signs(const TruthOptions& truth) {
    static Memo<TruthOptions, TruthSigns> memo(256);
    return *memo.get(truth, [&] {
        const InputSpace& space = truth.space;
        constexpr Index block = 512;
        const Index count = block * std::clamp(2048 / space.d, 4, 64);
        const RandomStream stream(0, 0, Purpose::integration);
        Vector values(count);
        for (Index first = 0; first < count; first += block) {
            Points x = space.law->draw_evenly != nullptr ? space.law->draw_evenly(space.d, stream, first, block, count)
                                                         : space.law->draw(space.d, stream, first, block);
            for (int k = 0; space.decay > 0 && k < space.d; ++k) x.col(k) *= space.stretch(k);
            values.segment(first, block) = (*ground_truth(truth))(x);
        }
        const double share = (values.array() > 0).cast<double>().mean();
        const double size = std::sqrt(mean_square(values));
        const bool even = std::abs(share - 0.5) < 1.5 / std::sqrt(static_cast<double>(count));
        return TruthSigns{even ? 0.5 : share, values.cwiseAbs().mean() / size, values.mean() / size};
    });
}

}  // namespace descent
