#pragma once

#include <array>
#include <string>
#include <vector>

#include "ui/render/plan_drawing.hpp"

namespace throng::render {

/// The extinctions, per metre, from which the veil gets a shade darker.
inline constexpr std::array kVeilSteps{0.1, 0.3, 1.0, 3.0};

/// The smoke of a whole building at one time.
struct SmokeVeil {
    struct Patch {
        Box box;
        std::uint32_t surface = 0;
        std::size_t shade = 0;  ///< an index into kVeilSteps
    };

    std::vector<Patch> patches;
    std::vector<Patch> unknown;  ///< floor for which there should be data, and are none
    std::string note;            ///< why it is not the smoke of that time; else empty
};

/// Translucent.
Colour veilColour(std::size_t shade);
inline constexpr Colour kSmokeBrown = 0x6b4a2b;

/// The parts within a box of diagonal lines that cross the x axis every `pitch`.
std::vector<Polyline> hatchOf(const Box& box, double pitch);

/// What lies on the plan's storey. It reaches a little past the floor.
void paintVeil(Canvas& canvas, const Viewport& view, const PlanDrawing& plan, const SmokeVeil& veil);

/// At the foot of a frame.
void paintSmokeNote(Canvas& canvas, const Box& frame, const SmokeVeil& veil);

}  // namespace throng::render
