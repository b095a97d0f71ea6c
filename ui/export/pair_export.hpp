#pragma once

#include "ui/export/exports.hpp"

namespace throng::exports {

/// What `write` does for a request with a run beside: an image or a video of both, and of their difference.
bool writePair(const std::filesystem::path& history, const Request& request, const Watcher& watcher);

}  // namespace throng::exports
