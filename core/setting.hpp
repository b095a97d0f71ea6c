#pragma once

#include <cstdint>
#include <string>

namespace throng {

/// Something that a caller chooses, and that a problem may name. Releases add to this list.
enum class Setting : std::uint8_t {
    // Of a scenario.
    Override,  ///< a KEY=VALUE that changes it as it is read
    ParameterSet,
    Seed,

    // Of fields and measures.
    CellSize,
    GridOrigin,
    WindowStart,
    WindowEnd,
    SpeedWindow,
    CongestionDensity,
    Diagnostics,
    CountingLine,
    MeasurementArea,

    // Of imported plans and trajectories.
    Unit,
    Scale,
    Layers,
    Level,
    AutoExits,
    ExitLine,
    HeadCount,
    AreaPerPerson,
    FrameRate,
    Floor,

    // Of studies.
    Runs,
    TimeLimit,
    Share,
    Merge,
    Opening,  ///< the exit or door that a sweep changes
    Positions,
    Stretch,
    Widths,
    Variation,
    CloseEachExit,

    // Of exports.
    Field,
    ColourRange,
    ShownArea,
    ShownTime,
    ShownPerson,
    Wishes,
    ImageSize,
    VideoSpeed,
    SubtractedRun,
    ImageFile,
    VtiFile,
    FieldsTable,
    DoorsTable,
    RoomsTable,

    // Of buildings.
    CloseEachStair,
    ShownLevel,

    // Of views.
    Perspective,
    Camera,
    HeightFactor,
    WallHeight,
    HiddenLevels,
    FadedLevels,
    LiveWindow,
    RunBeside,

    // Of imported trajectories.
    TrackColumns,
};

/// As the library's own messages call it, such as "cell size".
std::string nameOf(Setting setting);

}  // namespace throng
