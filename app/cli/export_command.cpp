#include <iostream>
#include <sstream>

#include "app/cli/commands.hpp"
#include "app/cli/interruption.hpp"
#include "app/cli/progress.hpp"
#include "app/cli/results.hpp"
#include "ui/export/exports.hpp"
#include "ui/scene/camera_file.hpp"

namespace throng::cli {
namespace {

scene::Perspective perspectiveAt(const std::string& numbers) {
    scene::Perspective view;
    if (numbers.empty()) return view;
    std::istringstream text(numbers + ",");
    for (double* value : {&view.azimuth, &view.tilt, &view.zoom}) {
        char comma = 0;
        if (!(text >> *value >> comma) || comma != ',') break;
        if (value != &view.azimuth && text.peek() == EOF) return view;
    }
    throw InputError("--camera",
                     "expected AZIMUTH,TILT or AZIMUTH,TILT,ZOOM, or a name together with --cameras FILE");
}

scene::Perspective perspectiveOf(const CameraArguments& flags) {
    scene::Perspective view =
        flags.file.empty() ? perspectiveAt(flags.camera) : scene::readCamera(flags.file, flags.camera);
    if (flags.target) view.target = Eigen::Vector3d(flags.target->data());
    if (flags.heightFactor) view.heightFactor = flags.heightFactor;
    view.wallHeight = flags.wallHeight.value_or(view.wallHeight);
    view.hidden.insert(flags.hidden.begin(), flags.hidden.end());
    view.faded.insert(flags.faded.begin(), flags.faded.end());
    view.follows = flags.follows;
    return view;
}

}  // namespace

ExitStatus exportCommand(const std::filesystem::path& file, exports::Request request,
                         const CameraArguments& camera, const OutputArguments& output) {
    if (!request.level.empty() && !request.files.empty() && !exports::picksLevel(request))
        throw InputError("--level",
                         "applies only to --image, --video, --vti, --minus and .sqlite trajectories");
    const bool quiet = output.quiet;
    if (request.files.empty())
        throw InputError("export",
                         "name at least one file to write, such as --image map.png; --help lists all");
    request.fields = output.fields;
    if (camera.inSpace) {
        scene::Perspective view = perspectiveOf(camera);
        if (camera.camera.empty()) view.tilt = scene::usualTilt(HistoryReader(file).record().scenario);
        request.perspective = view;
    }
    if (output.gauges != Gauges())
        request.gauges = withFlags(HistoryReader(file).record().scenario.gauges, output);
    catchInterruptions();
    std::optional<Progress> progress;
    if (!quiet) progress.emplace();
    const bool whole = exports::write(file, request, [&](double share) {
        if (progress)
            progress->update(share, [&] { return std::to_string(std::lround(100 * share)) + " % exported"; });
        return !interrupted();
    });
    progress.reset();
    if (!whole) throw std::runtime_error("interrupted; no file was written");
    for (const auto& [product, written] : request.files) {
        if (!quiet) std::cout << "Wrote " << written.string() << '\n';
    }
    return ExitStatus::Done;
}

}  // namespace throng::cli
