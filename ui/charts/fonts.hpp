// The fonts of figures. They are built into the program, so that every machine draws the same.
#pragma once

#include <QFont>

#include "core/plot/page/type.hpp"

namespace descent {

QFont figureFont(const Type& type, bool serif);
/// It keeps what it has measured, and so is for the GUI thread alone.
Measure measureIn(bool serif);

QString fontFamily(bool serif);
/// In the program's resources.
QString fontFile(const Type& type, bool serif);

/// Once. On a system without fonts, the window then uses them too.
void loadBundledFonts();

}  // namespace descent
