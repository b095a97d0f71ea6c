#pragma once

namespace throng::detail {

/// What people do besides following the shortest route. These belong to a model's calibration.
struct Habits {
    /// The share of a bend's or door's half width by which those held up keep off its corner.
    double berth = 0;
    /// The share of their recent loss of speed that people keep once the way is free.
    double sluggishness = 0;
    bool avoidsJams = false;
    bool givesWay = true;  ///< while waiting for a delay
    double doorFlow = 2;   ///< persons/(m·s) that people expect of an exit
};

}  // namespace throng::detail
