#include "analysis/verification/real_paths.hpp"

#include <algorithm>
#include <format>
#include <tuple>

#include "core/import/tracks.hpp"

namespace throng::verification {

std::optional<Paths> readPaths(const std::filesystem::path& folder, const PassageRun& run) {
    constexpr double kFrameRate = 16;
    constexpr double kCentimetre = 0.01;
    std::filesystem::path file = folder / (run.name + ".txt");
    if (!exists(file)) file += ".gz";
    if (!exists(file)) return {};
    imports::Tracks tracks = imports::readTracks(file);
    const int people = run.streams.front().people + (run.streams.size() > 1 ? run.streams.back().people : 0);
    if (std::ssize(tracks.people) != people)
        throw InputError(file.string(), std::format("it has {} people, but the run {} has {}",
                                                    tracks.people.size(), run.name, people));
    std::ranges::sort(tracks.rows, {},
                      [](const imports::Tracks::Row& row) { return std::tuple(row.person, row.when); });
    Paths paths(1 / tracks.frameRate.value_or(kFrameRate));
    const double metres = tracks.metresPerUnit.value_or(kCentimetre);
    for (const imports::Tracks::Row& row : tracks.rows)
        paths.add({.time = row.when * paths.interval,
                   .ids = {row.person},
                   .positions = {metres * Point(row.x, row.y)}});
    if (crossingTimes(paths, run.passage().bends ? 0 : 1).size() < tracks.people.size() / 2)
        throw InputError(file.string(),
                         "most of its people do not pass the middle of the passage; the archive's files have "
                         "the columns id, frame, x and y, in centimetres");
    return paths;
}

}  // namespace throng::verification
