#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/fields/fields.hpp"
#include "core/history/record.hpp"
#include "ui/render/colour_map.hpp"

namespace throng::render {

enum class FieldView : std::uint8_t { Direction, Density, TimeToExit };

/// "direction", "density" or "time_to_exit".
std::string nameOf(FieldView view);

/// What a picture of a field shows, in metres and words. It refers to the Fields that it was made from.
struct FieldFigure {
    std::string scenarioName;
    std::string title;
    std::string subtitle;
    bool incomplete = false;  ///< people were left inside
    std::string footnote;

    Region floor;
    std::vector<Exit> exits;
    std::vector<StuckPlace> stuck;

    const Fields* fields = nullptr;
    const Field* heat = nullptr;
    std::string heatLabel;  ///< with its unit
    std::string noValue;    ///< what it means that a visited cell has no value
    ColourMap colours = ColourMap::Viridis;
    bool arrows = false;
};

FieldFigure makeFigure(FieldView view, const RunRecord& record, const Fields& fields);

}  // namespace throng::render
