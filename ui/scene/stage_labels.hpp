#pragma once

#include "ui/scene/stage.hpp"

namespace throng::scene {

/// Says how far the levels of an arranged stage are pulled apart; empty if they are to scale.
std::string heightNoteOf(const Stage& stage);

/// Over a stage that has been arranged: the names of storeys and exits, the queues, and a compass.
void paintNames(render::Canvas& canvas, const Stage& stage);

/// Those, the note on heights, and the legends.
void paintLabels(render::Canvas& canvas, const Stage& stage, const render::Layout& layout);

}  // namespace throng::scene
