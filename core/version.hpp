#pragma once

#include <string>

namespace throng {

/// The release of Throng, such as "0.1.0".
std::string version();

}  // namespace throng
