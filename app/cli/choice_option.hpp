#pragma once

#include <CLI/CLI.hpp>
#include <algorithm>

namespace throng::cli {

/// An option that takes one of `names`, in any letter case, for the enumerator at its place.
template <typename Enum, typename Target>
void addChoice(CLI::App& command, const char* flag, Target& target, const std::vector<std::string>& names,
               const char* description) {
    const auto choose = [&](const std::string& name) {
        target = static_cast<Enum>(std::ranges::find(names, name) - names.begin());
    };
    command.add_option_function<std::string>(flag, choose, description)
        ->transform(CLI::IsMember(names, CLI::ignore_case))
        ->type_name("");
}

}  // namespace throng::cli
