#include "core/setting.hpp"

namespace throng {

std::string nameOf(Setting setting) {
    switch (setting) {
    case Setting::Override:
        return "override";
    case Setting::ParameterSet:
        return "parameter set";
    case Setting::Seed:
        return "seed";
    case Setting::CellSize:
        return "cell size";
    case Setting::GridOrigin:
        return "grid origin";
    case Setting::WindowStart:
        return "start time";
    case Setting::WindowEnd:
        return "end time";
    case Setting::SpeedWindow:
        return "speed window";
    case Setting::CongestionDensity:
        return "congestion density";
    case Setting::Diagnostics:
        return "diagnostics";
    case Setting::CountingLine:
        return "counting line";
    case Setting::MeasurementArea:
        return "measurement area";
    case Setting::Unit:
        return "unit";
    case Setting::Scale:
        return "scale";
    case Setting::Layers:
        return "layers";
    case Setting::Level:
        return "level";
    case Setting::AutoExits:
        return "automatic exits";
    case Setting::ExitLine:
        return "exit line";
    case Setting::HeadCount:
        return "head count";
    case Setting::AreaPerPerson:
        return "area per person";
    case Setting::FrameRate:
        return "frame rate";
    case Setting::Floor:
        return "floor";
    case Setting::Runs:
        return "runs";
    case Setting::TimeLimit:
        return "time limit";
    case Setting::Share:
        return "share";
    case Setting::Merge:
        return "merge";
    case Setting::Opening:
        return "exit or door";
    case Setting::Positions:
        return "positions";
    case Setting::Stretch:
        return "stretch";
    case Setting::Widths:
        return "widths";
    case Setting::Variation:
        return "variation";
    case Setting::CloseEachExit:
        return "close each exit";
    case Setting::Field:
        return "field";
    case Setting::ColourRange:
        return "colour range";
    case Setting::ShownArea:
        return "view";
    case Setting::ShownTime:
        return "time";
    case Setting::ShownPerson:
        return "person";
    case Setting::Wishes:
        return "wishes";
    case Setting::ImageSize:
        return "image size";
    case Setting::VideoSpeed:
        return "video speed";
    case Setting::SubtractedRun:
        return "subtracted run";
    case Setting::ImageFile:
        return "image";
    case Setting::VtiFile:
        return "VTI file";
    case Setting::FieldsTable:
        return "table of fields";
    case Setting::DoorsTable:
        return "table of doors";
    case Setting::RoomsTable:
        return "table of rooms";
    case Setting::CloseEachStair:
        return "close each stair";
    case Setting::ShownLevel:
        return "shown level";
    case Setting::Perspective:
        return "3D view";
    case Setting::Camera:
        return "camera";
    case Setting::HeightFactor:
        return "height factor";
    case Setting::WallHeight:
        return "wall height";
    case Setting::HiddenLevels:
        return "hidden levels";
    case Setting::FadedLevels:
        return "faded levels";
    case Setting::LiveWindow:
        return "live window";
    case Setting::RunBeside:
        return "run beside";
    case Setting::TrackColumns:
        return "columns";
    }
    return "setting";
}

}  // namespace throng
