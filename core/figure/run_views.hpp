// The inspector's figures: one run, refitted and looked at from several sides.
#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>

#include "core/figure/figure.hpp"
#include "core/models/options.hpp"

namespace descent {

enum class Aspect { fit, spectrum, training, conditioning, landscape };

struct RunRequest {
    FitOptions options;
    std::uint64_t seed = 0;
    int run = 0;
    std::string colour;
};

struct RunView {
    /// Without panels if there is nothing to draw; its notes then say why.
    Figure figure;
    /// Training only: the fit as it was at some of the steps.
    std::vector<std::pair<int, Panel>> frames;

    /// The figure with that frame beside it, and its step marked.
    [[nodiscard]] Figure at_frame(std::size_t frame) const;
};

/// Training is handed to `publish` as it goes on. Throws only Stopped.
RunView view_run(const RunRequest& request, Aspect aspect, const std::stop_token& stop = {},
                 const std::function<void(const RunView&)>& publish = {});

}  // namespace descent
