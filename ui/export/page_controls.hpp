// The export dialog's rows for the page's size and look, and for what moves in an animation.
#pragma once

#include <QFormLayout>

#include "core/plot/figure/figure.hpp"
#include "ui/controls/fields.hpp"
#include "ui/document/document.hpp"

namespace descent {

using Refreshers = std::vector<std::function<void()>>;

// Each of these adds rows to the form. It also adds functions to `refreshers`, which the caller runs to bring the rows
// up to date with the document.
void addPageSize(QFormLayout& form, Document& document, const std::function<Figure()>& figure, Refreshers& refreshers);
/// The object names of these controls start with `prefix`.
void addPageLook(QFormLayout& form, Document& document, const QString& prefix, Refreshers& refreshers);
/// They show only while `applies` returns true.
void addAnimation(QFormLayout& form, Document& document, Refreshers& refreshers, const std::function<bool()>& applies);

}  // namespace descent
