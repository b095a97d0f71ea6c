#pragma once

#include <filesystem>
#include <map>

#include "ui/scene/perspective.hpp"

namespace throng::scene {

/// By name. docs/pictures.md gives the format of their file.
using Cameras = std::map<std::string, Perspective>;

/// Throws InputError, with the place of each mistake.
Cameras readCameras(const std::filesystem::path& file);

/// Throws InputError, with a suggestion, if the file has none of this name.
Perspective readCamera(const std::filesystem::path& file, const std::string& name);

/// Atomically.
void writeCameras(const std::filesystem::path& file, const Cameras& cameras);

}  // namespace throng::scene
