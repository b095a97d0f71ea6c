#include "ui/jobs/wording.hpp"

#include <QStringList>
#include <algorithm>
#include <map>

#include "core/phrase.hpp"

namespace throng::gui {
namespace {

/// Empty if the window has no widget for it.
std::string widgetFor(const Mention& mention) {
    static const std::map<Setting, std::string> labels{{Setting::ParameterSet, "Set"},
                                                       {Setting::CellSize, "Cell size"},
                                                       {Setting::WindowStart, "From"},
                                                       {Setting::WindowEnd, "To"},
                                                       {Setting::SpeedWindow, "Speed window"},
                                                       {Setting::CongestionDensity, "Congested at"},
                                                       {Setting::Unit, "Unit"},
                                                       {Setting::Scale, "A pixel is"},
                                                       {Setting::Layers, "Layers"},
                                                       {Setting::Level, "Level"},
                                                       {Setting::AutoExits, "Make exits of the outer doors"},
                                                       {Setting::AreaPerPerson, "Area per person"},
                                                       {Setting::FrameRate, "Frame rate"},
                                                       {Setting::TrackColumns, "Columns"},
                                                       {Setting::Floor, "Floor"},
                                                       {Setting::Runs, "Runs"},
                                                       {Setting::Opening, "Exit or door"},
                                                       {Setting::Positions, "Positions"},
                                                       {Setting::Stretch, "Along"},
                                                       {Setting::Widths, "Widths"},
                                                       {Setting::Variation, "Vary"},
                                                       {Setting::CloseEachExit, "Close each exit"},
                                                       {Setting::CloseEachStair, "Close each stair"},
                                                       {Setting::ShownLevel, "Levels"},
                                                       {Setting::Field, "Heatmap"},
                                                       {Setting::ImageSize, "Size"},
                                                       {Setting::VideoSpeed, "Speed"}};
    const auto label = labels.find(mention.setting);
    if (label == labels.end()) return "";
    return "“" + label->second + (mention.value.empty() ? "" : ": " + mention.value) + "”";
}

}  // namespace

std::string messageInWindow(const Problem& problem) {
    return detail::Phrase::ofMessage(problem).worded(widgetFor);
}

std::string lineInWindow(const Problem& problem) {
    const auto hasWidget = [](const Mention& mention) { return !widgetFor(mention).empty(); };
    return std::ranges::all_of(problem.blamed, hasWidget) ? detail::Phrase::of(problem).worded(widgetFor)
                                                          : messageInWindow(problem);
}

QString messageOf(const std::exception& error) {
    constexpr qsizetype kMostShown = 12;
    const auto* input = dynamic_cast<const InputError*>(&error);
    if (input == nullptr) return error.what();
    QStringList lines;
    for (const Problem& problem : input->problems()) lines << QString::fromStdString(lineInWindow(problem));
    const qsizetype rest = lines.size() - kMostShown;
    return lines.mid(0, kMostShown).join('\n') + (rest > 0 ? QString("\n… and %1 more").arg(rest) : "");
}

}  // namespace throng::gui
