#include <iostream>
#include <map>

#include "analysis/export/atomic_file.hpp"
#include "app/cli/commands.hpp"
#include "core/scenario/names.hpp"

namespace throng::cli {

ExitStatus exampleCommand(const std::string& name, const OutputArguments& output) {
    const std::map<std::string, std::string> examples{
#include "example_files.inc"
    };
    std::vector<std::string> names;
    names.reserve(examples.size());
    for (const auto& example : examples) names.push_back(example.first);
    const std::string stem = detail::lowerCase(std::filesystem::path(name).stem().string());
    const auto found = examples.find(stem);
    if (found == examples.end())
        throw InputError(name, "there is no such example; choose from " + detail::joined(names, ", "));

    std::filesystem::path file = output.folder;
    if (!file.has_extension() || is_directory(file)) file /= stem + ".json";
    if (exists(file)) throw InputError(file.string(), "exists already; name another file with --out");
    create_directories(absolute(file).parent_path());
    detail::AtomicFile copy(file);
    copy.write([&](std::ostream& out) { out << found->second; });
    copy.commit();
    if (!output.quiet) {
        std::cout << "Wrote " << file.string() << ". Next: throng run " << file.string() << " --out out/"
                  << stem << "\nThe examples are " << detail::joined(names, ", ") << ".\n";
    }
    return ExitStatus::Done;
}

}  // namespace throng::cli
