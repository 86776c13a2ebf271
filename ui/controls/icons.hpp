// The window's own icons: line drawings in the colour of its text.
#pragma once

#include <QIcon>

namespace descent {

/// The icon of that name in resources/icons.json, or an empty icon if there is none.
QIcon lineIcon(const QString& name);

/// The program's icon, drawn without Qt's SVG plugin, which not every system installs.
QImage programPicture(int pixels);

}  // namespace descent
