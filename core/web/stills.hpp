// The finished pictures that a web page shows before its engine has started.
#pragma once

#include <stop_token>

#include "core/plot/figure/figure.hpp"
#include "core/run/results.hpp"
#include "core/web/page_contents.hpp"

namespace descent {

/// On a laptop's screen, the width in pixels of a picture that stands alone, and of each of two.
constexpr double whole_width = 990;
constexpr double half_width = 487;

struct Stills {
    std::optional<Figure> plot;
    /// Empty if the inspector is hidden, shows text, or would show rows of data that must stay private.
    std::optional<Figure> fit;
};

/// The state in which the page of one study starts. It follows the study's `animation`.
StepState start_of_study(const Study& study);

/// The pictures of a step. `study` is the step's own with its real paths, and `plot` is its figure.
Stills stills_of(const PageStep& step, const Study& study, const Results& results, Figure plot, bool shows_rows,
                 const std::stop_token& stop);

/// The figure without the notes that are only for its author.
Figure for_readers(Figure figure);

}  // namespace descent
