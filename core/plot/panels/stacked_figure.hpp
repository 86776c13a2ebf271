// Puts the figures of several studies under each other.
#pragma once

#include <string>

#include "core/plot/figure/figure.hpp"

namespace descent {

/// Moves the figure's title to its first panel, so that it names that row. Each note gets that panel's letter.
void title_first_row(Figure& figure);

/// Adds the figure of the study with that number, counted from 1, as further rows. It is only shown there, and cannot
/// be edited. A label that both figures have gets one stroke, and other labels get colours of their own.
void add_rows_below(Figure& figure, Figure lower, int study);

/// The panels of that study alone.
Figure part_of_study(const Figure& figure, int study);

}  // namespace descent
