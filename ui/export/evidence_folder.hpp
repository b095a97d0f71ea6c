#pragma once

#include <filesystem>

#include "analysis/evidence/evidence.hpp"

namespace throng::exports {

/// Words the command that repeats a report, from the path of its scenario. Only a program knows its flags.
using Repeater = std::function<std::string(const std::string& scenario, const study::Settings&)>;

/// Runs what a folder lacks of a scenario's runs, and writes their tables, evidence.json, report.html and
/// report.pdf. Nothing if it is stopped. Any thread may call it, once there is a typesetter. Throws
/// InputError before any run.
std::optional<evidence::Evidence> runReport(const Scenario& scenario, const study::Settings& settings,
                                            const std::filesystem::path& folder, bool images,
                                            const study::Watcher& watcher, const Repeater& repeater = {});

}  // namespace throng::exports
