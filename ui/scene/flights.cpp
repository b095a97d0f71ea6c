#include "ui/scene/flights.hpp"

#include <algorithm>
#include <cmath>

#include "core/geometry/planar.hpp"

namespace throng::scene {
namespace {

int stepsOf(const Flight& flight, const detail::FlightShape& shape) {
    constexpr double kUsualRiser = 0.175;
    constexpr double kEscalatorStep = 0.4;
    const double steps = flight.kind == Flight::Kind::Escalator
                             ? shape.run() / kEscalatorStep
                             : shape.rise / flight.riser.value_or(kUsualRiser);
    return static_cast<int>(std::clamp(std::round(steps), 1.0, 1000.0));
}

}  // namespace

void addFlight(const Flight& flight, const detail::FlightShape& shape, Solid& floor, Solid& structure) {
    const auto across = [&](double share) {
        return Segment{detail::pointAt({shape.bottom.from, shape.top.from}, share),
                       detail::pointAt({shape.bottom.to, shape.top.to}, share)};
    };
    const auto heightAt = [&](double share, double above = 0) {
        return Height{shape.bottomElevation + shape.rise * share, above};
    };
    const bool slopes = flight.kind == Flight::Kind::Ramp;
    const int steps = slopes ? 1 : stepsOf(flight, shape);
    for (int step = 0; step < steps; ++step) {
        const double from = 1.0 * step / steps;
        const double to = (step + 1.0) / steps;
        const Segment front = across(from);
        const Segment back = across(to);
        const Height nose = heightAt(slopes ? from : to);
        floor.addFace(
            {{front.from, nose}, {front.to, nose}, {back.to, heightAt(to)}, {back.from, heightAt(to)}},
            render::kWhite);
        if (!slopes) structure.addUpright(front, heightAt(from), nose, kSlabSide);
        for (const auto side : {&Segment::from, &Segment::to}) {
            structure.addFace({{front.*side, heightAt(from, -kSlab)},
                               {back.*side, heightAt(to, -kSlab)},
                               {back.*side, heightAt(to)},
                               {front.*side, nose}},
                              kWallSide);
        }
    }
    structure.addFace({{shape.bottom.from, heightAt(0, -kSlab)},
                       {shape.bottom.to, heightAt(0, -kSlab)},
                       {shape.top.to, heightAt(1, -kSlab)},
                       {shape.top.from, heightAt(1, -kSlab)}},
                      kSlabSide);
    for (const auto side : {&Segment::from, &Segment::to}) {
        structure.addLine({{shape.bottom.*side, heightAt(0)},
                           {shape.bottom.*side, heightAt(0, kRailHeight)},
                           {shape.top.*side, heightAt(1, kRailHeight)},
                           {shape.top.*side, heightAt(1)}},
                          kRail);
    }
}

}  // namespace throng::scene
