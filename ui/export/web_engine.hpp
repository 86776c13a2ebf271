// Finds the engine that lets a web page compute. `./dev web` builds it, and the packages install it.
#pragma once

#include <QString>

namespace descent {

/// Returns the HTML that holds the engine, its scripts and its licences. It is empty if the engine is not there.
QString webEngine();
/// Returns a sentence on how to get the engine if it is not there, and otherwise nothing.
QString missingEngineNote();

}  // namespace descent
