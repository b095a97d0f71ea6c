#pragma once

#include "ui/scene/stage.hpp"

// How the pointer moves a camera. Places and shifts are points of the stage's canvas.

namespace throng::scene {

void orbit(Perspective& perspective, const Point& shift);

/// What was under the pointer stays there, at the depth of the target. Following ends.
void pan(Perspective& perspective, const Stage& stage, const Point& shift);

/// What is at `fixed` stays there, unless the camera follows someone.
void zoom(Perspective& perspective, const Stage& stage, const Point& fixed, double factor);

}  // namespace throng::scene
