#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "analysis/fields/fields.hpp"

namespace throng::exports {
struct Request;
}

namespace throng::cli {

enum class ExitStatus : std::uint8_t { Done = 0, Failure = 1, BadInput = 2, PeopleInside = 3 };

/// What `run` and `analyze` share.
struct OutputArguments {
    std::filesystem::path folder;
    FieldOptions fields;
    bool noImages = false;
    bool quiet = false;
};

struct RunArguments {
    std::filesystem::path scenario;
    std::vector<std::string> overrides;
    std::optional<double> until;
    bool noHistory = false;
};

ExitStatus runCommand(const RunArguments& arguments, const OutputArguments& output);
ExitStatus analyzeCommand(const std::filesystem::path& file, const OutputArguments& output);
ExitStatus exportCommand(const std::filesystem::path& file, const exports::Request& request, bool quiet);

}  // namespace throng::cli
