#pragma once

#include <cstdint>
#include <vector>

#include "core/geometry/region.hpp"

namespace throng {

/// Where everyone who is inside stands at one moment.
struct Frame {
    double time = 0;
    std::vector<std::uint32_t> ids;  ///< rising
    std::vector<Point> positions;
    std::vector<double> facings;  ///< in radians from east, anticlockwise; empty unless the run has ovals
    std::vector<std::uint32_t> surfaces;  ///< indices into surfaceNamesOf(scenario); empty without levels
    std::vector<double> elevations;       ///< underfoot; empty without levels
};

/// Takes frames in order of time.
class FrameSink {
public:
    virtual ~FrameSink() = default;
    virtual void add(const Frame& frame) = 0;
};

/// Gives frames in order of time.
class FrameSource {
public:
    virtual ~FrameSource() = default;

    /// Overwrites `frame` with the next one; false at the end.
    virtual bool next(Frame& frame) = 0;
};

}  // namespace throng
