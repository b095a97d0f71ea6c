#pragma once

#include <span>
#include <string>

#include "analysis/fields/fields.hpp"
#include "ui/render/colour_map.hpp"

namespace throng::render {

/// How a field is shown and named.
struct FieldStyle {
    const char* name;  ///< its column in fields.csv, or "direction" for the speed with arrows
    Field Fields::* field;
    const char* title;    ///< in lower case
    const char* label;    ///< of the colour bar
    ColourMap colours;    ///< BlueRed marks a field with a sign, whose scale is centred on zero
    const char* noValue;  ///< what it means that a visited cell has no value
    Colour noValueColour = kNoValue;

    /// It follows a replay's time. Only the fields of LiveLayers have it, and not those of an analysis.
    bool live = false;
};

std::span<const FieldStyle> fieldStyles();

/// Nothing for kNoField. Throws InputError for an unknown name.
const FieldStyle* styleOf(const std::string& name);

/// False for kNoField. Throws InputError for an unknown name.
bool isLive(const std::string& name);

/// Whether only a scenario with smoke has this field.
bool isOfSmoke(const std::string& name);

/// Whether a field is computed only with this option.
bool needs(const FieldStyle& style, bool FieldOptions::* option);

/// With the option that the field needs, if any.
FieldOptions optionsToShow(const std::string& name, FieldOptions options);

}  // namespace throng::render
