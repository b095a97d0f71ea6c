#include "ui/export/video.hpp"

#include <QProcess>
#include <algorithm>
#include <cmath>
#include <format>

#include "analysis/measures/curves.hpp"

#include "analysis/replay/replay.hpp"
#include "core/scenario/limits.hpp"
#include "ui/render/page.hpp"

#include "core/phrase.hpp"
#include "ui/render/companions.hpp"
#include "ui/scene/shoot.hpp"

namespace throng::exports {
namespace {

constexpr int kFrameRate = 25;

/// The ffmpeg program, fed with raw frames.
class Encoder {
public:
    Encoder(const std::filesystem::path& file, const Eigen::Vector2i& pixels) {
        const std::string options = std::format(
            "-loglevel error -y -f rawvideo -pixel_format rgb32 -video_size {}x{} -framerate {} -i pipe:0 "
            "-vf scale=out_color_matrix=bt709,format=yuv420p -colorspace bt709 -c:v libx264 -preset veryfast "
            "-crf 20 -movflags +faststart -f mp4",
            pixels.x(), pixels.y(), kFrameRate);
        process_.start(QString::fromStdString(render::companionFile(THRONG_FFMPEG).string()),
                       QString::fromStdString(options).split(' ')
                           << QString::fromStdString("file:" + file.string()));
        if (!process_.waitForStarted(-1)) fail();
    }

    ~Encoder() {
        process_.kill();
        process_.waitForFinished(-1);
    }

    void add(std::span<const unsigned char> frame) {
        process_.write(reinterpret_cast<const char*>(frame.data()), std::ssize(frame));
        while (process_.bytesToWrite() > 0 && process_.waitForBytesWritten(-1)) {
        }
        if (process_.bytesToWrite() > 0 || process_.state() != QProcess::Running) fail();
    }

    void finish() {
        process_.closeWriteChannel();
        process_.waitForFinished(-1);
        if (process_.exitStatus() != QProcess::NormalExit || process_.exitCode() != 0) fail();
    }

private:
    [[noreturn]] void fail() {
        process_.waitForFinished(1000);
        const QString said = process_.readAllStandardError().trimmed();
        throw std::runtime_error("ffmpeg could not write the video: " +
                                 (said.isEmpty() ? process_.errorString() : said).toStdString());
    }

    QProcess process_;
};

std::pair<double, double> spanOf(const VideoOptions& options, const RunRecord& record) {
    const double end = detail::endOf(record);
    const double start = record.startTime();
    return {std::clamp(options.from.value_or(start), start, end),
            std::clamp(options.to.value_or(end), start, end)};
}

}  // namespace

double speedToFit(double end, const FieldOptions& window) {
    const double seconds = std::min(end, window.to.value_or(end)) - window.from.value_or(0);
    return detail::roundStep(std::max(1.0, seconds / 30));
}

void checkVideoOptions(const VideoOptions& options, const RunRecord& record) {
    render::checkImageSize(options.pixels);
    if (options.pixels.x() % 2 != 0 || options.pixels.y() % 2 != 0)
        throw detail::errorAt(Setting::ImageSize, "a video needs an even number of pixels each way");
    const detail::Range speeds{0.1, 10'000, "times real time"};
    if (!speeds.contains(options.speed))
        throw detail::errorAt(Setting::VideoSpeed, speeds.refusal(options.speed));
    if (const detail::Range turns{-3600, 3600, "degrees"}; !turns.contains(options.orbit))
        throw detail::errorAt(Setting::Camera, "an orbit of " + turns.refusal(options.orbit));
    const auto [from, to] = spanOf(options, record);
    if (const double length = (to - from) / options.speed; length > 3600) {
        throw detail::errorAt(
            Setting::VideoSpeed,
            std::format("{} gives {:.0f} s of video, and the limit is an hour", options.speed, length));
    }
}

bool writeFrames(const std::filesystem::path& file, const RunRecord& record, const VideoOptions& options,
                 const FrameMaker& frameAt, const Watcher& watcher) {
    const auto [from, to] = spanOf(options, record);
    const double interval = options.speed / kFrameRate;
    const int last = static_cast<int>(std::ceil((to - from) / interval - 1e-9));
    Encoder encoder(file, options.pixels);
    for (int frame = 0; frame <= last; ++frame) {
        if (!watcher(frame / (last + 1.0))) return false;
        encoder.add(frameAt(std::min(to, from + frame * interval), frame > 0 ? options.orbit / last : 0));
    }
    encoder.finish();
    return true;
}

bool writeVideo(const std::filesystem::path& file, render::Figure figure, HistoryReader& history,
                render::LiveLayers& live, const VideoOptions& options, const Watcher& watcher) {
    scene::Shoot shoot(figure, options.perspective, options.pixels);
    detail::Replay replay(history);
    const auto frameAt = [&](double time, double turn) {
        if (options.perspective) shoot.orbit(turn);
        figure.moment = std::make_shared<detail::Moment>(replay.at(time, figure.spec.trails));
        live.show(figure, time);
        return shoot.frameOf(figure, textOf(figure));
    };
    return writeFrames(file, history.record(), options, frameAt, watcher);
}

}  // namespace throng::exports
