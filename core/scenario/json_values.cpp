#include "core/scenario/json_values.hpp"

#include "core/scenario/limits.hpp"
#include "core/scenario/text_file.hpp"

namespace throng::detail {

Region readRegion(const JsonNode& node, Sources& sources) {
    if (sources.vertices > 2 * kMostVertices) return {};  // which is reported already
    std::string source;
    try {
        if (node.value().is_string()) return readWkt(node.text(), &sources.vertices);
        if (!node.expect(node.value().contains("file"), R"(WKT text or {"file": "plan.wkt"})")) return {};
        const auto name = node.find("file");
        if (!node.isObjectOf({"file"}) || !name) return {};
        const std::filesystem::path file = sources.folder / name->text();
        source = file.string() + ": ";
        return loadWkt(file, &sources.vertices);
    } catch (const InputError& error) {
        node.report(source + error.what());
        return {};
    }
}

std::string readName(const JsonNode& node, const std::string& fallback) {
    const auto name = node.find("name");
    return name ? name->text() : fallback;
}

bool readFlag(const JsonNode& node) {
    return node.expect(node.value().is_boolean(), "true or false") && node.value().get<bool>();
}

Segment readLine(const JsonNode& node) {
    if (!node.expect(node.value().is_array() && node.value().size() == 2, "two points as [[x, y], [x, y]]"))
        return {};
    const std::vector<JsonNode> ends = node.items();
    return {ends[0].point(), ends[1].point()};
}

std::string readOptionalText(const JsonNode& node, const std::string& key) {
    const auto text = node.find(key);
    return text ? text->text() : "";
}

std::vector<JsonNode> readList(const JsonNode& node, const std::string& key) {
    const auto list = node.find(key);
    return list ? list->items() : std::vector<JsonNode>();
}

}  // namespace throng::detail
