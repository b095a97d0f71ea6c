#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "core/geometry/region.hpp"
#include "core/input_error.hpp"

namespace throng::detail {

/// Accepts comments. Throws InputError on bad syntax, a repeated key or deep nesting.
nlohmann::json parseJson(const std::string& text);

/// A JSON value that knows its place. A value of the wrong type adds a problem to the shared list and reads
/// as empty or zero, so that one pass finds every mistake.
class JsonNode {
public:
    JsonNode(const nlohmann::json& value, std::string place, std::vector<Problem>& problems);

    [[nodiscard]] const nlohmann::json& value() const { return *value_; }
    void report(std::string message) const;

    /// Whether this is an object. Reports each key that is not `known`.
    [[nodiscard]] bool isObjectOf(const std::vector<std::string>& known) const;

    [[nodiscard]] std::optional<JsonNode> find(const std::string& key) const;

    /// Reports a missing key.
    [[nodiscard]] double requiredNumber(const std::string& key) const;
    [[nodiscard]] std::optional<double> optionalNumber(const std::string& key) const;

    [[nodiscard]] std::vector<JsonNode> items() const;
    [[nodiscard]] double number() const;
    [[nodiscard]] std::uint64_t wholeNumber() const;
    [[nodiscard]] std::string text() const;
    [[nodiscard]] Point point() const;

    /// Reports "expected <expected>, but found ..." unless `met`, and returns `met`.
    [[nodiscard]] bool expect(bool met, const std::string& expected) const;

private:
    [[nodiscard]] std::string placeOf(const std::string& key) const;

    const nlohmann::json* value_;
    std::string place_;
    std::vector<Problem>* problems_;
};

}  // namespace throng::detail
