#pragma once

#include <nlohmann/json.hpp>

#include "ui/export/study_pictures.hpp"

namespace throng::exports {

/// Each as its `caption`, and its `data` in base 64.
nlohmann::json embedded(const std::vector<Picture>& pictures);

/// Fills an inja template, which may include "style". All text is escaped.
void writeHtml(std::ostream& out, const char* page, const nlohmann::json& data);

}  // namespace throng::exports
