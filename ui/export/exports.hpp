#pragma once

#include <filesystem>
#include <map>
#include <optional>

#include "ui/export/video.hpp"

namespace throng::exports {

enum class Product : std::uint8_t {
    Image,
    Charts,
    Video,
    Vti,
    FieldsCsv,
    PeopleCsv,
    CurvesCsv,
    Summary,
    History,
    Trajectories,
    Measures,
    LinesCsv,
    AreasCsv,
    DoorsCsv,
    RoomsCsv,
    Clearing
};

/// What to make of a history. The command line and the window both fill one in.
struct Request {
    std::map<Product, std::filesystem::path> files;
    FieldOptions fields;  ///< its time window is also what a video plays
    render::ViewSpec view;
    std::optional<Eigen::Vector2i> pixels;
    std::optional<double> time;           ///< at which an image shows the people; without it, it shows none
    std::optional<std::uint32_t> person;  ///< whose path is drawn with the people
    std::optional<double> speed;          ///< of a video; by default speedToFit
    bool wishes = false;                  ///< an image shows those of `person`
    std::optional<Gauges> gauges;         ///< in place of the history's own
    std::filesystem::path minus;          ///< a history whose fields are subtracted
    std::string level;  ///< of a building: the one in an image, video, VTI or SQLite file; empty for all
    std::optional<scene::Perspective> perspective;  ///< shows an image or a video in 3D
    double orbit = 0;                               ///< degrees that the camera turns by during a video

    /// A history that an image or a video shows next to the first. In plan, an empty `level` is then the
    /// lowest.
    std::filesystem::path beside;
};

/// The endings that a product's file may have, the usual one first.
std::vector<std::string> extensionsOf(Product product);

/// An index into extensionsOf(product), which for pictures is their ImageFormat. Throws InputError for
/// another ending.
std::size_t formatOf(Product product, const std::filesystem::path& file);

VideoOptions videoOptions(const Request& request, const RunRecord& record);

/// Whether `level` bears on any of the files.
bool picksLevel(const Request& request);

/// Throws InputError unless this run, which has this floor, can be exported so.
void check(const Request& request, const RunRecord& record, const Region& floor);

/// Writes all the files, or none if it fails or `watcher` stops it, which gives false. Throws InputError
/// before any work.
bool write(const std::filesystem::path& history, const Request& request, const Watcher& watcher);

}  // namespace throng::exports
