// The fonts of figures. They are built into the program, so that every machine draws the same.
#pragma once

#include <QFont>

#include "core/plot/page/type.hpp"

namespace descent {

QFont figureFont(const Type& type, bool serif);
/// Returns a function that measures the width of text. It has a cache without a lock, so use it only on the GUI thread.
Measure measureIn(bool serif);

QString fontFamily(bool serif);
/// Returns the path of that font's file in the program's resources.
QString fontFile(const Type& type, bool serif);

/// Registers the built-in fonts with Qt; later calls do nothing. On a system without fonts, the window uses them too.
void loadBundledFonts();

}  // namespace descent
