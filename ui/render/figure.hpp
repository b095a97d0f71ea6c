#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "analysis/replay/door_log.hpp"
#include "ui/render/crowd_layer.hpp"
#include "ui/render/field_drawing.hpp"
#include "ui/render/smoke_veil.hpp"

namespace throng::render {

/// Everything in one picture. Its parts never change, so a copy can go to another thread. All but the plan
/// may be absent. Of a building's people, path and marks, each plan gets those of its storey.
struct Figure {
    ViewSpec spec;
    std::shared_ptr<const PlanDrawing> plan;
    std::shared_ptr<const RunRecord> record;
    std::shared_ptr<const FieldDrawing> field;
    std::shared_ptr<const detail::Moment> moment;  ///< needs the record
    std::optional<std::uint32_t> chosen;           ///< a person
    Polyline path;                                 ///< of the chosen one
    std::optional<Steering> steering;              ///< likewise
    bool faded = false;                            ///< the field belongs to another plan
    Gauges gauges;
    std::vector<std::uint32_t> pathSurfaces;  ///< for each point of `path`; empty without levels

    struct Panel {
        std::shared_ptr<const PlanDrawing> plan;
        std::shared_ptr<const FieldDrawing> field;
    };

    /// The storeys from the bottom up, if a page is to show several. `plan` and `field` are then the first's.
    std::vector<Panel> panels;

    std::vector<detail::Queue> queues;  ///< of all levels

    struct Cell {
        Box box;
        std::uint32_t surface = 0;
    };

    std::optional<Cell> probed;  ///< the cell whose figures are on show
    std::shared_ptr<const SmokeVeil> smoke;

    [[nodiscard]] bool hasHeat() const { return field && field->style != nullptr; }
    [[nodiscard]] bool hasArrows() const {
        return field && (spec.arrows || (hasHeat() && field->style->name == std::string_view("direction")));
    }
};

/// Where the parts of a figure go.
struct Layout {
    Viewport plan;
    Point key;  ///< the left end of the row of symbols
    double right = 0;
    AxisCaptions captions;
    double arrowSpacing = 30;
    std::vector<Viewport> panels;  ///< those of the figure, within the frame of `plan`
};

/// The room that a figure needs to the right of its plan.
inline constexpr double kLegendWidth = 250;

/// For a figure without title and footnote, on a canvas of `size` points, that shows all of `extent`.
Layout compactLayout(const Point& size, const Box& extent);

/// Paints on the plan, above the floor and below walls and people.
using Underlay = std::function<void(Canvas&, const Viewport&)>;

/// Paints the plan with all its layers, axes and legends. It keeps what the next frame of a replay needs
/// again.
class FigurePainter {
public:
    void paint(Canvas& canvas, const Figure& figure, const Layout& layout, const Underlay& underlay = {});

    /// Only what lies within the frame of the plan, with the people in the colours of `key`.
    void paintBare(Canvas& canvas, const Figure& figure, const Viewport& view, const CrowdKey& key);

private:
    void paintPanels(Canvas& canvas, const Figure& figure, const Layout& layout);

    std::vector<HeatPainter> heat_;  ///< for each panel
    std::pair<std::shared_ptr<const RunRecord>, Colouring> keySource_;
    CrowdKey key_;
};

}  // namespace throng::render
