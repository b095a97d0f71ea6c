#include "app/cli/flags.hpp"

#include <iostream>

#include "core/phrase.hpp"

namespace throng::cli {
namespace {

std::string flagFor(Setting setting, const std::string& openingFlag) {
    switch (setting) {
    case Setting::Override:
        return "--set";
    case Setting::ParameterSet:
        return "--set model.set=";
    case Setting::Seed:
        return "--seed";
    case Setting::CellSize:
        return "--cell";
    case Setting::GridOrigin:
        return "--origin";
    case Setting::WindowStart:
        return "--from";
    case Setting::WindowEnd:
        return "--to";
    case Setting::SpeedWindow:
        return "--speed-window";
    case Setting::CongestionDensity:
        return "--congestion-density";
    case Setting::Diagnostics:
        return "--diagnostics";
    case Setting::CountingLine:
        return "--line";
    case Setting::MeasurementArea:
        return "--area";
    case Setting::Unit:
        return "--unit";
    case Setting::Scale:
        return "--scale";
    case Setting::Layers:
        return "--layers";
    case Setting::Level:
        return "--level";
    case Setting::AutoExits:
        return "--exits auto";
    case Setting::ExitLine:
        return "--exit";
    case Setting::HeadCount:
        return "--people";
    case Setting::AreaPerPerson:
        return "--area-per-person";
    case Setting::FrameRate:
        return "--fps";
    case Setting::Floor:
        return "--walkable";
    case Setting::Runs:
        return "--runs";
    case Setting::TimeLimit:
        return "--until";
    case Setting::Share:
        return "--shard";
    case Setting::Merge:
        return "--merge";
    case Setting::Opening:
        return openingFlag;
    case Setting::Positions:
        return "--positions";
    case Setting::Stretch:
        return "--along";
    case Setting::Widths:
        return "--widths";
    case Setting::Variation:
        return "--vary";
    case Setting::CloseEachExit:
        return "--close-each-exit";
    case Setting::Field:
        return "--field";
    case Setting::ColourRange:
        return "--range";
    case Setting::ShownArea:
        return "--view";
    case Setting::ShownTime:
        return "--time";
    case Setting::ShownPerson:
        return "--person";
    case Setting::Wishes:
        return "--wishes";
    case Setting::ImageSize:
        return "--size";
    case Setting::VideoSpeed:
        return "--speed";
    case Setting::SubtractedRun:
        return "--minus";
    case Setting::ImageFile:
        return "--image";
    case Setting::VtiFile:
        return "--vti";
    case Setting::FieldsTable:
        return "--fields-csv";
    case Setting::DoorsTable:
        return "--doors-csv";
    case Setting::CloseEachStair:
        return "--close-each-stair";
    case Setting::ShownLevel:
        return "--level";
    case Setting::RoomsTable:
        return "--rooms-csv";
    case Setting::Perspective:
        return "--3d";
    case Setting::Camera:
        return "--camera";
    case Setting::HeightFactor:
        return "--pull-apart";
    case Setting::WallHeight:
        return "--wall-height";
    case Setting::HiddenLevels:
        return "--hide";
    case Setting::FadedLevels:
        return "--fade";
    case Setting::LiveWindow:
        return "--live-window";
    case Setting::RunBeside:
        return "--beside";
    case Setting::TrackColumns:
        return "--columns";
    }
    return "";
}

}  // namespace

std::string lineWithFlags(const Problem& problem, const std::string& openingFlag) {
    return detail::Phrase::of(problem).worded([&](const Mention& mention) {
        const std::string flag = flagFor(mention.setting, openingFlag);
        return flag + (mention.value.empty() || flag.ends_with('=') ? "" : " ") + mention.value;
    });
}

void printWarnings(const std::vector<Problem>& warnings) {
    for (const Problem& warning : warnings) printWarning(lineWithFlags(warning));
}

void printWarning(const std::string& text) {
    std::cerr << "warning: " << text << '\n';
}

}  // namespace throng::cli
