// What About and --version say: the version, the papers, and the libraries with their licences.
#pragma once

#include <string>

namespace descent {

std::string aboutText();

}  // namespace descent
