#pragma once

#include <algorithm>
#include <filesystem>
#include <format>

#include "core/scenario/json_node.hpp"
#include "core/scenario/names.hpp"

// The values that all parts of a scenario file are made of.

namespace throng::detail {

/// Where regions come from, and how much has come.
struct Sources {
    std::filesystem::path folder;
    std::size_t vertices = 0;
};

Region readRegion(const JsonNode& node, Sources& sources);
bool readFlag(const JsonNode& node);
Segment readLine(const JsonNode& node);
std::string readName(const JsonNode& node, const std::string& fallback);

/// Empty if the key is not there.
std::string readOptionalText(const JsonNode& node, const std::string& key);
std::vector<JsonNode> readList(const JsonNode& node, const std::string& key);

/// The enumerator at the place of one of `names`, which are each a `thing`.
template <typename Enum>
void readChoice(const JsonNode& node, const std::vector<std::string>& names, const char* thing,
                Enum& choice) {
    const std::string name = lowerCase(node.text());
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
        node.report(std::format("\"{}\" is no {}; {}", name, thing, suggestion(name, names)));
    } else {
        choice = static_cast<Enum>(found - names.begin());
    }
}

}  // namespace throng::detail
