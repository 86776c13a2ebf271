// The frames of an animation, for which a run is fitted again.
#pragma once

#include <stop_token>

#include "core/plot/panels/shown_fits.hpp"

namespace descent {

constexpr std::size_t most_animation_frames = 60;

struct AnimationClip {
    /// The axes are the same in all frames.
    std::vector<Figure> frames;
    double frame_seconds = 0.25;
};

/// Whether the study has a sweep or a training to animate. Throws InputError if its view asks for a replay that the
/// curve does not have.
bool has_motion(const Study& study);
/// Makes the frames that the view's `animation` asks for, from the study's figure. If nothing can move, that figure is
/// the only frame. A fit that would show rows of a data file is left out, unless the view asks for them. `progress` is
/// called with the share that is done. Throws InputError and Stopped.
AnimationClip make_animation(const Study& study, const Results& results, const Figure& whole,
                             const std::stop_token& stop = {}, const std::function<void(double)>& progress = {});

struct InspectorView;

/// The curve that the view's `animation` names if that is visible, and otherwise the first visible one.
std::optional<std::size_t> animated_curve(const Study& study);
/// The inspector view to replay; null if the animation moves the cursor along the sweep. If the study names none and
/// has no sweep, it is the first replay that applies to the curve.
const InspectorView* replay_of(const Study& study, std::size_t curve);

}  // namespace descent
