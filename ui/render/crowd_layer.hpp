#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/replay/moment.hpp"
#include "core/simulation/steering.hpp"
#include "ui/render/canvas.hpp"
#include "ui/render/view_spec.hpp"

namespace throng::render {

/// What the colours of people mean.
struct CrowdKey {
    struct Entry {
        std::string name;
        Colour colour = 0;
    };

    std::optional<ColourScale> scale;
    std::string title;           ///< of `names`
    std::vector<Entry> names;    ///< where there is no scale
    std::vector<Entry> special;  ///< those of the trapped, the stuck and the not yet out who occur
    bool wheelchairs = false;
};

CrowdKey keyOf(const RunRecord& record, Colouring colouring);

/// For each person of a moment. `scale` is the key's, if it has one.
std::vector<Colour> coloursAt(const detail::Moment& moment, const RunRecord& record, Colouring colouring,
                              const ColourScale& scale);

/// Bodies are to scale, but never smaller than a dot.
void paintCrowd(Canvas& canvas, const Viewport& view, const detail::Moment& moment, const RunRecord& record,
                Colouring colouring, const CrowdKey& key);

/// Makes wheels of bodies that have been painted, to tell wheelchair users.
void paintWheels(Canvas& canvas, const std::vector<Disc>& bodies);

/// Rings one person if they are inside, and draws their whole path and their wishes.
void paintChosen(Canvas& canvas, const Viewport& view, const detail::Moment& moment, const RunRecord& record,
                 std::uint32_t id, const std::vector<Polyline>& path,
                 const std::optional<Steering>& steering);

}  // namespace throng::render
