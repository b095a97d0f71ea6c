#pragma once

#include <set>

#include "core/import/plan/sheet.hpp"

namespace throng::imports {

/// A text that could be a room's name.
struct Label {
    Point at;
    std::string text;
    double height = 0;
    bool preferred = false;          ///< its layer is one of rooms
    std::vector<std::size_t> items;  ///< a name of two lines may be two entities
};

std::vector<Label> labelsOn(const Sheet& sheet, const Drawing& drawing);

/// Each space, named by the largest label in it, whose items are thereby used. No two have one name.
std::vector<Space> roomsOf(const Region& spaces, const std::vector<Label>& labels, Sheet& sheet);

/// `name`, with a number after it if it is taken. Adds it to those.
std::string freshName(const std::string& name, std::set<std::string>& taken);

}  // namespace throng::imports
