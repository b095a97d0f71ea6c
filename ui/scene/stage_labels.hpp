#pragma once

#include "ui/scene/stage.hpp"

namespace throng::scene {

/// Over a stage that has been arranged: the names of storeys and exits, a compass, and the legends.
void paintLabels(render::Canvas& canvas, const Stage& stage, const render::Layout& layout);

}  // namespace throng::scene
