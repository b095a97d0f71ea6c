#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "core/history/history_file.hpp"
#include "ui/render/live_layers.hpp"
#include "ui/scene/perspective.hpp"

namespace throng::exports {

struct VideoOptions {
    Eigen::Vector2i pixels{1920, 1080};
    double speed = 1;  ///< simulated seconds to a second of video
    std::optional<double> from;
    std::optional<double> to;
    std::optional<scene::Perspective> perspective;
    double orbit = 0;  ///< degrees that its camera turns by in all
};

/// The least of 1, 2 and 5 times a power of ten that fits a time window of a run into half a minute, and at
/// least 1.
double speedToFit(double end, const FieldOptions& window);

/// Throws InputError for odd sides, a speed out of range, or more than an hour of video.
void checkVideoOptions(const VideoOptions& options, const RunRecord& record);

/// Is told the share that is done, and returns whether to go on.
using Watcher = std::function<bool(double)>;

/// Gives the pixels of a time, as Film::frameOf does, once it has turned its camera on by some degrees.
using FrameMaker = std::function<std::vector<unsigned char>(double time, double turn)>;

/// Writes the times of a run as H.264 in MP4, at 25 frames a second. False if it was stopped.
bool writeFrames(const std::filesystem::path& file, const RunRecord& record, const VideoOptions& options,
                 const FrameMaker& frameAt, const Watcher& watcher);

/// The same for the people of `history` on `figure`.
bool writeVideo(const std::filesystem::path& file, render::Figure figure, HistoryReader& history,
                render::LiveLayers& live, const VideoOptions& options, const Watcher& watcher);

}  // namespace throng::exports
