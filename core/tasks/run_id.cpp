#include "core/tasks/run_id.hpp"

namespace descent {
namespace {

/// The choice of `redraw`, apart from `all`, under which these numbers differ between runs. `all` if there is none.
Redraw redrawn_with(Purpose purpose) {
    using enum Purpose;
    switch (purpose) {
        case inputs:
        case fresh_inputs:
        case validation_inputs:
        case classes: return Redraw::samples;
        case noise:
        case fresh_noise:
        case validation_noise:
        case label_noise: return Redraw::noise;
        case neurons:
        case signs:
        case biases:
        case top_weights:
        case middle_weights:
        case direction:
        case sample_order:
        case subsample: return Redraw::weights;
        case test_inputs:
        case shared_inputs:
        case tail_points:
        case integration:
        case online:
        case members: break;
    }
    return Redraw::all;
}

}  // namespace

RunId RunId::drawing(Purpose purpose) const {
    const Redraw part = redrawn_with(purpose);
    const bool own_weights = part == Redraw::weights && member > 0;
    return {own_weights ? RandomStream(seed, 0, Purpose::members).bits(member)[0] : seed,
            redraw == Redraw::all || redraw == part ? run : 0};
}

RandomStream RunId::stream(Purpose purpose) const {
    const RunId source = drawing(purpose);
    return {source.seed, source.run, purpose};
}

}  // namespace descent
